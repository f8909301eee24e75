"""What users do with Volumes."""

from sqlmodel import col, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller, Nothing, Page, Person, Ref
from ocean_shared.contracts.volumes import VOLUME, NewVolume, Volume, VolumeFilter
from ocean_shared.contracts.workloads import Kind
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, invalid, not_found
from ocean_shared.quantities import about_size, format_size
from ocean_shared.store import acts, receipts
from ocean_shared.store.database import Transaction
from ocean_shared.store.queries import count, matching, page
from ocean_workloads.lifecycle.queries import LIVE, searched, whose
from ocean_workloads.offer import limits
from ocean_workloads.tables import VolumeRow, WorkloadRow

MAX_VOLUMES = 100


def create(tx: Transaction, caller: Caller, new: NewVolume) -> Volume:
    if earlier := receipts.find(tx, caller, new):
        return get(tx, caller, Ref(id=earlier))
    _require_room(tx, caller, new.size)
    if tx.exec(_of(caller.id).filter_by(name=new.name)).first():
        raise conflict("name_taken", f'You have a Volume "{new.name}" already. Choose another name.', "name")
    row = VolumeRow(id=new_id("vol"), owner_id=caller.id, owner_name=caller.name, **dict(new))
    tx.add(row)
    receipts.keep(tx, caller, new, row.id)
    tx.touch(row.id)
    return announce(tx, row, "created", caller)


def get(tx: Transaction, caller: Caller, ref: Ref) -> Volume:
    return _view(_load(tx, caller, ref.id))


def list_volumes(tx: Transaction, caller: Caller, wanted: VolumeFilter) -> Page[Volume]:
    query = matching(_of(whose(caller, wanted)), name=wanted.name, status=wanted.status)
    return page(tx, searched(query, VolumeRow, wanted), wanted, _view)


def delete(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    row = _load(tx, caller, ref.id)
    # A stopped Instance counts: it could not start again without its Volume.
    kept_instance = (col(WorkloadRow.kind) == Kind.INSTANCE) & ~col(WorkloadRow.deleted)
    needing = select(WorkloadRow.kind, WorkloadRow.name, WorkloadRow.volume_ids).filter_by(owner_id=row.owner_id)
    for kind, name, volume_ids in tx.exec(needing.where(or_(LIVE, kept_instance))).all():
        if row.id in volume_ids:
            way_out = "Delete it first." if kind is Kind.INSTANCE else "Cancel it, or wait until it ends."
            raise conflict("volume_in_use", f'{kind.title()} "{name}" uses this Volume. {way_out}')
    row.deleted = True
    tx.touch(row.id)
    announce(tx, row, "deleted", caller)
    return Nothing()


def to_mount(tx: Transaction, caller: Caller, names: list[str]) -> list[VolumeRow]:
    if len(set(names)) < len(names):
        raise invalid("invalid", "A Volume is named twice. Name each once.", "volumes")
    own = {row.name: row for row in tx.exec(_of(caller.id).where(col(VolumeRow.name).in_(names)))}
    if missing := [name for name in names if name not in own]:
        detail = f'You have no Volume "{missing[0]}". See `ocean volume list`, or make it: `ocean volume create`.'
        raise invalid("unknown_volume", detail, "volumes")
    if len(nodes := sorted({row.node for row in own.values() if row.node})) > 1:
        detail = f"These Volumes are tied to different nodes ({', '.join(nodes)}). Use those of one node."
        raise conflict("volumes_apart", detail, "volumes")
    return [own[name] for name in names]


def announce(tx: Transaction, row: VolumeRow, verb: str, by: Caller | None = None) -> Volume:
    row.version += 1
    state = _view(row)
    tx.emit(VOLUME, verb, state, by)
    if by:
        acts.record(tx, by, AuditAction(f"volume.{verb}"), row.id, row.name, state.owner, format_size(row.size))
    return state


def _require_room(tx: Transaction, caller: Caller, size: int) -> None:
    storage = limits.storage(tx, caller, Ref(id=caller.id))
    if size > storage.max_volume_size:
        most = f"A Volume may have {format_size(storage.max_volume_size)} at most."
        raise invalid("volume_too_large", f"{most} Make it smaller, or ask an admin (`ocean admin limits`).", "size")
    if storage.used_bytes + size > storage.total:
        left = about_size(max(storage.total - storage.used_bytes, 0))
        detail = (
            f"You have {left} left of your {format_size(storage.total)}. "
            "Delete a Volume, or ask an admin for more (`ocean admin user storage`)."
        )
        raise conflict("over_storage", detail, "size")
    if count(tx, _of(caller.id)) >= MAX_VOLUMES:
        raise conflict("too_many_volumes", f"You have {MAX_VOLUMES} Volumes. Delete one first.")


def _of(owner_id: str | None) -> SelectOfScalar[VolumeRow]:
    return matching(select(VolumeRow), owner_id=owner_id, deleted=False)


def _load(tx: Transaction, caller: Caller, volume_id: str) -> VolumeRow:
    row = tx.get(VolumeRow, volume_id)
    if not row or row.deleted or not caller.may_see(row.owner_id):
        raise not_found("Volume")
    return row


def _view(row: VolumeRow) -> Volume:
    return Volume(**dict(row), owner=Person(id=row.owner_id, name=row.owner_name))
