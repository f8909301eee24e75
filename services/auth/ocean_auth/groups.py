"""Groups: admins keep them, and members see their own."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pydantic import BaseModel
from sqlmodel import col, delete, select

from ocean_auth.tables import GroupRow, MemberRow, UserRow
from ocean_shared.contracts import groups, volumes
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import UserStatus
from ocean_shared.contracts.groups import GROUP, MAX_GROUPS, MAX_MEMBERS, Group, GroupChange, GroupFilter, NewGroup
from ocean_shared.contracts.messages import About, Access, Body, Caller, Nothing, Page, Paging, Person, Ref
from ocean_shared.ids import new_id
from ocean_shared.problems import Refusal, conflict, invalid, not_found
from ocean_shared.service import Service
from ocean_shared.store import acts, receipts
from ocean_shared.store.queries import count, matching, page
from ocean_shared.store.transaction import Transaction


def serve(service: Service) -> None:
    service.answers(groups.CREATE_GROUP, partial(_write_through, service, create))
    service.answers(groups.CHANGE_GROUP, partial(_write_through, service, change))
    service.answers(groups.DELETE_GROUP, partial(delete_unless_it_has_volumes, service))
    service.reads(groups.GET_GROUP, get)
    service.reads(groups.LIST_GROUPS, list_groups)
    service.reads(groups.SYNC_GROUPS, sync)


def create(tx: Transaction, caller: Caller, new: NewGroup) -> Group:
    if earlier := receipts.find(tx, caller, new):
        return get(tx, caller, Ref(id=earlier))
    if count(tx, select(GroupRow).filter_by(deleted=False)) >= MAX_GROUPS:
        raise conflict("too_many_groups", f"The lab has {MAX_GROUPS} groups. Delete one first.")
    _require_free(tx, new.name)
    joining = _people(tx, new.members, "members")
    row = GroupRow(id=new_id("grp"), name=new.name, gpus=new.gpus, storage=new.storage)
    tx.add(row)
    tx.flush()
    tx.add_all(MemberRow(group_id=row.id, user_id=person.id) for person in joining)
    receipts.keep(tx, caller, new, row.id)
    return _announce(tx, row, "created", caller, _detail(new, joining, []))


def change(tx: Transaction, caller: Caller, wanted: About[GroupChange]) -> Group:
    row, asked = _load(tx, caller, wanted.id), wanted.body
    if set(asked.add) & set(asked.remove):
        raise invalid("invalid", "A user is both added and removed. Choose one of the two.", "remove")
    before = _view(tx, row)
    members = {person.id for person in before.members}
    joining = [person for person in _people(tx, asked.add, "add") if person.id not in members]
    leaving = [person for person in _people(tx, asked.remove, "remove") if person.id in members]
    if len(members) + len(joining) - len(leaving) > MAX_MEMBERS:
        raise conflict("too_many_members", f"A group may have {MAX_MEMBERS} members at most. Remove some first.", "add")
    if asked.name not in ("", row.name):
        _require_free(tx, asked.name)
    row.sqlmodel_update({name: value for name, value in asked.given.items() if name not in ("add", "remove")})
    tx.add_all(MemberRow(group_id=row.id, user_id=person.id) for person in joining)
    _remove(tx, row, leaving)
    if _view(tx, row) == before:
        return before
    return _announce(tx, row, "updated", caller, _detail(asked, joining, leaving))


async def delete_unless_it_has_volumes(service: Service, caller: Caller, ref: Ref) -> Nothing:
    """A Volume made between the question and the deletion keeps its data, and admins still see it."""
    await service.db.read(_load, caller, ref.id)
    if kept := (await service.bus.ask(volumes.LIST_GROUP_VOLUMES, ref)).items:
        detail = f'This group still has the Volume "{kept[0].name}". Delete its Volumes first: `ocean volume delete`.'
        raise conflict("group_has_volumes", detail)
    await _write_through(service, _bury, caller, ref)
    return Nothing()


def get(tx: Transaction, caller: Caller, ref: Ref) -> Group:
    return _view(tx, _load(tx, caller, ref.id))


def list_groups(tx: Transaction, caller: Caller, wanted: GroupFilter) -> Page[Group]:
    query = matching(select(GroupRow), name=wanted.name, deleted=False)
    if wanted.all:
        Access.ADMIN.require(caller)
    else:
        query = query.where(col(GroupRow.id).in_(select(MemberRow.group_id).filter_by(user_id=caller.id)))
    return page(tx, query, wanted, partial(_view, tx))


def sync(tx: Transaction, caller: Caller, paging: Paging) -> Page[Group]:
    return page(tx, select(GroupRow), paging, partial(_view, tx))


def leave_all(tx: Transaction, by: Caller, user: UserRow) -> None:
    for row in tx.exec(select(GroupRow).join(MemberRow).where(MemberRow.user_id == user.id)).all():
        _remove(tx, row, [Person(id=user.id, name=user.name)])
        _announce(tx, row, "updated", by, f"-{user.name}")


async def _write_through(
    service: Service, write: Callable[[Transaction, Caller, Body], Group], caller: Caller, body: Body
) -> Group:
    group = await service.db.write(write, caller, body)
    with suppress(Refusal):  # the event brings it later
        await service.bus.ask(groups.FOLLOW_GROUP, group)
    return group


def _bury(tx: Transaction, caller: Caller, ref: Ref) -> Group:
    row = _load(tx, caller, ref.id)
    row.deleted = True
    _remove(tx, row, _view(tx, row).members)
    return _announce(tx, row, "deleted", caller)


def _remove(tx: Transaction, row: GroupRow, people: list[Person]) -> None:
    leaving = col(MemberRow.user_id).in_([person.id for person in people])
    tx.exec(delete(MemberRow).where(col(MemberRow.group_id) == row.id, leaving))


def _require_free(tx: Transaction, name: str) -> None:
    if tx.exec(select(GroupRow).filter_by(name=name, deleted=False)).first():
        raise conflict("name_taken", f'There is a group "{name}" already. Choose another name.', "name")


def _people(tx: Transaction, user_ids: list[str], field: str) -> list[Person]:
    present = select(UserRow.id, UserRow.name).where(UserRow.status != UserStatus.REMOVED)
    names = dict(tx.exec(present.where(col(UserRow.id).in_(user_ids))).all())
    if unknown := [user_id for user_id in user_ids if user_id not in names]:
        raise invalid("unknown_user", f'There is no user "{unknown[0]}". See `ocean admin user list`.', field)
    return [Person(id=user_id, name=name) for user_id, name in names.items()]


def _load(tx: Transaction, caller: Caller, group_id: str) -> GroupRow:
    row, member = tx.get(GroupRow, group_id), tx.get(MemberRow, (group_id, caller.id))
    if not row or row.deleted or not (caller.admin or member):
        raise not_found("group")
    return row


def _announce(tx: Transaction, row: GroupRow, verb: str, by: Caller, detail: str = "") -> Group:
    row.version += 1
    state = _view(tx, row)
    tx.emit(GROUP, verb, state, by)
    acts.record(tx, by, AuditAction(f"group.{verb}"), row.id, row.name, detail=detail)
    return state


def _detail(asked: BaseModel, joining: list[Person], leaving: list[Person]) -> str:
    caps = asked.model_dump(mode="json", include={"gpus", "storage"})
    values = [f"{name} {'-' if value is None else value}" for name, value in caps.items()]
    return ", ".join([*values, *(f"+{one.name}" for one in joining), *(f"-{one.name}" for one in leaving)])


def _view(tx: Transaction, row: GroupRow) -> Group:
    members = select(UserRow.id, UserRow.name).join(MemberRow).where(MemberRow.group_id == row.id)
    ordered = tx.exec(members.order_by(col(UserRow.name), col(UserRow.id)))
    return Group(**dict(row), members=[Person(id=user_id, name=name) for user_id, name in ordered])
