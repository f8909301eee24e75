"""Follows Jobs, and gives each one's log a part for every attempt and rank that there is to capture."""

from sqlalchemy import bindparam
from sqlmodel import col, delete, func, select

from ocean_logs.tables import LogRow, PartRow, Stage
from ocean_shared.clock import now
from ocean_shared.contracts.logs import LOG, Log
from ocean_shared.contracts.messages import Caller, Ids, Page, Person
from ocean_shared.contracts.workloads import Kind, Status, Workload
from ocean_shared.store.transaction import Transaction

TO_CAPTURE = "capture "
"""Touched, with a Job's id after it, when there are files to write or to delete. The id alone wakes its viewers."""
_WITH_PARTS = (
    select(LogRow, PartRow)
    .outerjoin(PartRow, col(PartRow.id) == LogRow.id)
    .where(col(LogRow.id) == bindparam("id"))
    .order_by(col(PartRow.attempt))
)


def find(tx: Transaction, job_id: str, rank: int | None = None) -> tuple[LogRow | None, list[PartRow]]:
    """A log and its parts, oldest first."""
    rows = tx.exec(_WITH_PARTS, params={"id": job_id}).all()
    return rows[0][0] if rows else None, [part for _, part in rows if part and rank in (None, part.rank)]


def follow(tx: Transaction, job: Workload) -> None:
    if job.kind is not Kind.JOB:
        return
    log = tx.get(LogRow, job.id)
    if not log:
        log = LogRow(id=job.id, owner_id=job.owner.id, owner_name=job.owner.name)
        tx.add(log)
    if log.job_version > job.version or log.stage.deleted:
        return
    stage = log.stage
    log.job_version, log.attempt, log.ranks, log.sweep = job.version, job.attempt, job.demand.ranks, job.sweep
    log.admitted = job.attempt if job.admitted_at else job.attempt - 1  # one that ended in the queue has no output
    log.quiet = bool(job.gate or (job.sweep and job.status in (Status.FAILED, Status.CANCELLED)))
    log.stage = Stage.DELETING if job.deleted else Stage.ENDED if job.status.ended else Stage.OPEN
    # Never earlier than it was: an upgraded log's time counts from the upgrade.
    log.ended_at = max(filter(None, (job.ended_at, log.ended_at)), default=now()) if job.status.ended else None
    if not job.deleted and log.admitted > log.due:
        attempts = range(log.due + 1, log.admitted + 1)
        tx.add_all(PartRow(id=log.id, attempt=attempt, rank=rank) for attempt in attempts for rank in range(log.ranks))
        log.due, log.trace = log.admitted, job.trace
        tx.touch(TO_CAPTURE + log.id)
    if log.stage is not stage:
        tx.touch(log.id)
    if log.stage is Stage.DELETING:
        tx.touch(TO_CAPTURE + log.id)


def follow_all(tx: Transaction, jobs: list[Workload]) -> None:
    for job in jobs:
        follow(tx, job)


def ids_at(tx: Transaction, stage: Stage) -> list[str]:
    return list(tx.exec(select(LogRow.id).where(LogRow.stage == stage)))


def ids_with_work(tx: Transaction) -> set[str]:
    return {*tx.exec(select(PartRow.id).where(col(PartRow.sealed).is_(False))), *ids_at(tx, Stage.DELETING)}


def ended_in_sweep(tx: Transaction, sweep: str, limit: int | None = None) -> list[str]:
    return list(tx.exec(select(LogRow.id).where(LogRow.stage == Stage.ENDED, LogRow.sweep == sweep).limit(limit)))


def one_ended_of_each_sweep(tx: Transaction) -> list[str]:
    of_sweeps = select(func.min(LogRow.id)).where(LogRow.stage == Stage.ENDED, col(LogRow.sweep).is_not(None))
    return list(tx.exec(of_sweeps.group_by(col(LogRow.sweep))))


def seal(tx: Transaction, part: PartRow, size: int, lines: int, complete: bool) -> None:
    log, parts = find(tx, part.id)
    [part] = [each for each in parts if each.key == part.key]
    if not log or part.sealed:
        return
    part.sealed, part.size, part.lines, part.complete = True, size, lines, complete
    part.completes_attempt = all(each.sealed for each in parts if each.attempt <= part.attempt)
    tx.emit(LOG, "sealed", _view(log, part))
    tx.touch(part.id)
    if not all(each.sealed for each in parts):
        tx.touch(TO_CAPTURE + part.id)


def mark_deleted(tx: Transaction, job_id: str) -> None:
    tx.get_one(LogRow, job_id).stage = Stage.DELETED
    tx.connection().execute(delete(PartRow).where(col(PartRow.id) == job_id))


def sealed(tx: Transaction, caller: Caller, wanted: Ids) -> Page[Log]:
    """For each Job, the part that completed its latest wholly sealed attempt."""
    rows = tx.exec(
        select(LogRow, PartRow)
        .where(LogRow.id == PartRow.id, col(LogRow.id).in_(wanted.ids), PartRow.completes_attempt)
        .order_by(col(PartRow.attempt))
    )
    return Page(items=list({log.id: _view(log, part) for log, part in rows}.values()))


def _view(log: LogRow, part: PartRow) -> Log:
    return Log(**dict(part), owner=Person(id=log.owner_id, name=log.owner_name), all_ranks=part.completes_attempt)
