"""The Volumes of a removed person. They stay, also for their readers, until an admin decides."""

from sqlmodel import col, select

from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.workloads import Kind
from ocean_shared.store.transaction import Transaction
from ocean_workloads import standing
from ocean_workloads.lifecycle import attempts
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes import access, views
from ocean_workloads.volumes.tables import ReaderRow, VolumeRow


def is_orphan(tx: Transaction, row: VolumeRow) -> bool:
    """A group's Volume stays the group's, whoever made it."""
    return not row.group_id and standing.is_removed(tx, row.owner_id)


def leave_behind(tx: Transaction, user_id: str) -> None:
    for reader in tx.exec(select(ReaderRow).filter_by(user_id=user_id)).all():
        tx.delete(reader)
        views.announce(tx, tx.get_one(VolumeRow, reader.volume_id), "updated")
    for row in tx.exec(access.existing().filter_by(owner_id=user_id, group_id=None)).all():
        views.announce(tx, row, "updated")


def delete_instances(tx: Transaction, by: Caller, row: VolumeRow) -> None:
    """Those of removed people that mount it: nobody can start them, and they would hold it and a port for ever."""
    left = select(WorkloadRow).filter_by(kind=Kind.INSTANCE, deleted=False)
    left = left.where(col(WorkloadRow.owner_id).in_(standing.removed_ids()), access.mounts(row.id))
    for instance in tx.exec(left).all():
        attempts.delete(tx, instance, by)
