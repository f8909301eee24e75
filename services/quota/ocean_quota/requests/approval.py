"""The lab's approval rule: setting it, and putting a request to it."""

from datetime import date

from sqlmodel import select

from ocean_quota.changes import announce_cluster
from ocean_quota.requests import calendar, records, rule
from ocean_quota.requests.tables import RequestRow, RuleRow
from ocean_quota.settings import Settings
from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller, Nothing
from ocean_shared.contracts.requests import ApprovalRule, RequestStatus
from ocean_shared.days import each_day
from ocean_shared.store import acts
from ocean_shared.store.transaction import Transaction


def get_rule(tx: Transaction, caller: Caller, _: Nothing) -> ApprovalRule:
    return _rule(tx)


def set_rule(tx: Transaction, caller: Caller, wanted: ApprovalRule) -> ApprovalRule:
    if wanted != _rule(tx):
        tx.merge(RuleRow(rule=wanted))
        announce_cluster(tx)  # the request form shows the rule
        detail = ", ".join(
            f"{name} {value}" for name, value in wanted.model_dump(mode="json", exclude_none=True).items()
        )
        acts.record(tx, caller, AuditAction.APPROVAL_RULE_UPDATED, detail=detail)
    return wanted


def approve_by_rule(settings: Settings, tx: Transaction, row: RequestRow) -> bool:
    if not _passes(settings, tx, row):
        return False
    records.move(settings, row, RequestStatus.APPROVED)
    row.by_rule, row.decided_at = True, now()
    records.tell(settings, tx, row, "approved")
    return True


def _passes(settings: Settings, tx: Transaction, row: RequestRow) -> bool:
    limits = _rule(tx)
    terms = row.terms.model_copy(update={"start": max(row.start, settings.today())})
    if not rule.is_small(limits, terms):
        return False
    theirs = select(RequestRow).filter_by(owner_id=row.owner_id)
    revoked = theirs.filter_by(status=RequestStatus.REVOKED)
    if tx.exec(revoked.where(RequestRow.start <= terms.end, RequestRow.end >= terms.start)).first():
        return False  # the rule must not give back what an admin took
    given = [day for grant in tx.exec(theirs.filter_by(by_rule=True)) for day in _days_had(settings, grant)]
    if not rule.has_days_left(limits, each_day(terms.start, terms.end), given):
        return False
    days = calendar.days(settings, tx, terms.start, terms.end, row) if terms.gpus else []
    return all((day.with_request or 0) <= day.owned for day in days)


def _days_had(settings: Settings, grant: RequestRow) -> list[date]:
    assert grant.decided_at
    first = max(grant.start, grant.decided_at.astimezone(settings.timezone).date())
    return each_day(first, min(grant.end, grant.withdrawn_on or grant.end))


def _rule(tx: Transaction) -> ApprovalRule:
    row = tx.get(RuleRow, 1)
    return row.rule if row else ApprovalRule()
