"""Tells of what a user did, for the audit log. One act is one event, however many objects it moves."""

from ocean_shared.clock import now
from ocean_shared.contracts.audit import ACTS, AuditAction, AuditEntry
from ocean_shared.contracts.messages import Caller, Person
from ocean_shared.ids import new_id
from ocean_shared.store.transaction import Transaction


def record(
    tx: Transaction,
    by: Caller,
    action: AuditAction,
    object_id: str = "",
    object_name: str = "",
    owner: Person | None = None,
    detail: str = "",
) -> None:
    """What Ocean does by itself has no actor, and is no act."""
    if not by.id:
        return
    entry = AuditEntry(
        id=new_id("act"),
        at=now(),
        actor=by.person,
        action=action,
        object_id=object_id,
        object_name=object_name,
        owner=owner,
        detail=detail,
    )
    tx.emit(ACTS[tx.service], "done", entry, by)
