"""Finds workloads, starting from what the caller may see."""

from typing import TypeVar

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.contracts.messages import Access, Caller, Ids, Page
from ocean_shared.contracts.volumes import OwnedFilter
from ocean_shared.contracts.workloads import Kind, Status, Unsettled, Workload, WorkloadFilter
from ocean_shared.problems import not_found
from ocean_shared.store.database import Transaction
from ocean_shared.store.queries import containing, matching, page
from ocean_workloads.lifecycle import views
from ocean_workloads.tables import VolumeRow, WorkloadRow

Owned = TypeVar("Owned", VolumeRow, WorkloadRow)
_UNSETTLED = col(WorkloadRow.settled).is_(False)
LIVE = _UNSETTLED & col(WorkloadRow.status).in_([status for status in Status if not status.ended])


def find(tx: Transaction, workload_id: str) -> WorkloadRow | None:
    return tx.get(WorkloadRow, workload_id)


def load(tx: Transaction, caller: Caller, kind: Kind, workload_id: str) -> WorkloadRow:
    row = find(tx, workload_id)
    if not row or row.deleted or row.kind is not kind or not caller.may_see(row.owner_id):
        raise not_found(kind.title())
    return row


def whose(caller: Caller, wanted: OwnedFilter) -> str | None:
    """The owner to list for; None for everyone."""
    if not wanted.all:
        return caller.id
    Access.ADMIN.require(caller)
    return None


def searched(query: SelectOfScalar[Owned], table: type[Owned], wanted: OwnedFilter) -> SelectOfScalar[Owned]:
    """In one's own list the owner's name would match everything."""
    return containing(query, wanted.q, table.name, table.id, *([table.owner_name] if wanted.all else []))


def owned(owner_id: str | None, kind: Kind) -> SelectOfScalar[WorkloadRow]:
    return matching(select(WorkloadRow), owner_id=owner_id, kind=kind, deleted=False)


def listed(caller: Caller, kind: Kind, wanted: WorkloadFilter) -> SelectOfScalar[WorkloadRow]:
    query = matching(owned(whose(caller, wanted), kind), name=wanted.name, status=wanted.status, provisional=False)
    query = searched(query, WorkloadRow, wanted)
    return query if wanted.active is None else query.where(LIVE if wanted.active else ~LIVE)


def unsettled(tx: Transaction, caller: Caller, wanted: Unsettled) -> Page[Workload]:
    """Never a provisional attempt: the quota service would queue it without the check."""
    query = matching(select(WorkloadRow).where(_UNSETTLED), owner_id=wanted.owner_id, provisional=False)
    return page(tx, query, wanted, views.workload)


def by_ids(tx: Transaction, caller: Caller, wanted: Ids) -> Page[Workload]:
    rows = tx.exec(select(WorkloadRow).where(col(WorkloadRow.id).in_(wanted.ids)).filter_by(provisional=False))
    return Page(items=[views.workload(row) for row in rows])


def queued_ids(tx: Transaction) -> list[str]:
    return list(tx.exec(select(WorkloadRow.id).where(_UNSETTLED, WorkloadRow.status == Status.QUEUED)))


def unsealed_ids(tx: Transaction) -> list[str]:
    return list(tx.exec(select(WorkloadRow.id).where(_UNSETTLED, ~LIVE).filter_by(kind=Kind.JOB, log_sealed=False)))


def ids_to_reconcile(tx: Transaction) -> list[str]:
    leftovers = col(WorkloadRow.cleared) < col(WorkloadRow.attempt) - 1
    busy = (col(WorkloadRow.status) != Status.QUEUED) | col(WorkloadRow.provisional) | leftovers
    return list(tx.exec(select(WorkloadRow.id).where(_UNSETTLED, busy)))
