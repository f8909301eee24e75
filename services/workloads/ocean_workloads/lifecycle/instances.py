"""What users do with Instances."""

from ocean_shared.contracts.auth import SYNC_USER
from ocean_shared.contracts.messages import About, Caller, Nothing, Page, Ref
from ocean_shared.contracts.quota import CHECK_INSTANCE
from ocean_shared.contracts.workloads import (
    Demand,
    Instance,
    InstanceChange,
    Kind,
    NewInstance,
    NewSshPassword,
    Stop,
    WorkloadFilter,
)
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, forbidden
from ocean_shared.quantities import counted
from ocean_shared.service import Service
from ocean_shared.store import receipts
from ocean_shared.store.queries import count, page
from ocean_shared.store.transaction import Transaction
from ocean_shared.telemetry import current_trace
from ocean_workloads import installation, owners
from ocean_workloads.groups import membership
from ocean_workloads.lifecycle import attempts, queries, reservations, ssh, submission, views
from ocean_workloads.lifecycle.patience import Patience
from ocean_workloads.offer import gpu_models
from ocean_workloads.tables import WorkloadRow

MAX_INSTANCES = 50


async def create(service: Service, caller: Caller, new: NewInstance) -> Instance:
    # Asked for, as the event of a key that was added a moment ago may still be on its way.
    owner = await service.bus.ask(SYNC_USER, Ref(id=caller.id))

    def store(tx: Transaction) -> WorkloadRow:
        owners.follow(tx, owner)
        if earlier := receipts.find(tx, caller, new):
            return _load(tx, caller, earlier)
        row = WorkloadRow(id=new_id("ins"), kind=Kind.INSTANCE, **submission.resolve(tx, caller, new))
        row.provisional, row.host_key, row.password = True, ssh.new_host_key(), ssh.new_password()
        require_within_limit(tx, row.demand)
        if tx.exec(queries.owned(caller.id, Kind.INSTANCE).filter_by(name=new.name)).first():
            raise conflict("name_taken", f'You have an Instance "{new.name}" already. Choose another name.', "name")
        require_room(tx, caller)
        tx.add(row)
        receipts.keep(tx, caller, new, row.id)
        attempts.announce(tx, row, "submitted")
        return row

    return await _reserved(service, caller, await service.db.write(store))


async def start(service: Service, caller: Caller, ref: Ref) -> Instance:
    def store(tx: Transaction) -> WorkloadRow:
        row = _load(tx, caller, ref.id)
        _require_owner(caller, row, "start it")
        if row.status.ended:
            submission.require_runnable(tx, row)
            require_within_limit(tx, row.demand)
            row.group = membership.still_charged(tx, row.owner_id, row.group)
            row.trace, row.provisional = current_trace(), True
            attempts.requeue(tx, row, "Waiting for its turn.")
        elif row.stopping:
            raise conflict("still_stopping", "This Instance is still stopping. Start it once it has stopped.")
        return row

    return await _reserved(service, caller, await service.db.write(store))


async def change(service: Service, patience: Patience, caller: Caller, wanted: About[InstanceChange]) -> Instance:
    """One that runs is stopped only once its next start is known to be allowed."""
    new = await gpu_models.named(service, wanted.body)

    def as_changed(tx: Transaction) -> tuple[WorkloadRow, Demand]:
        row = _load(tx, caller, wanted.id)
        _require_owner(caller, row, "change its type")
        require_within_limit(tx, demand := submission.demand_of(tx, new.type, new.gpu_model))
        return row, demand

    def stop_it(tx: Transaction) -> None:
        attempts.stop(tx, _load(tx, caller, wanted.id), f"Stopped to change its type to {new.type}.", caller)

    def store(tx: Transaction) -> Instance:
        row, demand = as_changed(tx)
        if not row.status.ended:
            raise conflict("still_stopping", "This Instance is still stopping. Change its type once it has stopped.")
        row.type, row.demand, row.placements = new.type, demand, None
        attempts.announce(tx, row, "updated", caller)
        attempts.record(tx, row, "changed", caller, row.type)
        return views.instance(caller, row)

    row, demand = await service.db.read(as_changed)
    if (row.type, row.demand) == (new.type, demand):
        return views.instance(caller, row)
    if row.status.ended:
        return await service.db.write(store)
    group = await service.db.read(membership.still_charged, row.owner_id, row.group)
    await service.bus.ask(CHECK_INSTANCE, views.workload(row).model_copy(update={"demand": demand, "group": group}))
    await service.db.write(stop_it)
    await patience.until_ended(row.id)
    await service.db.write(store)
    return await start(service, caller, Ref(id=row.id))


def get(tx: Transaction, caller: Caller, ref: Ref) -> Instance:
    return views.instance(caller, _load(tx, caller, ref.id))


def list_instances(tx: Transaction, caller: Caller, wanted: WorkloadFilter) -> Page[Instance]:
    return page(tx, queries.listed_instances(caller, wanted), wanted, lambda row: views.instance(caller, row))


async def stop(service: Service, patience: Patience, caller: Caller, wanted: About[Stop]) -> Instance:
    def mark(tx: Transaction) -> None:
        row = _load(tx, caller, wanted.id)
        if attempts.stop(tx, row, submission.stop_reason("Stopped", caller, row.owner_id, wanted.body), caller):
            attempts.record(tx, row, "stopped", caller, wanted.body.reason)

    await service.db.write(mark)
    return views.instance(caller, await patience.until_ended(wanted.id))


async def delete(service: Service, patience: Patience, caller: Caller, ref: Ref) -> Nothing:
    await service.db.write(lambda tx: attempts.delete(tx, _load(tx, caller, ref.id), caller))
    await patience.until_ended(ref.id)
    return Nothing()


def set_password(tx: Transaction, caller: Caller, wanted: About[NewSshPassword]) -> Instance:
    row = _load(tx, caller, wanted.id)
    _require_owner(caller, row, "change its password")
    row.password = wanted.body.password or ssh.new_password()
    attempts.announce(tx, row, "updated", caller)
    attempts.record(tx, row, "password_changed", caller)
    return views.instance(caller, row)


async def _reserved(service: Service, caller: Caller, row: WorkloadRow) -> Instance:
    await reservations.reserve(service, row)
    return await service.db.read(get, caller, Ref(id=row.id))


def require_room(tx: Transaction, caller: Caller) -> None:
    if count(tx, queries.owned(caller.id, Kind.INSTANCE)) >= MAX_INSTANCES:
        raise conflict("too_many_instances", f"You have {MAX_INSTANCES} Instances. Delete one first.")


def require_within_limit(tx: Transaction, demand: Demand) -> None:
    if demand.gpus > (most := installation.load(tx).max_instance_gpus):
        detail = f"An Instance may have {counted(most, 'GPU')} at most. Choose a smaller type, or run a Job."
        raise conflict("instance_too_large", detail, "type")


def _require_owner(caller: Caller, row: WorkloadRow, action: str) -> None:
    if caller.id != row.owner_id:
        raise forbidden("owner_only", f"Only this Instance's owner can {action}.")


def _load(tx: Transaction, caller: Caller, instance_id: str) -> WorkloadRow:
    return queries.load(tx, caller, Kind.INSTANCE, instance_id)
