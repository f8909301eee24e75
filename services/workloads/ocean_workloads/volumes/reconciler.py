"""Makes the runtime's storage agree with the Volumes that are recorded."""

from sqlmodel import col, delete, select

from ocean_shared.clock import now
from ocean_shared.contracts.volumes import VolumeStatus
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction
from ocean_workloads.runtimes.port import Runtime, RuntimeUnavailable, VolumeState
from ocean_workloads.volumes.tables import ReaderRow, VolumeRow
from ocean_workloads.volumes.views import announce


async def reconcile(db: Database, runtime: Runtime, volume_id: str) -> VolumeRow | None:
    row = await db.read(lambda tx: tx.get(VolumeRow, volume_id))
    if not row or row.removed:
        return None
    if row.deleted:
        if await db.write(_give_up, volume_id):
            await runtime.remove_volume(volume_id)
            await db.write(_mark_removed, volume_id)
        return None
    try:
        state = await runtime.ensure_volume(volume_id, row.size)
    except RuntimeUnavailable as error:
        if row.status is VolumeStatus.PENDING:
            await db.write(_record, volume_id, VolumeState(bound=False, reason=str(error)))
        raise
    return row if state == _state(row) else await db.write(_record, volume_id, state)


def unsettled_ids(tx: Transaction) -> list[str]:
    due = col(VolumeRow.kept_until).is_(None) | (col(VolumeRow.kept_until) <= now())
    unsettled = due & ((col(VolumeRow.status) == VolumeStatus.PENDING) | col(VolumeRow.deleted))
    return list(tx.exec(select(VolumeRow.id).filter_by(removed=False).where(unsettled)))


def _state(row: VolumeRow) -> VolumeState:
    return VolumeState(row.status is VolumeStatus.BOUND, row.reason, row.node)


def _record(tx: Transaction, volume_id: str, state: VolumeState) -> VolumeRow:
    row = tx.get_one(VolumeRow, volume_id)
    if state != _state(row) and not row.deleted:
        row.status = VolumeStatus.BOUND if state.bound else VolumeStatus.PENDING
        row.reason, row.node = state.reason, state.node
        announce(tx, row, "updated")
    return row


def _give_up(tx: Transaction, volume_id: str) -> bool:
    """Decided among the writes, so that it is either restored or removed."""
    row = tx.get_one(VolumeRow, volume_id)
    if row.kept_until and row.kept_until <= now():
        row.kept_until = None
        announce(tx, row, "deleted")
    return row.deleted and not row.kept_until


def _mark_removed(tx: Transaction, volume_id: str) -> None:
    tx.exec(delete(ReaderRow).filter_by(volume_id=volume_id))
    tx.get_one(VolumeRow, volume_id).removed = True
