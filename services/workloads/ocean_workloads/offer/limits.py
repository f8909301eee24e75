"""The lab's limits on Volumes and Instances, and each user's room for Volumes."""

from sqlmodel import select

from ocean_shared.contracts import auth
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import About, Caller, Nothing, Person, Ref
from ocean_shared.contracts.offer import LIMITS, STORAGE, Limits, LimitsChange, NewStorageLimit, Storage
from ocean_shared.problems import not_found
from ocean_shared.quantities import format_size
from ocean_shared.service import Service
from ocean_shared.store import acts
from ocean_shared.store.database import Transaction
from ocean_workloads import installation, owners
from ocean_workloads.tables import OwnerRow, VolumeRow


def get(tx: Transaction, caller: Caller, _: Nothing) -> Limits:
    here = installation.load(tx)
    return Limits(**dict(here), version=here.limits_version)


def change(tx: Transaction, caller: Caller, wanted: LimitsChange) -> Limits:
    here = installation.load(tx)
    here.sqlmodel_update({**wanted.model_dump(exclude_none=True), "limits_version": here.limits_version + 1})
    limits = get(tx, caller, Nothing())
    tx.emit(LIMITS, "updated", limits, caller)
    changes = ", ".join(f"{name} {value}" for name, value in wanted.model_dump(mode="json", exclude_none=True).items())
    acts.record(tx, caller, AuditAction.LIMITS_UPDATED, detail=changes)
    return limits


def storage(tx: Transaction, caller: Caller, user: Ref) -> Storage:
    owner, here = tx.get(OwnerRow, user.id), installation.load(tx)
    if not caller.may_see(user.id) or not (owner or caller.id == user.id):
        raise not_found("user")
    return Storage(
        user_id=user.id,
        total=(owner and owner.storage) or here.storage_per_user,
        used_bytes=sum(tx.exec(select(VolumeRow.size).filter_by(owner_id=user.id, deleted=False))),
        max_volume_size=here.max_volume_size,
    )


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
