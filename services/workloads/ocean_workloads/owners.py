"""Follows users: their keys open their Instances, and a suspension ends their workloads."""

from sqlmodel import select

from ocean_shared.contracts.auth import User, UserStatus
from ocean_shared.contracts.workloads import Kind
from ocean_shared.store.database import Transaction
from ocean_workloads.lifecycle import attempts
from ocean_workloads.tables import OwnerRow, WorkloadRow


def follow(tx: Transaction, user: User) -> OwnerRow:
    owner = tx.get(OwnerRow, user.id) or OwnerRow(id=user.id, version=0, status=user.status, ssh_keys=[])
    if owner.version >= user.version:
        return owner
    owner.version, owner.status, owner.ssh_keys = user.version, user.status, [key.public_key for key in user.ssh_keys]
    tx.add(owner)
    for workload in tx.exec(select(WorkloadRow).filter_by(settled=False, owner_id=user.id)).all():
        if user.status is UserStatus.SUSPENDED:
            attempts.stop(tx, workload, "Ended because its owner's account was suspended.")
        elif workload.kind is Kind.INSTANCE:
            tx.touch(workload.id)
    return owner


def follow_all(tx: Transaction, users: list[User]) -> None:
    for user in users:
        follow(tx, user)


def ssh_keys(tx: Transaction, owner_id: str) -> list[str]:
    return tx.get_one(OwnerRow, owner_id).ssh_keys
