"""Whose a Volume is to use: its owner's or, if it has a group, its members'. Its readers have it read-only."""

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.clock import now
from ocean_shared.problems import forbidden, invalid
from ocean_shared.store.transaction import Transaction
from ocean_workloads.groups import membership
from ocean_workloads.groups.tables import GroupRow
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes.tables import ReaderRow, VolumeRow


def existing() -> SelectOfScalar[VolumeRow]:
    return select(VolumeRow).filter_by(deleted=False)


def restorable() -> SelectOfScalar[VolumeRow]:
    return select(VolumeRow).where(col(VolumeRow.kept_until) > now())


def of_group(group_id: str) -> SelectOfScalar[VolumeRow]:
    return existing().filter_by(group_id=group_id)


def writable_by(user_id: str) -> sa.ColumnElement[bool]:
    owned = (col(VolumeRow.owner_id) == user_id) & col(VolumeRow.group_id).is_(None)
    return owned | col(VolumeRow.group_id).in_(membership.group_ids(user_id))


def usable_by(user_id: str) -> SelectOfScalar[VolumeRow]:
    shared = col(VolumeRow.id).in_(select(ReaderRow.volume_id).filter_by(user_id=user_id))
    return existing().where(writable_by(user_id) | shared)


def is_read_only(row: VolumeRow, user_id: str) -> bool:
    """For one that the user may use."""
    return not row.group_id and row.owner_id != user_id


def require_writable(row: VolumeRow, user_id: str) -> None:
    if is_read_only(row, user_id):
        raise forbidden("read_only", f'{row.owner_name} shares "{row.name}" read-only. Write to a Volume of your own.')


def full_name(tx: Transaction, row: VolumeRow, user_id: str) -> str:
    if row.group_id:
        return f"{tx.get_one(GroupRow, row.group_id).name}/{row.name}"
    return row.name if row.owner_id == user_id else f"{row.owner_name}/{row.name}"


def in_group_named(query: SelectOfScalar[VolumeRow], name: str) -> SelectOfScalar[VolumeRow]:
    return query.where(col(VolumeRow.group_id).in_(select(GroupRow.id).filter_by(name=name)))


def mounts(volume_id: str) -> sa.ColumnElement[bool]:
    return sa.cast(col(WorkloadRow.volume_ids), sa.Text).contains(f'"{volume_id}"')


def find(tx: Transaction, user_id: str, written: str) -> VolumeRow:
    """By NAME, where the user's own goes first; by GROUP/NAME or OWNER/NAME; or by its id."""
    named = (col(VolumeRow.name) == written.rpartition("/")[2]) | (col(VolumeRow.id) == written)
    found = tx.exec(usable_by(user_id).where(named)).all()
    exact = [row for row in found if written in (row.id, full_name(tx, row, user_id))]
    # A colleague's comes last, or sharing one would change what a name means.
    best = exact or ([] if "/" in written else [row for row in found if row.group_id] or found)
    if not best:
        detail = f'You have no Volume "{written}". See `ocean volume list`, or make it: `ocean volume create`.'
        raise invalid("unknown_volume", detail, "volumes")
    if len(best) > 1:
        choices = ", ".join(sorted(row.id if exact else full_name(tx, row, user_id) for row in best))
        detail = f'Several Volumes that you can use are named "{best[0].name}". Write one of these: {choices}.'
        raise invalid("ambiguous_volume", detail, "volumes")
    return best[0]
