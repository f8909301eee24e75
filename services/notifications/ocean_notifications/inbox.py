"""Each user's notifications in the app."""

from datetime import timedelta

from sqlmodel import col, delete, select, update
from sqlmodel.sql.expression import SelectOfScalar

from ocean_notifications.tables import Line, NotificationRow
from ocean_shared.clock import now
from ocean_shared.contracts.messages import Caller, Nothing, Person
from ocean_shared.contracts.notifications import UNREAD, Inbox, Notification, NotificationFilter, Reading, Unread
from ocean_shared.ids import new_id
from ocean_shared.store.queries import count, page
from ocean_shared.store.transaction import Transaction

KEPT_FOR = timedelta(days=90)
MAX_PER_USER = 500
_ID = col(NotificationRow.id)


def add(tx: Transaction, owner: Person, line: Line) -> None:
    tx.add(NotificationRow(id=new_id("ntf"), owner_id=owner.id, **dict(line)))
    if beyond := tx.exec(_of(owner.id).order_by(_ID.desc()).offset(MAX_PER_USER).limit(1)).first():
        tx.delete(beyond)
    _announce(tx, owner)


def list_notifications(tx: Transaction, caller: Caller, wanted: NotificationFilter) -> Inbox:
    query = _unread(caller.id) if wanted.unread else _of(caller.id)
    found = page(tx, query, wanted, lambda row: Notification(**dict(row), owner=caller.person))
    return Inbox(items=found.items, next=found.next, unread=count(tx, _unread(caller.id)))


def mark_read(tx: Transaction, caller: Caller, reading: Reading) -> Nothing:
    marking = update(NotificationRow).filter_by(owner_id=caller.id, read=False).values(read=True)
    if tx.exec(marking if reading.up_to is None else marking.where(reading.up_to >= _ID)).rowcount:
        _announce(tx, caller.person)
    return Nothing()


def prune(tx: Transaction) -> None:
    tx.exec(delete(NotificationRow).where(col(NotificationRow.created_at) < now() - KEPT_FOR))


def _announce(tx: Transaction, owner: Person) -> None:
    tx.emit(UNREAD, "changed", Unread(owner=owner, unread=count(tx, _unread(owner.id))))


def _of(owner_id: str) -> SelectOfScalar[NotificationRow]:
    return select(NotificationRow).filter_by(owner_id=owner_id)


def _unread(owner_id: str) -> SelectOfScalar[NotificationRow]:
    return _of(owner_id).filter_by(read=False)
