"""Follows Jobs, and moves each one's log from waiting to sealed."""

from sqlmodel import col, select

from ocean_logs.tables import LogRow, Stage
from ocean_shared.contracts.logs import LOG, Log
from ocean_shared.contracts.messages import Caller, Ids, Page, Person
from ocean_shared.contracts.workloads import Kind, Status, Workload
from ocean_shared.store.database import Transaction
from ocean_shared.telemetry import current_trace


def find(tx: Transaction, job_id: str) -> LogRow | None:
    return tx.get(LogRow, (job_id, 0))


def follow(tx: Transaction, job: Workload) -> None:
    log = find(tx, job.id)
    if job.kind is not Kind.JOB or (log and log.job_version >= job.version):
        return
    if not log:
        log = LogRow(id=job.id, attempt=0, job_version=0, owner_id=job.owner.id, owner_name=job.owner.name, trace=None)
        tx.add(log)
    log.job_version, log.attempt = job.version, job.attempt
    if job.deleted and log.stage is not Stage.DELETED:
        log.stage = Stage.DELETING
        tx.touch(log.id)
    elif log.stage is Stage.WAITING and job.status.ended and not job.admitted_at:
        log.stage = Stage.SEALED  # there is nothing to capture, and no pod that waits to hear of it
        tx.touch(log.id)
    elif log.stage is Stage.WAITING and (job.status is Status.RUNNING or job.status.ended):
        log.stage, log.trace = Stage.CAPTURING, current_trace()
        tx.touch(log.id)


def follow_all(tx: Transaction, jobs: list[Workload]) -> None:
    for job in jobs:
        follow(tx, job)


def ids_at(tx: Transaction, *stages: Stage) -> list[str]:
    return list(tx.exec(select(LogRow.id).where(col(LogRow.stage).in_(stages))))


def seal(tx: Transaction, job_id: str, size: int, complete: bool) -> None:
    log = find(tx, job_id)
    if log and log.stage is Stage.CAPTURING:
        log.stage, log.size, log.complete = Stage.SEALED, size, complete
        tx.emit(LOG, "sealed", _view(log))
        tx.touch(log.id)


def note_dropped(tx: Transaction, job_id: str, offset: int) -> None:
    tx.get_one(LogRow, (job_id, 0)).dropped_to = offset


def mark_deleted(tx: Transaction, job_id: str) -> None:
    tx.get_one(LogRow, (job_id, 0)).stage = Stage.DELETED


def sealed(tx: Transaction, caller: Caller, wanted: Ids) -> Page[Log]:
    logs = tx.exec(select(LogRow).where(col(LogRow.id).in_(wanted.ids), LogRow.stage == Stage.SEALED))
    return Page(items=[_view(log) for log in logs])


def _view(log: LogRow) -> Log:
    return Log(**dict(log), owner=Person(id=log.owner_id, name=log.owner_name))
