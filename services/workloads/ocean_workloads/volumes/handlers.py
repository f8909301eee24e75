"""Making, finding and growing Volumes, and which of them a workload may mount."""

from collections.abc import Callable
from functools import partial

from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import SERVICE, About, Caller, Page, Paging, Ref
from ocean_shared.contracts.volumes import NewVolume, Volume, VolumeChange, VolumeFilter
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, forbidden, invalid, not_found
from ocean_shared.quantities import format_size
from ocean_shared.store import receipts
from ocean_shared.store.queries import matching, page
from ocean_shared.store.transaction import Transaction
from ocean_workloads.groups import membership
from ocean_workloads.lifecycle.queries import searched, whose
from ocean_workloads.volumes import access, room, views
from ocean_workloads.volumes.tables import VolumeRow


def create(tx: Transaction, caller: Caller, new: NewVolume) -> Volume:
    if earlier := receipts.find(tx, caller, new):
        return get(tx, caller, Ref(id=earlier))
    row = VolumeRow(id=new_id("vol"), owner_id=caller.id, owner_name=caller.name, name=new.name, size=new.size)
    row.group_id = membership.named(tx, caller.id, new.group).id if new.group else None
    row.used_bytes, row.measured_at = 0, now()
    room.require_for_new(tx, row, row.name)
    tx.add(row)
    receipts.keep(tx, caller, new, row.id)
    return changed(tx, caller, row, "created", AuditAction.VOLUME_CREATED)


def get(tx: Transaction, caller: Caller, ref: Ref) -> Volume:
    return views.view(tx, caller, load(tx, caller, ref.id))


def list_volumes(tx: Transaction, caller: Caller, wanted: VolumeFilter) -> Page[Volume]:
    user_id = whose(caller, wanted)
    if wanted.deleted:
        query = access.restorable().where(access.writable_by(user_id)) if user_id else access.restorable()
    else:
        query = access.usable_by(user_id) if user_id else access.existing()
    query = matching(query, name=wanted.name, status=wanted.status)
    if wanted.group:
        query = access.in_group_named(query, wanted.group)
    return page(tx, searched(query, VolumeRow, wanted), wanted, partial(views.view, tx, caller))


def list_of_group(tx: Transaction, caller: Caller, group: Ref) -> Page[Volume]:
    return page(tx, access.of_group(group.id), Paging(), partial(views.view, tx, SERVICE))


def grow(
    objection: Callable[[str], str | None], tx: Transaction, caller: Caller, wanted: About[VolumeChange]
) -> Volume:
    row, size = load(tx, caller, wanted.id), wanted.body.size
    require_owner(caller, row)
    if size == row.size:
        return views.view(tx, caller, row)
    if size < row.size:
        detail = f"A Volume can only grow. Give more than {format_size(row.size)}, or copy its files to a new one."
        raise invalid("cannot_shrink", detail, "size")
    room.require_size(tx, row, size, size - row.size)
    if said := objection(row.id):
        raise conflict("cannot_grow", said, "size")
    row.size = size
    return changed(tx, caller, row, "updated", AuditAction.VOLUME_GROWN)


def changed(
    tx: Transaction, caller: Caller, row: VolumeRow, verb: str, action: AuditAction, detail: str | None = None
) -> Volume:
    tx.touch(row.id)
    views.announce(tx, row, verb, caller)
    views.record(tx, caller, row, action, detail)
    return views.view(tx, caller, row)


def load(tx: Transaction, caller: Caller, volume_id: str) -> VolumeRow:
    visible = access.existing() if caller.admin else access.usable_by(caller.id)
    if row := tx.exec(visible.filter_by(id=volume_id)).first():
        return row
    raise not_found("Volume")


def require_owner(caller: Caller, row: VolumeRow) -> None:
    if not caller.may_see(row.owner_id):
        raise forbidden("not_its_maker", f"Only {row.owner_name}, who made this Volume, or an admin can do this.")
