"""How full each Volume is. Counting walks every file, so it is done only after what may have changed some."""

import asyncio
from collections import Counter
from contextlib import suppress
from datetime import timedelta

from sqlmodel import col, select

from ocean_shared.clock import now
from ocean_shared.contracts.files import VolumeUsage
from ocean_shared.contracts.volumes import VolumeStatus
from ocean_shared.problems import Refusal, refusal
from ocean_shared.quantities import about_size, format_size
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction
from ocean_workloads.keeper import files
from ocean_workloads.keeper.tasks import AskKeeper
from ocean_workloads.lifecycle.queries import LIVE
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes import access, views
from ocean_workloads.volumes.tables import VolumeRow

_QUIET_SECONDS = 2


class Fullness:
    def __init__(self, service: Service, ask_keeper: AskKeeper, seconds: float) -> None:
        self._db = service.db
        self._ask_keeper = ask_keeper
        self._seconds = seconds
        self._written: Counter[str] = Counter()
        """Through Ocean, since each was last measured."""
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._measuring: dict[str, asyncio.Task[VolumeUsage]] = {}
        self._workers = service.workers(self._try_measuring)
        service.runs(self._keep_current)

    async def measure(self, volume_id: str) -> VolumeUsage:
        """Those who ask meanwhile get the same walk's result."""
        if volume_id not in self._measuring:
            self._measuring[volume_id] = asyncio.create_task(self._measure(volume_id))
        return await asyncio.shield(self._measuring[volume_id])

    def note_code(self, volume_id: str, written: int) -> None:
        """With no walk after it, which every submission would else cause."""
        self._written[volume_id] += written

    def note_change(self, volume_id: str, written: int = 0) -> None:
        self._written[volume_id] += written
        if timer := self._timers.get(volume_id):
            timer.cancel()
        self._timers[volume_id] = asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._workers.wake, volume_id)

    async def require_room(self, row: VolumeRow, more: int) -> None:
        """Many kinds of storage enforce no size, so what comes through Ocean is held to it here."""
        if (row.used_bytes or 0) + self._written[row.id] + more <= row.size or not more:
            return
        if (used := (await self.measure(row.id)).used_bytes) + more > row.size:
            left = about_size(max(row.size - used, 0))
            detail = (
                f'The Volume "{row.name}" has {left} left of its {format_size(row.size)}, '
                f"and this needs {about_size(more)}. Delete some files, or make it larger: `ocean volume grow`."
            )
            raise refusal(409, "volume_full", detail)

    async def _measure(self, volume_id: str) -> VolumeUsage:
        try:
            written = self._written[volume_id]
            usage = VolumeUsage(**await self._ask_keeper(volume_id, files.measure), measured_at=now())
            await self._db.write(_record, volume_id, usage)
            self._written -= Counter({volume_id: written})
            return usage
        finally:
            del self._measuring[volume_id]

    async def _try_measuring(self, volume_id: str) -> None:
        self._timers.pop(volume_id, None)
        if await self._db.read(lambda tx: not tx.get_one(VolumeRow, volume_id).deleted):
            with suppress(Refusal):  # the figure keeps its date
                await self.measure(volume_id)

    async def _keep_current(self) -> None:
        while True:
            await asyncio.sleep(min(self._seconds, 60))
            for volume_id in await self._db.read(_due, self._seconds):
                await self._try_measuring(volume_id)


def _due(tx: Transaction, seconds: float) -> list[str]:
    old = col(VolumeRow.changed) & (col(VolumeRow.measured_at) < now() - timedelta(seconds=seconds))
    never = col(VolumeRow.measured_at).is_(None) & (col(VolumeRow.status) == VolumeStatus.BOUND)
    return list(tx.exec(select(VolumeRow.id).filter_by(deleted=False).where(old | never)))


def _record(tx: Transaction, volume_id: str, usage: VolumeUsage) -> None:
    row = tx.get_one(VolumeRow, volume_id)
    news, row.used_bytes, row.measured_at = row.used_bytes != usage.used_bytes, usage.used_bytes, usage.measured_at
    row.changed = tx.exec(select(WorkloadRow.id).where(LIVE, access.mounts(volume_id)).limit(1)).first() is not None
    if news and not row.deleted:
        views.announce(tx, row, "updated")
