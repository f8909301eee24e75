"""Letting a colleague read a Volume. Whoever loses that loses it where it is mounted too."""

from sqlmodel import col

from ocean_shared.contracts import auth
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import About, Caller, Nothing
from ocean_shared.contracts.volumes import SHARERS, NewReader, Reader, Sharers, Volume
from ocean_shared.problems import conflict, forbidden, invalid, not_found
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import revocation
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes import access, handlers, views
from ocean_workloads.volumes.tables import ReaderRow

MAX_READERS = 100


async def share(service: Service, caller: Caller, wanted: About[NewReader]) -> Volume:
    active = auth.UserFilter(email=wanted.body.email, status=auth.UserStatus.ACTIVE)
    users = (await service.bus.ask(auth.SYNC_USERS, active)).items

    def store(tx: Transaction) -> Volume:
        row = handlers.load(tx, caller, wanted.id)
        if row.group_id:
            raise conflict("group_volume", "A group's Volume is for its members. Ask an admin to add your colleague.")
        if row.owner_id != caller.id:
            raise forbidden("owner_only", "Only this Volume's owner can share it.")
        if not users or users[0].id == caller.id:
            raise invalid("unknown_user", "No colleague here has this address. Ask with which they signed up.", "email")
        if tx.get(ReaderRow, (row.id, users[0].id)):
            return views.view(tx, caller, row)
        if len(views.readers_of(tx, row)) >= MAX_READERS:
            raise conflict(
                "too_many_readers", f"A Volume has {MAX_READERS} readers at most. Ask an admin for a dataset."
            )
        tx.add(ReaderRow(volume_id=row.id, user_id=users[0].id, user_name=users[0].name))
        return handlers.changed(tx, caller, row, "updated", AuditAction.VOLUME_SHARED, users[0].name)

    return await service.db.write(store)


def unshare(tx: Transaction, caller: Caller, wanted: Reader) -> Nothing:
    """A reader may also give it up."""
    row = handlers.load(tx, caller, wanted.volume)
    if wanted.user != caller.id:
        handlers.require_owner(caller, row)
    if not (reader := tx.get(ReaderRow, (row.id, wanted.user))):
        raise not_found("reader")
    reason = f'Ended because {row.owner_name} no longer shares the Volume "{row.name}", which it used.'
    revocation.end_all(tx, (col(WorkloadRow.owner_id) == reader.user_id) & access.mounts(row.id), reason)
    tx.delete(reader)
    tx.emit(SHARERS, "affected", Sharers(group_id=None, user_ids=[reader.user_id]), caller)
    handlers.changed(tx, caller, row, "updated", AuditAction.VOLUME_UNSHARED, reader.user_name)
    return Nothing()
