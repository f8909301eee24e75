"""The sizes that a workload may have."""

from sqlmodel import select

from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.gpu_catalog import Inventory
from ocean_shared.contracts.messages import About, Caller, Nothing, Page, Paging, Ref
from ocean_shared.contracts.offer import INSTANCE_TYPE, InstanceType, NewInstanceType
from ocean_shared.contracts.workloads import Demand
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, invalid, not_found
from ocean_shared.quantities import counted, format_size
from ocean_shared.store import acts, receipts
from ocean_shared.store.queries import count, page
from ocean_shared.store.transaction import Transaction
from ocean_workloads import installation
from ocean_workloads.offer.default_types import suggest
from ocean_workloads.tables import InstanceTypeRow

MAX_TYPES = 500


def demand_of(tx: Transaction, name: str) -> Demand:
    if row := _named(tx, name):
        return Demand(**dict(row))
    raise invalid("unknown_type", f'There is no instance type "{name}". See them with `ocean types`.', "type")


def list_types(tx: Transaction, caller: Caller, paging: Paging) -> Page[InstanceType]:
    return page(tx, select(InstanceTypeRow), paging, _view)


def create(tx: Transaction, caller: Caller, new: NewInstanceType) -> InstanceType:
    if earlier := receipts.find(tx, caller, new):
        return _view(_load(tx, earlier))
    _check(tx, new, None)
    if count(tx, select(InstanceTypeRow.id)) >= MAX_TYPES:
        raise conflict("too_many_types", f"There are {MAX_TYPES} instance types. Remove one first.")
    created = _add(tx, caller, new)
    receipts.keep(tx, caller, new, created.id)
    return created


def update(tx: Transaction, caller: Caller, change: About[NewInstanceType]) -> InstanceType:
    row = _load(tx, change.id)
    _check(tx, change.body, row)
    row.sqlmodel_update({**dict(change.body), "version": row.version + 1})
    return _announce(tx, caller, row, "updated")


def delete(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    row = _load(tx, ref.id)
    row.version += 1
    _announce(tx, caller, row, "deleted")
    tx.delete(row)
    return Nothing()


def seed(tx: Transaction, inventory: Inventory) -> None:
    here = installation.load(tx)
    for family, types in suggest(inventory.nodes).items():
        if (mark := f"types {family}") not in here.seeded:
            here.seeded = [*here.seeded, mark]
            for new in types:
                if not _named(tx, new.name):
                    _add(tx, Caller(), new)


def _check(tx: Transaction, new: NewInstanceType, replaced: InstanceTypeRow | None) -> None:
    if _named(tx, new.name) not in (None, replaced):
        raise conflict("name_taken", f'There is an instance type "{new.name}" already. Choose another name.', "name")
    if new.gpu_model and not new.gpus:
        raise invalid("invalid", "A type with no GPUs has no GPU model. Give it GPUs, or no model.", "gpu_model")


def _add(tx: Transaction, caller: Caller, new: NewInstanceType) -> InstanceType:
    row = InstanceTypeRow(id=new_id("typ"), **dict(new))
    tx.add(row)
    return _announce(tx, caller, row, "created")


def _announce(tx: Transaction, caller: Caller, row: InstanceTypeRow, verb: str) -> InstanceType:
    tx.emit(INSTANCE_TYPE, verb, _view(row), caller)
    gpus = counted(row.gpus, f"{row.gpu_model} GPU" if row.gpu_model else "GPU")
    size = f"{counted(row.cpus, 'CPU')}, {format_size(row.memory)}, {gpus}"
    acts.record(tx, caller, AuditAction(f"instance_type.{verb}"), row.id, row.name, detail=size)
    return _view(row)


def _named(tx: Transaction, name: str) -> InstanceTypeRow | None:
    return tx.exec(select(InstanceTypeRow).where(InstanceTypeRow.name == name)).first()


def _load(tx: Transaction, type_id: str) -> InstanceTypeRow:
    if row := tx.get(InstanceTypeRow, type_id):
        return row
    raise not_found("instance type")


def _view(row: InstanceTypeRow) -> InstanceType:
    return InstanceType(**dict(row))
