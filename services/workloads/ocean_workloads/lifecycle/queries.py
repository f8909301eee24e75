"""Finds workloads, starting from what the caller may see."""

from typing import Any, TypeVar

from sqlalchemy import bindparam
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.contracts.messages import Access, Caller, Ids, Page, Versions
from ocean_shared.contracts.sweeps import SweepFilter, SweepStatus
from ocean_shared.contracts.volumes import OwnedFilter
from ocean_shared.contracts.workloads import Gate, JobFilter, Kind, Status, Unsettled, Workload, WorkloadFilter
from ocean_shared.problems import not_found
from ocean_shared.store.queries import containing, matching, page, unindexed, versions
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import views
from ocean_workloads.tables import ENDED, SweepRow, WorkloadRow
from ocean_workloads.volumes.tables import VolumeRow

Owned = TypeVar("Owned", VolumeRow, WorkloadRow, SweepRow)
_UNSETTLED = col(WorkloadRow.settled).is_(False)
_UNENDED = [status for status in Status if not status.ended]
_OVER = [status for status in Status if status.ended]
LIVE = _UNSETTLED & col(WorkloadRow.status).in_(_UNENDED)
_LEFTOVERS = col(WorkloadRow.cleared) < col(WorkloadRow.attempt) - 1
_ONLY_WAITS = (
    (col(WorkloadRow.status) == Status.QUEUED) & (col(WorkloadRow.attempt) == 1) & col(WorkloadRow.gate).is_(None)
)
DORMANT = (
    (col(WorkloadRow.status) == Status.QUEUED) & col(WorkloadRow.gate).is_not_distinct_from(Gate.SWEEP) & ~_LEFTOVERS
)
"""In a sweep's backlog, with nothing in the runtime: no other service has anything to do for it."""
_STARTING = select(WorkloadRow.attempt).filter_by(id=bindparam("id"), status=Status.STARTING)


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


def listed_instances(caller: Caller, wanted: WorkloadFilter) -> SelectOfScalar[WorkloadRow]:
    return _listed(matching(owned(whose(caller, wanted), Kind.INSTANCE), status=wanted.status), wanted)


def listed_jobs(caller: Caller, wanted: JobFilter) -> SelectOfScalar[WorkloadRow]:
    """SQLite has no statistics here, so each list shows it only the columns of the index that is narrowest for it."""
    owner_id = whose(caller, wanted)
    owner = select(SweepRow.owner_id).filter_by(id=wanted.sweep).scalar_subquery() if wanted.sweep else None
    status = wanted.status or (wanted.gate and Status.QUEUED)
    facts: dict[str, Any] = {"kind": Kind.JOB, "owner_id": owner_id or owner, "status": status, "sweep": wanted.sweep}
    facts = {name: value for name, value in facts.items() if value is not None}
    if wanted.in_sweep is False and not wanted.sweep:
        facts["sweep"] = None
    query = _listed(matching(select(WorkloadRow), deleted=False, gate=wanted.gate), wanted)
    if wanted.gate:
        query = query.where(unindexed(WorkloadRow.status) == Status.QUEUED)
    if wanted.in_sweep is not None:
        query = query.where(unindexed(WorkloadRow.sweep).is_not(None) == wanted.in_sweep)

    if wanted.active or (status is Status.QUEUED and owner_id and not wanted.sweep):
        theirs = {name: facts[name] for name in ("owner_id", "sweep") if name in facts and "owner_id" in facts}
        live = select(WorkloadRow.id).where(_UNSETTLED).filter_by(**theirs).correlate(None)
        query, shown = query.where(col(WorkloadRow.id).in_(live)), []
    elif wanted.sweep or (owner_id and not status):
        shown = ["sweep", "kind", "owner_id"]
    elif status and status.ended and owner_id:
        query, shown = query.where(ENDED), ["owner_id", "kind", "status"]
    else:
        shown = ["kind", "status"] if status else []
    for name, value in facts.items():
        column = getattr(WorkloadRow, name)
        query = query.where((column if name in shown else unindexed(column)) == value)
    return query


def listed_sweeps(caller: Caller, wanted: SweepFilter) -> SelectOfScalar[SweepRow]:
    """Most have ended, so only those that have not are found by their status."""
    owner_id, query = whose(caller, wanted), matching(select(SweepRow), name=wanted.name, deleted=False)
    statuses = [each for each in SweepStatus if wanted.status in (None, each)]
    statuses = [each for each in statuses if wanted.active in (None, each is not SweepStatus.ENDED)]
    if SweepStatus.ENDED in statuses:
        query = matching(query, owner_id=owner_id).where(unindexed(SweepRow.status).in_(statuses))
    else:
        going = matching(select(SweepRow.id).where(col(SweepRow.status).in_(statuses)), owner_id=owner_id)
        query = query.where(col(SweepRow.id).in_(going.correlate(None)))
    return searched(query, SweepRow, wanted)


def _listed(query: SelectOfScalar[WorkloadRow], wanted: WorkloadFilter) -> SelectOfScalar[WorkloadRow]:
    query = searched(matching(query, name=wanted.name, provisional=False), WorkloadRow, wanted)
    if wanted.active is None:
        return query
    return query.where(unindexed(WorkloadRow.status).in_(_UNENDED if wanted.active else _OVER))


def unsettled(tx: Transaction, caller: Caller, wanted: Unsettled) -> Page[Workload]:
    """Never a provisional attempt: the quota service would queue it without the check."""
    query = matching(select(WorkloadRow).where(_UNSETTLED, ~DORMANT), owner_id=wanted.owner_id, provisional=False)
    return page(tx, query.where(~_ONLY_WAITS), wanted, views.workload)


def waiting(tx: Transaction, caller: Caller, wanted: Unsettled) -> Versions:
    query = select(WorkloadRow.id, WorkloadRow.version).where(_UNSETTLED, _ONLY_WAITS).filter_by(provisional=False)
    return versions(tx, query.filter_by(owner_id=wanted.owner_id) if wanted.owner_id else query, wanted.after)


def by_ids(tx: Transaction, caller: Caller, wanted: Ids) -> Page[Workload]:
    rows = tx.exec(select(WorkloadRow).where(col(WorkloadRow.id).in_(wanted.ids)).filter_by(provisional=False))
    return Page(items=[views.workload(row) for row in rows])


def behind_on_admission(tx: Transaction, decided: dict[str, int]) -> list[str]:
    claiming = select(WorkloadRow.id, WorkloadRow.admission_version).where(LIVE).filter_by(gate=None)
    return [id for id, version in tx.connection().execute(claiming) if version < decided.get(id, 0)]


def unsealed_ids(tx: Transaction) -> list[str]:
    return list(tx.exec(select(WorkloadRow.id).where(_UNSETTLED, WorkloadRow.sealed < WorkloadRow.spooled)))


def ids_to_reconcile(tx: Transaction) -> list[str]:
    busy = (col(WorkloadRow.status) != Status.QUEUED) | col(WorkloadRow.provisional) | _LEFTOVERS
    return list(tx.exec(select(WorkloadRow.id).where(_UNSETTLED, busy)))


def may_have_run(tx: Transaction, workload_id: str, attempt: int) -> bool:
    row = find(tx, workload_id)
    if row and row.attempt == attempt:
        return row.started_at is not None or row.status is Status.STARTING
    return bool(row and row.runs and any(run.attempt == attempt and run.started_at for run in row.runs.root))


def is_starting(tx: Transaction, workload_id: str, attempt: int) -> bool:
    return tx.connection().scalar(_STARTING, {"id": workload_id}) == attempt
