"""Maintenance windows: times in which a node runs nothing."""

from datetime import UTC, datetime, timedelta

from sqlmodel import col, select

from ocean_quota import inventory
from ocean_quota.changes import QUEUE, announce_cluster
from ocean_quota.nodes.states import Closures
from ocean_quota.nodes.tables import WindowRow
from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller, Nothing, Page, Paging, Ref
from ocean_shared.contracts.scheduling import WINDOW, MaintenanceWindow, NewWindow
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, invalid, not_found
from ocean_shared.store import acts, receipts
from ocean_shared.store.queries import count, page
from ocean_shared.store.transaction import Transaction

MAX_WINDOWS = 500
_ALL = select(WindowRow)
LONGEST = timedelta(days=90)
HORIZON = timedelta(days=365)


def announce(tx: Transaction, caller: Caller, new: NewWindow) -> MaintenanceWindow:
    if earlier := receipts.find(tx, caller, new):
        return _view(_load(tx, earlier))
    _require_valid(tx, new)
    start, end = new.start.astimezone(UTC), new.end.astimezone(UTC)
    row = WindowRow(id=new_id("win"), node=new.node, start=start, end=end, reason=new.reason)
    tx.add(row)
    receipts.keep(tx, caller, new, row.id)
    _tell(tx, caller, row, "announced", AuditAction.WINDOW_ANNOUNCED)
    return _view(row)


def cancel(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    row = _load(tx, ref.id)
    row.version += 1
    _tell(tx, caller, row, "cancelled", AuditAction.WINDOW_CANCELLED)
    tx.delete(row)
    return Nothing()


def list_windows(tx: Transaction, caller: Caller, paging: Paging) -> Page[MaintenanceWindow]:
    return page(tx, select(WindowRow).where(WindowRow.end > now()), paging, _view)


def closures(tx: Transaction) -> Closures:
    present = select(WindowRow).where(WindowRow.start <= now(), WindowRow.end > now())
    return {row.node: ("under maintenance", row.reason) for row in tx.exec(present.order_by(col(WindowRow.start)))}


def advance(tx: Transaction, moment: datetime) -> float | None:
    """Tells pages of the windows that began or ended, and forgets the latter. Gives the next such time."""
    if (due := tx.recall(_next_change)) and due <= moment:
        _catch_up(tx, moment)
        due = tx.recall(_next_change)
    return due.timestamp() if due else None


def _next_change(tx: Transaction) -> datetime | None:
    return min((row.end if row.begun else row.start for row in tx.exec(_ALL)), default=None)


def _catch_up(tx: Transaction, moment: datetime) -> None:
    for row in tx.exec(_ALL).all():
        if row.end <= moment:
            tx.delete(row)
            announce_cluster(tx)
        elif row.start <= moment and not row.begun:
            row.begun = True
            announce_cluster(tx)


def _require_valid(tx: Transaction, new: NewWindow) -> None:
    if not inventory.has_node(tx, new.node):
        raise invalid("unknown_node", "There is no such node. Check its name: `ocean admin node list`.", "node")
    if new.end <= new.start:
        raise invalid("invalid_period", "A maintenance window must end after it starts. Choose a later end.", "end")
    if new.end <= now():
        raise invalid("invalid_period", "That maintenance window is over already. Choose a later end.", "end")
    if new.start > now() + HORIZON:
        detail = "A maintenance window must start within a year. Choose an earlier start."
        raise invalid("invalid_period", detail, "start")
    if new.end - new.start > LONGEST:
        detail = "A maintenance window lasts 90 days at most. Choose an earlier end, or drain the node."
        raise invalid("invalid_period", detail, "end")
    if count(tx, select(WindowRow.id).where(WindowRow.end > now())) >= MAX_WINDOWS:
        raise conflict("too_many_windows", f"{MAX_WINDOWS} maintenance windows are announced already. Cancel one.")


def _tell(tx: Transaction, caller: Caller, row: WindowRow, verb: str, action: AuditAction) -> None:
    tx.emit(WINDOW, verb, _view(row), caller)
    period = f"{row.start:%Y-%m-%d %H:%M} - {row.end:%Y-%m-%d %H:%M} UTC"
    acts.record(tx, caller, action, row.id, row.node, detail=f"{period}: {row.reason}" if row.reason else period)
    tx.touch(QUEUE)


def _load(tx: Transaction, window_id: str) -> WindowRow:
    if not (row := tx.get(WindowRow, window_id)):
        raise not_found("maintenance window")
    return row


def _view(row: WindowRow) -> MaintenanceWindow:
    return MaintenanceWindow(**dict(row))
