"""The audit log keeps an entry once, and not for ever."""

from datetime import timedelta

from ocean_auth import audit_log
from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditEntry, AuditFilter
from ocean_shared.contracts.messages import SERVICE, Person


async def keep(db, id, age=timedelta()):
    about = {"object_id": "", "object_name": "", "owner": None, "detail": ""}
    entry = AuditEntry(id=id, at=now() - age, actor=Person(id="usr-1", name="Admin"), action="names.hidden", **about)
    await db.write(audit_log.keep, entry)


async def kept(db):
    return [entry.id for entry in (await db.read(audit_log.list_entries, SERVICE, AuditFilter())).items]


async def test_late_and_repeated_events_make_one_entry_each_in_order(db):
    for id in ("act-2", "act-1", "act-2"):
        await keep(db, id)

    assert await kept(db) == ["act-2", "act-1"]


async def test_entries_go_when_too_old_or_too_many(db):
    await keep(db, "act-1", audit_log.KEPT_FOR + timedelta(days=1))
    for id in ("act-2", "act-3", "act-4"):
        await keep(db, id)

    await db.write(audit_log.prune)
    assert await kept(db) == ["act-4", "act-3", "act-2"]
    await db.write(audit_log.prune, 2)
    assert await kept(db) == ["act-4", "act-3"]
