"""Reading and setting limits: the lab's on Volumes, Instances and Jobs, and a user's on storage."""

from ocean_shared.contracts import auth
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import About, Caller, Nothing, Person, Ref
from ocean_shared.contracts.offer import LIMITS, STORAGE, Limits, LimitsChange, NewStorageLimit, Storage
from ocean_shared.problems import invalid, not_found
from ocean_shared.quantities import format_duration, format_size
from ocean_shared.service import Service
from ocean_shared.store import acts
from ocean_shared.store.transaction import Transaction
from ocean_workloads import installation, owners
from ocean_workloads.offer.storage import storage_of
from ocean_workloads.tables import OwnerRow

_TIME_LIMITS = ("default_time_limit", "max_time_limit")


def get(tx: Transaction, caller: Caller, _: Nothing) -> Limits:
    here = installation.load(tx)
    return Limits(**dict(here), version=here.limits_version)


def change(tx: Transaction, caller: Caller, wanted: LimitsChange) -> Limits:
    here = installation.load(tx)
    given = {name: value for name, value in wanted.given.items() if value is not None or name in _TIME_LIMITS}
    here.sqlmodel_update({**given, "limits_version": here.limits_version + 1})
    if here.default_time_limit and here.max_time_limit and here.default_time_limit > here.max_time_limit:
        default, most = format_duration(here.default_time_limit), format_duration(here.max_time_limit)
        detail = f"The default time limit, {default}, would exceed the longest, {most}. Change both together."
        raise invalid("invalid", detail, "default_time_limit" if "default_time_limit" in given else "max_time_limit")
    limits = get(tx, caller, Nothing())
    tx.emit(LIMITS, "updated", limits, caller)
    written = wanted.model_dump(mode="json") | {
        name: format_duration(given[name]) if given[name] else "none" for name in _TIME_LIMITS if name in given
    }
    acts.record(tx, caller, AuditAction.LIMITS_UPDATED, detail=", ".join(f"{name} {written[name]}" for name in given))
    return limits


def storage(tx: Transaction, caller: Caller, user: Ref) -> Storage:
    if not caller.may_see(user.id) or (caller.id != user.id and tx.get(OwnerRow, user.id) is None):
        raise not_found("user")
    return storage_of(tx, user.id)


async def set_storage(service: Service, caller: Caller, wanted: About[NewStorageLimit]) -> Storage:
    user = await service.bus.ask(auth.SYNC_USER, Ref(id=wanted.id))

    def store(tx: Transaction) -> Storage:
        owners.follow(tx, user).storage = wanted.body.total
        state = storage(tx, caller, Ref(id=user.id))
        tx.emit(STORAGE, "updated", state, caller)
        owner = Person(id=user.id, name=user.name)
        acts.record(tx, caller, AuditAction.STORAGE_UPDATED, user.id, user.name, owner, format_size(state.total))
        return state

    return await service.db.write(store)
