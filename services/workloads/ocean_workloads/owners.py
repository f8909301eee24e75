"""Follows users: their keys open their Instances, and a suspension or a removal ends their workloads."""

from sqlmodel import col, select

from ocean_shared.contracts.auth import User, UserStatus
from ocean_shared.contracts.workloads import Kind
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import revocation
from ocean_workloads.secrets import handlers as secrets
from ocean_workloads.tables import OwnerRow, WorkloadRow
from ocean_workloads.volumes import orphans


def follow(tx: Transaction, user: User) -> OwnerRow:
    owner = tx.get(OwnerRow, user.id) or OwnerRow(id=user.id, version=0, status=user.status, ssh_keys=[])
    if owner.version >= user.version:
        return owner
    owner.version, owner.status, owner.ssh_keys = user.version, user.status, [key.public_key for key in user.ssh_keys]
    tx.add(owner)
    if user.status is UserStatus.SUSPENDED:
        revocation.end_all(tx, col(WorkloadRow.owner_id) == user.id, "Ended because its owner's account was suspended.")
    elif user.status is UserStatus.REMOVED:
        revocation.end_all(tx, col(WorkloadRow.owner_id) == user.id, "Ended because its owner's account was removed.")
        secrets.erase_all(tx, user.id)
        orphans.leave_behind(tx, user.id)
    else:
        for instance_id in tx.exec(
            select(WorkloadRow.id).filter_by(owner_id=user.id, kind=Kind.INSTANCE, settled=False)
        ):
            tx.touch(instance_id)
    return owner


def follow_all(tx: Transaction, users: list[User]) -> None:
    versions = select(OwnerRow.id, OwnerRow.version).where(col(OwnerRow.id).in_([user.id for user in users]))
    known = dict(tx.exec(versions).all())
    for user in users:
        if known.get(user.id, 0) < user.version:
            follow(tx, user)


def ssh_keys(tx: Transaction, owner_id: str) -> list[str]:
    return tx.get_one(OwnerRow, owner_id).ssh_keys
