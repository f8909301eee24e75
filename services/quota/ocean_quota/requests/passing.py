"""Tells when a grant begins, nears its end and ends. What was told is stored, so each is told once."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlmodel import select

from ocean_quota.requests import records
from ocean_quota.requests.tables import RequestRow
from ocean_quota.settings import Settings
from ocean_shared.contracts.requests import RequestStatus
from ocean_shared.days import DAY, dawn
from ocean_shared.store.transaction import Transaction

WARNING = timedelta(days=3)


def tell_what_is_due(tx: Transaction, settings: Settings, moment: datetime) -> None:
    today = moment.astimezone(settings.timezone).date()
    by_owner = defaultdict(list)
    for grant in tx.exec(select(RequestRow).filter_by(status=RequestStatus.APPROVED, expired=False)):
        by_owner[grant.owner_id].append(grant)
    for theirs in by_owner.values():
        for grant in theirs:
            if grant.end < today:
                grant.expired = True
                records.tell(settings, tx, grant, "expired")
                continue
            if not grant.began and grant.start <= today:
                grant.began = True
                records.tell(settings, tx, grant, "began")
            if not grant.warned and moment >= _warning_time(settings, grant) and not _goes_on(grant, theirs):
                grant.warned = True
                records.tell(settings, tx, grant, "expiring")


def _warning_time(settings: Settings, grant: RequestRow) -> datetime:
    """Halfway through a short grant, counted from the latest decision on it."""
    ends_at = dawn(grant.end + DAY, settings.timezone)
    since = max(dawn(grant.start, settings.timezone), grant.decided_at or grant.created_at)
    return ends_at - min(WARNING, (ends_at - since) / 2)


def _goes_on(grant: RequestRow, theirs: Sequence[RequestRow]) -> bool:
    following = [other for other in theirs if other.start <= grant.end + DAY <= other.end]
    gpus = max((other.gpus for other in following), default=0)
    storage = max((other.storage or 0 for other in following), default=0)
    return gpus >= grant.gpus and storage >= (grant.storage or 0)
