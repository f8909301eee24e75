"""An admin gives a user what is nobody's: a removed person's Volume, or storage that the database does not know."""

import asyncio

from sqlmodel import delete, select

from ocean_shared.contracts import auth, volumes
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import User, UserStatus
from ocean_shared.contracts.messages import About, Caller, Ref
from ocean_shared.contracts.volumes import HandOver, Volume, VolumeStatus
from ocean_shared.problems import Refusal, conflict, invalid, not_found
from ocean_shared.quantities import GIB
from ocean_shared.service import Service
from ocean_shared.store.queries import count
from ocean_shared.store.transaction import Transaction
from ocean_workloads import owners
from ocean_workloads.keeper import files
from ocean_workloads.keeper.tasks import AskKeeper
from ocean_workloads.lifecycle.queries import LIVE
from ocean_workloads.runtimes.port import COVERED
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes import access, claims, handlers, orphans, room
from ocean_workloads.volumes.tables import ReaderRow, VolumeRow


class HandingOver:
    def __init__(self, service: Service, ask_keeper: AskKeeper, list_stored: claims.ListStored) -> None:
        self._db, self._bus = service.db, service.bus
        self._ask_keeper = ask_keeper
        self._list_stored = list_stored
        self._one_at_a_time = asyncio.Lock()  # or a second request could empty the new owner's home
        service.answers(volumes.HAND_OVER_VOLUME, self.hand_over)

    async def hand_over(self, caller: Caller, wanted: About[HandOver]) -> Volume:
        heir = await self._bus.ask(auth.SYNC_USER, Ref(id=wanted.body.user))
        if heir.status is not UserStatus.ACTIVE:
            raise invalid("wrong_status", "Only an active user can be given a Volume. Choose another user.", "user")
        async with self._one_at_a_time:
            row = await self._db.read(lambda tx: tx.get(VolumeRow, wanted.id))
            if row and not row.removed:
                return await self._pass_on(caller, row, heir, wanted.body.name or row.name)
            return await self._adopt(caller, wanted.id, heir, wanted.body.name or wanted.id)

    async def _pass_on(self, caller: Caller, row: VolumeRow, heir: User, name: str) -> Volume:
        # The event of a removal may still be on its way.
        await self._db.write(owners.follow, await self._bus.ask(auth.SYNC_USER, Ref(id=row.owner_id)))
        await self._db.read(_orphan_for, caller, row.id, heir, name)  # nothing is erased for a refusal
        for folder in COVERED:
            try:
                # Removing the folder itself would take its cover off in the readers' workloads.
                await self._ask_keeper(row.id, files.delete, path=folder, keep_folder=True)
            except Refusal as refused:
                if refused.problem.code != "no_such_file":
                    raise
        return await self._db.write(_pass_on, caller, row.id, heir, name)

    async def _adopt(self, caller: Caller, volume_id: str, heir: User, name: str) -> Volume:
        if not (stored := (await claims.stored_by_id(self._list_stored)).get(volume_id)):
            raise not_found("Volume")
        size = claims.size_of(stored)
        if size is None:
            size = ((await self._ask_keeper(volume_id, files.measure))["used_bytes"] // GIB + 1) * GIB
        return await self._db.write(_adopt, caller, volume_id, heir, name, size)


def _orphan_for(tx: Transaction, caller: Caller, volume_id: str, heir: User, name: str) -> VolumeRow:
    row = handlers.load(tx, caller, volume_id)
    if row.group_id:
        raise conflict("group_volume", "A group's Volume stays the group's. Add the user to that group instead.")
    if not orphans.is_orphan(tx, row):
        detail = f"This Volume is still {row.owner_name}'s. Only a removed person's can be handed over."
        raise conflict("volume_has_owner", detail)
    if count(tx, select(WorkloadRow.id).filter_by(owner_id=row.owner_id).where(LIVE, access.mounts(row.id))):
        raise conflict("volume_in_use", "Its last owner's workloads are still stopping. Try again in a moment.")
    room.require_for_heir(tx, heir, name, row.size)
    return row


def _pass_on(tx: Transaction, caller: Caller, volume_id: str, heir: User, name: str) -> Volume:
    row = _orphan_for(tx, caller, volume_id, heir, name)
    orphans.delete_instances(tx, caller, row)
    tx.exec(delete(ReaderRow).filter_by(volume_id=row.id, user_id=heir.id))
    return _give(tx, caller, row, heir, name, "updated", f"{row.owner_name}/{row.name}")


def _adopt(tx: Transaction, caller: Caller, volume_id: str, heir: User, name: str, size: int) -> Volume:
    room.require_for_heir(tx, heir, name, size)
    erased = tx.get(VolumeRow, volume_id)  # its storage may have come back from a backup
    if erased and not erased.removed:
        detail = f"This Volume is still {erased.owner_name}'s. Only a removed person's can be handed over."
        raise conflict("volume_has_owner", detail)
    row = erased or VolumeRow(id=volume_id, owner_id=heir.id, owner_name=heir.name, name=name, size=size)
    row.size, row.group_id, row.node, row.status = size, None, None, VolumeStatus.PENDING
    row.deleted = row.removed = False
    tx.add(row)
    return _give(tx, caller, row, heir, name, "created", volume_id)


def _give(tx: Transaction, caller: Caller, row: VolumeRow, heir: User, name: str, verb: str, was: str) -> Volume:
    row.owner_id, row.owner_name, row.name, row.changed = heir.id, heir.name, name, True
    return handlers.changed(tx, caller, row, verb, AuditAction.VOLUME_HANDED_OVER, f"{was} → {heir.name}")
