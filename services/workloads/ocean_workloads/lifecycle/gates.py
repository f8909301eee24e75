"""What keeps a queued Job from the quota service's queue."""

from sqlmodel import select

from ocean_shared.contracts.workloads import Gate
from ocean_shared.store.transaction import Transaction
from ocean_workloads.tables import AwaitRow, WorkloadRow

_REASONS = {
    None: "Waiting for its turn.",
    Gate.HELD: "Held until it is released: `ocean job release`.",
    Gate.DEPENDENCY: "Waiting for the work that it comes after to succeed.",
    Gate.SWEEP: "Waiting for its turn in its sweep.",
    Gate.FENCE: (
        "Its last attempt may still be writing to its Volume, so it waits until that node is back or removed. "
        "To run it now: `ocean job release`."
    ),
}


def gate_of(tx: Transaction, row: WorkloadRow) -> Gate | None:
    """A sweep's Job goes back to its sweep, which alone knows whether there is room under its cap."""
    if row.held:
        return Gate.HELD
    if row.fenced:
        return Gate.FENCE
    if row.sweep:
        return Gate.SWEEP
    return Gate.DEPENDENCY if row.after and awaits_any(tx, row.id) else None


def awaits_any(tx: Transaction, waiter: str) -> bool:
    return tx.exec(select(AwaitRow.awaited).filter_by(waiter=waiter)).first() is not None


def reason(gate: Gate | None) -> str:
    return _REASONS[gate]
