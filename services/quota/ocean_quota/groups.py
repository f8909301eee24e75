"""Follows the auth service's groups, for their caps and members."""

from sqlmodel import col, delete, select

from ocean_quota.changes import QUEUE
from ocean_quota.scheduling.model import GroupCap
from ocean_quota.tables import GroupRow, MemberRow
from ocean_shared.contracts.groups import Group
from ocean_shared.contracts.messages import Nothing
from ocean_shared.contracts.quota import CAPS
from ocean_shared.store.transaction import Transaction


def follow(tx: Transaction, group: Group) -> None:
    known = tx.get(GroupRow, group.id)
    if known and known.version >= group.version:
        return
    tx.merge(GroupRow(id=group.id, version=group.version, name=group.name, gpus=group.gpus, deleted=group.deleted))
    tx.exec(delete(MemberRow).filter_by(group_id=group.id))
    if not group.deleted:
        tx.add_all(MemberRow(group_id=group.id, user_id=member.id) for member in group.members)
    tx.emit(CAPS, "changed", Nothing())
    tx.touch(QUEUE)


def follow_all(tx: Transaction, groups: list[Group]) -> None:
    for group in groups:
        follow(tx, group)


def caps(tx: Transaction) -> dict[str, GroupCap]:
    standing = select(GroupRow.id, GroupRow.name, col(GroupRow.gpus)).filter_by(deleted=False)
    return {group_id: GroupCap(name, gpus) for group_id, name, gpus in tx.exec(standing) if gpus is not None}


def of(tx: Transaction, user_id: str) -> list[GroupRow]:
    """Oldest first."""
    theirs = select(MemberRow.group_id).filter_by(user_id=user_id)
    return list(tx.exec(select(GroupRow).where(col(GroupRow.id).in_(theirs)).order_by(GroupRow.id)))
