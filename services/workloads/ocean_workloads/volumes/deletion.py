"""Deleting a Volume, and restoring it within a week. Meanwhile its name and its room are free."""

from datetime import timedelta

from sqlmodel import col, select

from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import About, Caller, Nothing
from ocean_shared.contracts.volumes import RESTORE_DAYS, Removal, Restoration, Volume
from ocean_shared.contracts.workloads import Kind
from ocean_shared.problems import conflict, not_found
from ocean_shared.store.transaction import Transaction
from ocean_workloads.groups import membership
from ocean_workloads.lifecycle.queries import LIVE
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes import access, handlers, orphans, room
from ocean_workloads.volumes.tables import VolumeRow


def delete(tx: Transaction, caller: Caller, wanted: About[Removal]) -> Nothing:
    forever = wanted.body.forever
    row = (forever and _restorable(tx, caller, wanted.id)) or handlers.load(tx, caller, wanted.id)
    handlers.require_owner(caller, row)
    if not row.deleted:
        orphans.delete_instances(tx, caller, row)
        _require_unused(tx, caller, row)
    if not forever:
        room.require_in_bin(tx, row)
    row.deleted, row.kept_until = True, None if forever else now() + timedelta(days=RESTORE_DAYS)
    handlers.changed(tx, caller, row, "deleted", AuditAction.VOLUME_ERASED if forever else AuditAction.VOLUME_DELETED)
    return Nothing()


def restore(tx: Transaction, caller: Caller, wanted: About[Restoration]) -> Volume:
    if not (row := _restorable(tx, caller, wanted.id)):
        raise not_found("deleted Volume")
    handlers.require_owner(caller, row)
    if row.group_id and not tx.exec(membership.member_ids(row.group_id)).first():
        row.group_id = None  # with nobody left in its group, it goes to who made it
    room.require_for_new(tx, row, name := wanted.body.name or row.name)
    row.name, row.deleted, row.kept_until = name, False, None
    return handlers.changed(tx, caller, row, "restored", AuditAction.VOLUME_RESTORED)


def _restorable(tx: Transaction, caller: Caller, volume_id: str) -> VolumeRow | None:
    visible = access.restorable() if caller.admin else access.restorable().where(access.writable_by(caller.id))
    return tx.exec(visible.filter_by(id=volume_id)).first()


def _require_unused(tx: Transaction, caller: Caller, row: VolumeRow) -> None:
    """A stopped Instance counts, while its owner may use the Volume: it could not start again without it."""
    owner_id = col(WorkloadRow.owner_id)
    entitled = owner_id.in_(membership.member_ids(row.group_id)) if row.group_id else owner_id == row.owner_id
    kept_instance = (col(WorkloadRow.kind) == Kind.INSTANCE) & ~col(WorkloadRow.deleted) & entitled
    user = tx.exec(select(WorkloadRow).where(LIVE | kept_instance, access.mounts(row.id)).limit(1)).first()
    if not user:
        return
    if not caller.may_see(user.owner_id):
        raise conflict("volume_in_use", f"A workload of {user.owner_name} uses this Volume. Ask them to remove it.")
    way_out = "Delete it first." if user.kind is Kind.INSTANCE else "Cancel it, or wait until it ends."
    raise conflict("volume_in_use", f'{user.kind.title()} "{user.name}" uses this Volume. {way_out}')
