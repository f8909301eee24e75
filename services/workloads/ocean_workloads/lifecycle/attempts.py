"""The only place where a single workload's status moves. Each move is checked against the row as it now is."""

from typing import Any

from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller, Person
from ocean_shared.contracts.quota import Eviction, Placement
from ocean_shared.contracts.workloads import INSTANCE, JOB, Kind, Status
from ocean_shared.store import acts, receipts
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import gates, rules, views
from ocean_workloads.tables import Placements, WorkloadRow

FRESH: dict[str, Any] = {
    **dict.fromkeys(["launched", "lent", "signalled", "settled"], False),
    **dict.fromkeys(["placements", "warning", "stop_reason", "eviction", "failure", "exit_code"]),
    **dict.fromkeys(["admitted_at", "started_at", "ended_at"]),
}
"""What a new attempt begins with."""
NEW_CHANCES = {"own_failures": 0, "machine_failures": 0, "unplaced": 0, "bumped_at": None, "held": False}
"""What one that its owner starts again begins with, too."""


def announce(tx: Transaction, row: WorkloadRow, verb: str, by: Caller | None = None) -> None:
    row.version += 1
    if not row.provisional:
        tx.emit(JOB if row.kind is Kind.JOB else INSTANCE, verb, views.workload(row), by, row.trace)
    if row.cleared < row.attempt - 1 or not _takes_its_course(row):
        tx.touch(row.id)


def _takes_its_course(row: WorkloadRow) -> bool:
    """The reconciler has nothing to do for it until the quota service or the runtime has news."""
    runs_on = (
        row.kind is Kind.JOB and row.status is Status.RUNNING and not (row.stopping or row.time_limit or row.fenced)
    )
    return runs_on or row.status is Status.QUEUED


def record(tx: Transaction, row: WorkloadRow, verb: str, by: Caller, detail: str = "") -> None:
    owner = Person(id=row.owner_id, name=row.owner_name)
    acts.record(tx, by, AuditAction(f"{row.kind}.{verb}"), row.id, row.name, owner, detail)


def moved(tx: Transaction) -> dict[str, WorkloadRow]:
    """The Jobs whose sweep, and whatever waits for them, this transaction has yet to look at."""
    rows: dict[str, WorkloadRow] = tx.info.setdefault("moved", {})
    return rows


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


def admit(tx: Transaction, row: WorkloadRow, placements: list[Placement]) -> None:
    row.placements, row.admitted_at = Placements(placements), now()
    _move(tx, row, Status.STARTING, starting_on(row), "admitted")


def starting_on(row: WorkloadRow) -> str:
    return f"Starting on {', '.join(row.nodes)}."


def start(tx: Transaction, row: WorkloadRow) -> None:
    row.started_at, row.unplaced = now(), 0
    _move(tx, row, Status.RUNNING, row.reason if row.stopping else f"Running on {', '.join(row.nodes)}.", "started")


def explain(tx: Transaction, row: WorkloadRow, reason: str) -> None:
    if reason != row.reason and not row.stopping and not row.status.ended:
        row.reason = reason
        announce(tx, row, "updated")


def regate(tx: Transaction, row: WorkloadRow, by: Caller | None = None) -> None:
    """After a change in what may keep a Job from the queue."""
    if row.status is Status.QUEUED and (gate := gates.gate_of(tx, row)) is not row.gate:
        row.gate, row.reason = gate, gates.reason(gate)
        announce(tx, row, "updated", by)
        moved(tx)[row.id] = row


def stop(tx: Transaction, row: WorkloadRow, reason: str, by: Caller | None = None) -> bool:
    """False if it has ended, or was told to before."""
    if row.status.ended or row.stop_reason:
        return False
    row.stop_reason, row.provisional = reason, False
    if row.status is Status.QUEUED:
        end(tx, row, rules.STOPPED_AS[row.kind], reason, by)
    else:
        wind_down(tx, row, reason, by)
    return True


def evict(tx: Transaction, row: WorkloadRow, eviction: Eviction) -> None:
    if row.status in (Status.STARTING, Status.RUNNING) and not row.stopping:
        row.eviction, row.warning = eviction, None
        wind_down(tx, row, eviction.reason)


def wind_down(tx: Transaction, row: WorkloadRow, reason: str, by: Caller | None = None) -> None:
    row.reason = f"Stopping. {reason}"
    announce(tx, row, "stopping", by)


def delete(tx: Transaction, row: WorkloadRow, by: Caller, with_sweep: bool = False) -> None:
    stop(tx, row, "Deleted.", by)
    row.deleted, row.settled = True, False
    announce(tx, row, "deleted", by)
    if not with_sweep:
        record(tx, row, "deleted", by)


def end(tx: Transaction, row: WorkloadRow, status: Status, reason: str, by: Caller | None = None) -> None:
    row.ended_at, row.gate, row.warning = now(), None, None
    if not row.admitted_at:  # this attempt left nothing in the runtime
        row.settled = row.cleared == row.attempt - 1
    _move(tx, row, status, reason, "ended", by)


def requeue(tx: Transaction, row: WorkloadRow, reason: str, by: Caller | None = None) -> None:
    row.sqlmodel_update({**FRESH, "attempt": row.attempt + 1, "restarts": row.restarts + bool(row.started_at)})
    if row.kind is Kind.JOB:
        row.gate = gates.gate_of(tx, row)
        reason = f"{reason} {gates.reason(row.gate)}".strip() if row.gate else reason
    _move(tx, row, Status.QUEUED, reason, "submitted" if row.provisional else "requeued", by)


def _move(tx: Transaction, row: WorkloadRow, status: Status, reason: str, verb: str, by: Caller | None = None) -> None:
    if status not in rules.MOVES[row.kind].get(row.status, ()):
        raise ValueError(f"{row.id} cannot go from {row.status} to {status}")
    row.status, row.reason = status, reason
    announce(tx, row, verb, by)
    if row.kind is Kind.JOB and status is not Status.RUNNING:
        moved(tx)[row.id] = row
