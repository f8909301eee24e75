"""The only place where a workload's status moves. Each move is checked against the row as it now is."""

from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.logs import Log
from ocean_shared.contracts.messages import Caller, Person
from ocean_shared.contracts.quota import Admission
from ocean_shared.contracts.workloads import INSTANCE, JOB, Kind, Status
from ocean_shared.store import acts, receipts
from ocean_shared.store.database import Transaction
from ocean_workloads.lifecycle import rules, views
from ocean_workloads.runtimes.port import Cause, Ended, Observation, Running, Starting, Unplaceable
from ocean_workloads.tables import WorkloadRow

MAX_UNPLACED = 20


def announce(tx: Transaction, row: WorkloadRow, verb: str, by: Caller | None = None) -> None:
    row.version += 1
    if not row.provisional:
        tx.emit(JOB if row.kind is Kind.JOB else INSTANCE, verb, views.workload(row), by, row.trace)
    if row.status is not Status.QUEUED or verb == "requeued":
        tx.touch(row.id)


def record(tx: Transaction, row: WorkloadRow, verb: str, by: Caller, detail: str = "") -> None:
    owner = Person(id=row.owner_id, name=row.owner_name)
    acts.record(tx, by, AuditAction(f"{row.kind}.{verb}"), row.id, row.name, owner, detail)


def admit(tx: Transaction, admission: Admission) -> None:
    """A grant that comes after a cancel is dropped: the cancel's own event frees the hold."""
    row = tx.get(WorkloadRow, admission.id)
    if not row or row.attempt != admission.attempt or row.status is not Status.QUEUED:
        return
    if admission.version <= row.admission_version:
        return
    confirm(tx, row.id, row.attempt)
    row.admission_version = admission.version
    if not (placement := admission.placement):
        explain(tx, row, admission.reason)
        return
    row.sqlmodel_update({**dict(placement), "admitted_at": now()})
    _move(tx, row, Status.STARTING, f"Starting on {row.node}.", "admitted")


def admit_all(tx: Transaction, admissions: list[Admission]) -> None:
    for admission in admissions:
        admit(tx, admission)


def confirm(tx: Transaction, workload_id: str, attempt: int) -> None:
    row = tx.get_one(WorkloadRow, workload_id)
    if row.provisional and row.attempt == attempt:
        row.provisional = False
        owner = Caller(id=row.owner_id, name=row.owner_name)
        announce(tx, row, "submitted", owner)
        record(tx, row, "created" if attempt == 1 else "started", owner, row.type)


def withdraw(tx: Transaction, workload_id: str, attempt: int, reason: str) -> bool:
    """Undoes a provisional attempt. False if it was confirmed meanwhile, and goes on."""
    row = tx.get_one(WorkloadRow, workload_id)
    if row.provisional and row.attempt == attempt:
        row.provisional, row.deleted, row.ended_at = False, attempt == 1, now()
        if row.deleted:
            receipts.void(tx, row.id)
        _move(tx, row, Status.STOPPED, f"It did not start. {reason}", "refused")
    return row.status.ended


def restart(tx: Transaction, row: WorkloadRow) -> None:
    row.provisional, row.settled = True, False
    _next_attempt(tx, row, "Waiting for its turn.")


def stop(tx: Transaction, row: WorkloadRow, reason: str, by: Caller | None = None) -> bool:
    """False if it has ended, or was told to before."""
    if row.status.ended or row.stop_reason:
        return False
    row.stop_reason, row.provisional = reason, False
    if row.status is Status.QUEUED:
        _end(tx, row, rules.STOPPED_AS[row.kind], reason, by)
    else:
        row.reason = f"Stopping. {reason}"
        announce(tx, row, "stopping", by)
    return True


def delete(tx: Transaction, row: WorkloadRow, by: Caller) -> None:
    stop(tx, row, "Deleted.", by)
    row.deleted, row.settled = True, False
    announce(tx, row, "deleted", by)
    record(tx, row, "deleted", by)


def explain(tx: Transaction, row: WorkloadRow, reason: str) -> None:
    if reason != row.reason and not row.stop_reason and not row.status.ended:
        row.reason = reason
        announce(tx, row, "updated")


def observe(tx: Transaction, row: WorkloadRow, seen: Observation | None) -> None:
    """What the runtime says of the current attempt, which is starting or running."""
    match seen:
        case Starting(reason) if row.status is Status.STARTING:
            explain(tx, row, reason)
        case Running(ssh_host) if row.status is Status.STARTING:
            row.ssh_host = ssh_host
            _start(tx, row)
        case Unplaceable(reason) if not row.stop_reason and row.status is Status.STARTING:
            if row.kind is Kind.JOB and row.attempt >= MAX_UNPLACED:
                _end(tx, row, Status.FAILED, f"No node took it in {MAX_UNPLACED} tries. {reason} Tell an admin.")
            else:
                _next_attempt(tx, row, f"Back in the queue, in its old place. {reason}")
        case Ended():
            _finish(tx, row, seen)
        case None | Unplaceable():
            _finish(tx, row, Ended(Cause.REMOVED))


def seal(tx: Transaction, log: Log) -> None:
    row = tx.get(WorkloadRow, log.id)
    if row and row.attempt == log.attempt and not row.log_sealed:
        row.log_sealed = True
        tx.touch(row.id)


def seal_all(tx: Transaction, logs: list[Log]) -> None:
    for log in logs:
        seal(tx, log)


def _start(tx: Transaction, row: WorkloadRow) -> None:
    row.started_at = now()
    _move(tx, row, Status.RUNNING, row.reason if row.stop_reason else f"Running on {row.node}.", "started")


def _finish(tx: Transaction, row: WorkloadRow, ended: Ended) -> None:
    ran = row.kind is Kind.JOB and ended.cause in (Cause.EXITED, Cause.OUT_OF_MEMORY)
    if ran and row.status is Status.STARTING:  # too quick to have been seen running
        _start(tx, row)
    row.exit_code = ended.exit_code if row.kind is Kind.JOB else None
    if row.stop_reason:
        _end(tx, row, rules.STOPPED_AS[row.kind], row.stop_reason)
    else:
        _end(tx, row, *rules.outcome(row.kind, ended, row.demand, row.image, row.node))


def _end(tx: Transaction, row: WorkloadRow, status: Status, reason: str, by: Caller | None = None) -> None:
    row.ended_at = now()
    if not row.admitted_at:  # it has no output, and this attempt left nothing in the runtime
        row.log_sealed, row.settled = True, row.cleared == row.attempt - 1
    _move(tx, row, status, reason, "ended", by)


def _next_attempt(tx: Transaction, row: WorkloadRow, reason: str) -> None:
    row.attempt += 1
    row.launched = row.simulated = False
    row.node = row.gpu_product = row.gpu_model = row.stop_reason = row.exit_code = None
    row.admitted_at = row.started_at = row.ended_at = None
    _move(tx, row, Status.QUEUED, reason, "submitted" if row.provisional else "requeued")


def _move(tx: Transaction, row: WorkloadRow, status: Status, reason: str, verb: str, by: Caller | None = None) -> None:
    if status not in rules.MOVES[row.kind].get(row.status, ()):
        raise ValueError(f"{row.id} cannot go from {row.status} to {status}")
    row.status, row.reason = status, reason
    announce(tx, row, verb, by)
