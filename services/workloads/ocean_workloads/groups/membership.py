"""Who is in which group."""

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.contracts.messages import GroupRef
from ocean_shared.problems import invalid
from ocean_shared.store.transaction import Transaction
from ocean_workloads.groups.tables import GroupRow, MemberRow


def charged(tx: Transaction, owner_id: str, name: str | None) -> GroupRef | None:
    """The group that a workload counts against: the one named, or else its owner's oldest."""
    group = named(tx, owner_id, name) if name else tx.exec(_groups_of(owner_id)).first()
    return GroupRef(id=group.id, name=group.name) if group else None


def still_charged(tx: Transaction, owner_id: str, before: GroupRef | None) -> GroupRef | None:
    """For an Instance that starts again, perhaps long after its owner joined or left a group."""
    kept = before and tx.exec(_groups_of(owner_id).filter_by(id=before.id)).first()
    return charged(tx, owner_id, kept.name if kept else None)


def named(tx: Transaction, user_id: str, name: str) -> GroupRow:
    if group := tx.exec(_groups_of(user_id).filter_by(name=name)).first():
        return group
    raise invalid("unknown_group", f'You are in no group "{name}". See `ocean groups`, or ask an admin.', "group")


def group_ids(user_id: str) -> SelectOfScalar[str]:
    return select(MemberRow.group_id).filter_by(user_id=user_id)


def member_ids(group_id: str) -> SelectOfScalar[str]:
    return select(MemberRow.user_id).filter_by(group_id=group_id)


def _groups_of(user_id: str) -> SelectOfScalar[GroupRow]:
    return select(GroupRow).where(col(GroupRow.id).in_(group_ids(user_id))).order_by(col(GroupRow.id))
