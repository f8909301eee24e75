"""Withdraws the requests and grants of a person who was removed."""

from functools import partial

from sqlmodel import col, select

from ocean_quota.requests import records
from ocean_quota.requests.tables import RequestRow
from ocean_quota.settings import Settings
from ocean_shared.contracts import auth
from ocean_shared.contracts.auth import User, UserStatus
from ocean_shared.contracts.messages import Event
from ocean_shared.contracts.requests import RequestStatus
from ocean_shared.service import Change, Service
from ocean_shared.store.transaction import Transaction


def serve(service: Service, settings: Settings) -> None:
    def hear(verb: str, event: Event[User]) -> Change | None:
        return partial(withdraw_all, settings=settings, users=[event.object]) if verb == "removed" else None

    service.consumes_events(auth.USER, hear)
    removed = auth.UserFilter(status=UserStatus.REMOVED)
    service.mirrors(auth.SYNC_USERS, removed, lambda tx, users: withdraw_all(tx, settings, users))


def withdraw_all(tx: Transaction, settings: Settings, users: list[User]) -> None:
    status = col(RequestRow.status)
    lasting = (status == RequestStatus.APPROVED) & (col(RequestRow.end) >= settings.today())
    theirs = select(RequestRow).where(col(RequestRow.owner_id).in_([user.id for user in users]))
    for row in tx.exec(theirs.where(lasting | (status == RequestStatus.PENDING))).all():
        records.move(settings, row, RequestStatus.WITHDRAWN)
        records.tell(settings, tx, row, "withdrawn")
