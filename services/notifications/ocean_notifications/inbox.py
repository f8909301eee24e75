"""Each user's notifications in the app."""

from datetime import timedelta

from sqlalchemy import bindparam, false, func
from sqlmodel import col, delete, select, update

from ocean_notifications.tables import Line, NotificationRow
from ocean_shared.clock import now
from ocean_shared.contracts.messages import Caller, Nothing, Person
from ocean_shared.contracts.notifications import UNREAD, Inbox, Notification, NotificationFilter, Reading, Unread
from ocean_shared.ids import new_id
from ocean_shared.store.queries import matching, page
from ocean_shared.store.transaction import Transaction

KEPT_FOR = timedelta(days=90)
MAX_PER_USER = 500
_ID = col(NotificationRow.id)
_OF_OWNER = col(NotificationRow.owner_id) == bindparam("owner")
_FROM_PLACE = select(NotificationRow).where(_OF_OWNER).order_by(_ID.desc()).offset(bindparam("place")).limit(1)
_UNREAD = select(func.count()).where(_OF_OWNER, col(NotificationRow.read) == false())


def add(tx: Transaction, owner: Person, line: Line) -> None:
    tx.add(NotificationRow(id=new_id("ntf"), owner_id=owner.id, **dict(line)))
    if beyond := tx.exec(_FROM_PLACE, params={"owner": owner.id, "place": MAX_PER_USER}).first():
        tx.delete(beyond)
    _announce(tx, owner)


def list_notifications(tx: Transaction, caller: Caller, wanted: NotificationFilter) -> Inbox:
    query = matching(select(NotificationRow), owner_id=caller.id, read=False if wanted.unread else None)
    found = page(tx, query, wanted, lambda row: Notification(**dict(row), owner=caller.person))
    return Inbox(items=found.items, next=found.next, unread=_unread(tx, caller.id))


def mark_read(tx: Transaction, caller: Caller, reading: Reading) -> Nothing:
    marking = update(NotificationRow).filter_by(owner_id=caller.id, read=False).values(read=True)
    if tx.exec(marking if reading.up_to is None else marking.where(reading.up_to >= _ID)).rowcount:
        _announce(tx, caller.person)
    return Nothing()


def prune(tx: Transaction) -> None:
    tx.exec(delete(NotificationRow).where(col(NotificationRow.created_at) < now() - KEPT_FOR))


def _announce(tx: Transaction, owner: Person) -> None:
    tx.emit(UNREAD, "changed", Unread(owner=owner, unread=_unread(tx, owner.id)))


def _unread(tx: Transaction, owner_id: str) -> int:
    return tx.exec(_UNREAD, params={"owner": owner_id}).one()
