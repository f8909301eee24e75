"""Keeps every service's acts, and lets admins read them."""

from datetime import timedelta

from sqlmodel import col, delete, select

from ocean_auth.tables import AuditRow
from ocean_shared.clock import now
from ocean_shared.contracts.audit import ENTRY, AuditEntry, AuditFilter
from ocean_shared.contracts.messages import Caller, Page, Person
from ocean_shared.store.queries import containing, matching, page
from ocean_shared.store.transaction import Transaction

KEPT_FOR = timedelta(days=365)
MAX_ENTRIES = 500_000
PRUNE_SECONDS = 3600
_SEARCHED = (
    AuditRow.actor_name,
    AuditRow.action,
    AuditRow.object_id,
    AuditRow.object_name,
    AuditRow.owner_name,
    AuditRow.detail,
)


def keep(tx: Transaction, entry: AuditEntry) -> None:
    if tx.get(AuditRow, entry.id):
        return
    row = AuditRow(
        **entry.model_dump(exclude={"actor", "owner"}),
        actor_id=entry.actor.id,
        actor_name=entry.actor.name,
        owner_id=entry.owner.id if entry.owner else None,
        owner_name=entry.owner.name if entry.owner else None,
    )
    tx.add(row)
    tx.emit(ENTRY, "kept", entry)


def list_entries(tx: Transaction, caller: Caller, wanted: AuditFilter) -> Page[AuditEntry]:
    return page(tx, containing(matching(select(AuditRow), actor_id=wanted.actor), wanted.q, *_SEARCHED), wanted, _view)


def prune(tx: Transaction, most: int = MAX_ENTRIES) -> None:
    tx.exec(delete(AuditRow).where(col(AuditRow.at) < now() - KEPT_FOR))
    if beyond := tx.exec(select(AuditRow.id).order_by(col(AuditRow.id).desc()).offset(most).limit(1)).first():
        tx.exec(delete(AuditRow).where(col(AuditRow.id) <= beyond))


def _view(row: AuditRow) -> AuditEntry:
    owner = Person(id=row.owner_id, name=row.owner_name) if row.owner_id and row.owner_name else None
    return AuditEntry(**dict(row), actor=Person(id=row.actor_id, name=row.actor_name), owner=owner)
