"""A Volume as each asker sees it, and the word that it has changed."""

from sqlalchemy import bindparam
from sqlmodel import select

from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller, GroupRef, Person
from ocean_shared.contracts.volumes import SHARERS, VOLUME, Sharers, Volume
from ocean_shared.quantities import format_size
from ocean_shared.store import acts
from ocean_shared.store.transaction import Transaction
from ocean_workloads.groups import membership
from ocean_workloads.groups.tables import GroupRow
from ocean_workloads.volumes import access
from ocean_workloads.volumes.tables import ReaderRow, VolumeRow

_READERS = select(ReaderRow.user_id, ReaderRow.user_name).filter_by(volume_id=bindparam("id")).order_by("user_id")


def view(tx: Transaction, caller: Caller, row: VolumeRow) -> Volume:
    readers = readers_of(tx, row)
    return Volume(
        **dict(row),
        owner=_owner(row),
        group=GroupRef(id=row.group_id, name=tx.get_one(GroupRow, row.group_id).name) if row.group_id else None,
        full_name=access.full_name(tx, row, caller.id),
        read_only=any(reader.id == caller.id for reader in readers),
        readers=readers if caller.may_see(row.owner_id) else [],
        restorable_until=row.kept_until if row.kept_until and row.kept_until > now() else None,
    )


def readers_of(tx: Transaction, row: VolumeRow) -> list[Person]:
    return [Person(id=id, name=name) for id, name in tx.exec(_READERS, params={"id": row.id})]


def announce(tx: Transaction, row: VolumeRow, verb: str, by: Caller | None = None) -> None:
    row.version += 1
    tx.emit(VOLUME, verb, state := view(tx, Caller(id=row.owner_id), row), by)
    others = list(tx.exec(membership.member_ids(row.group_id))) if row.group_id else [each.id for each in state.readers]
    if row.group_id or others:
        tx.emit(SHARERS, "affected", Sharers(group_id=row.group_id, user_ids=others), by)


def record(tx: Transaction, by: Caller, row: VolumeRow, action: AuditAction, detail: str | None = None) -> None:
    acts.record(tx, by, action, row.id, row.name, _owner(row), format_size(row.size) if detail is None else detail)


def _owner(row: VolumeRow) -> Person:
    return Person(id=row.owner_id, name=row.owner_name)
