"""Follows the auth service's groups. Whoever leaves one loses its Volumes, also where they are mounted."""

from sqlmodel import col, delete

from ocean_shared.contracts import groups, volumes
from ocean_shared.contracts.groups import Group
from ocean_shared.contracts.messages import Caller, Nothing, Paging
from ocean_shared.contracts.volumes import SHARERS, Sharers
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction
from ocean_workloads.groups import membership
from ocean_workloads.groups.tables import GroupRow, MemberRow
from ocean_workloads.lifecycle import revocation
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes import access, handlers


def serve(service: Service) -> None:
    service.consumes(groups.GROUP, follow)
    service.mirrors(groups.SYNC_GROUPS, Paging(), follow_all)
    service.writes(groups.FOLLOW_GROUP, _take)
    service.reads(volumes.LIST_GROUP_VOLUMES, handlers.list_of_group)


def follow(tx: Transaction, group: Group) -> None:
    known = tx.get(GroupRow, group.id)
    if known and known.version >= group.version:
        return
    tx.merge(GroupRow(id=group.id, version=group.version, name=group.name, storage=group.storage))
    before, after = set(tx.exec(membership.member_ids(group.id))), {person.id for person in group.members}
    left = before - after
    tx.add_all(MemberRow(group_id=group.id, user_id=user_id) for user_id in after - before)
    tx.exec(delete(MemberRow).where(col(MemberRow.group_id) == group.id, col(MemberRow.user_id).in_(left)))
    if shared := tx.exec(access.of_group(group.id)).all():
        tx.emit(SHARERS, "affected", Sharers(group_id=group.id, user_ids=sorted(before | after)))
    for volume in shared if left else ():
        reason = f'Ended because its owner left the group "{group.name}", whose Volume "{volume.name}" it used.'
        revocation.end_all(tx, col(WorkloadRow.owner_id).in_(left) & access.mounts(volume.id), reason)


def follow_all(tx: Transaction, batch: list[Group]) -> None:
    for group in batch:
        follow(tx, group)


def _take(tx: Transaction, caller: Caller, group: Group) -> Nothing:
    follow(tx, group)
    return Nothing()
