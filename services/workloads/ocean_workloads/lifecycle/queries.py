"""Finds workloads, starting from what the caller may see."""

from typing import TypeVar

from sqlmodel import String, cast, col, select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.contracts.messages import Access, Caller, Ids, Page
from ocean_shared.contracts.volumes import OwnedFilter
from ocean_shared.contracts.workloads import Gate, JobFilter, Kind, Status, Unsettled, Workload, WorkloadFilter
from ocean_shared.problems import not_found
from ocean_shared.store.database import Transaction
from ocean_shared.store.queries import containing, matching, page
from ocean_workloads.lifecycle import views
from ocean_workloads.tables import SweepRow, WorkloadRow
from ocean_workloads.volumes.tables import VolumeRow

Owned = TypeVar("Owned", VolumeRow, WorkloadRow, SweepRow)
Found = TypeVar("Found")
_UNSETTLED = col(WorkloadRow.settled).is_(False)
LIVE = _UNSETTLED & col(WorkloadRow.status).in_([status for status in Status if not status.ended])
_LEFTOVERS = col(WorkloadRow.cleared) < col(WorkloadRow.attempt) - 1
_ONLY_WAITS = (
    (col(WorkloadRow.status) == Status.QUEUED) & (col(WorkloadRow.attempt) == 1) & col(WorkloadRow.gate).is_(None)
)
DORMANT = (
    (col(WorkloadRow.status) == Status.QUEUED) & col(WorkloadRow.gate).is_not_distinct_from(Gate.SWEEP) & ~_LEFTOVERS
)
"""In a sweep's backlog, with nothing in the runtime: no other service has anything to do for it."""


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


def listed_jobs(caller: Caller, wanted: JobFilter) -> SelectOfScalar[WorkloadRow]:
    """SQLite has no statistics here, so this steers it from the indexes that would walk an owner's whole history."""
    query = _by_sweep(listed(caller, Kind.JOB, wanted.model_copy(update={"status": None})), wanted)
    if wanted.sweep and wanted.all:  # the index has a sweep's Jobs in order only under their owner
        query = query.filter_by(owner_id=select(SweepRow.owner_id).filter_by(id=wanted.sweep).scalar_subquery())
    if wanted.active:
        live = matching(select(WorkloadRow.id).where(_UNSETTLED), owner_id=whose(caller, wanted))
        query = query.where(col(WorkloadRow.id).in_(_by_sweep(live, wanted).correlate(None)))
    if wanted.gate:
        query = query.filter_by(status=Status.QUEUED, gate=wanted.gate)
    if wanted.status and wanted.status.ended and (wanted.sweep or wanted.in_sweep is False):
        return query.where(cast(WorkloadRow.status, String) == wanted.status.value)  # no index serves a cast
    return matching(query, status=wanted.status)


def _by_sweep(query: SelectOfScalar[Found], wanted: JobFilter) -> SelectOfScalar[Found]:
    query, separate = matching(query, sweep=wanted.sweep), col(WorkloadRow.sweep).is_(None)
    return query if wanted.in_sweep is None else query.where(~separate if wanted.in_sweep else separate)


def unsettled(tx: Transaction, caller: Caller, wanted: Unsettled) -> Page[Workload]:
    """Never a provisional attempt: the quota service would queue it without the check."""
    query = matching(select(WorkloadRow).where(_UNSETTLED, ~DORMANT), owner_id=wanted.owner_id, provisional=False)
    return page(tx, query if wanted.only_waiting_too else query.where(~_ONLY_WAITS), wanted, views.workload)


def by_ids(tx: Transaction, caller: Caller, wanted: Ids) -> Page[Workload]:
    rows = tx.exec(select(WorkloadRow).where(col(WorkloadRow.id).in_(wanted.ids)).filter_by(provisional=False))
    return Page(items=[views.workload(row) for row in rows])


def claiming_ids(tx: Transaction) -> list[str]:
    return list(tx.exec(select(WorkloadRow.id).where(LIVE).filter_by(gate=None)))


def unsealed_ids(tx: Transaction) -> list[str]:
    return list(tx.exec(select(WorkloadRow.id).where(_UNSETTLED, WorkloadRow.sealed < WorkloadRow.spooled)))


def ids_to_reconcile(tx: Transaction) -> list[str]:
    busy = (col(WorkloadRow.status) != Status.QUEUED) | col(WorkloadRow.provisional) | _LEFTOVERS
    return list(tx.exec(select(WorkloadRow.id).where(_UNSETTLED, busy)))


def ran(tx: Transaction, workload_id: str, attempt: int) -> bool:
    row = find(tx, workload_id)
    if row and row.attempt == attempt:
        return row.started_at is not None
    return bool(row and row.runs and any(run.attempt == attempt and run.started_at for run in row.runs.root))
