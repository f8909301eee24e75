"""Lets a request answer only once its effect is whole, so that the caller's next step does not trip on it."""

import asyncio
from contextlib import suppress

from ocean_shared.keyed import Signals
from ocean_shared.store.database import Database
from ocean_workloads.tables import WorkloadRow

SECONDS = 15


class Patience:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._changed = Signals()
        db.listeners.append(self._changed.send)

    async def until_ended(self, workload_id: str) -> WorkloadRow:
        """Or as it is when the time is up."""
        with self._changed.watch(workload_id) as changed, suppress(TimeoutError):
            async with asyncio.timeout(SECONDS):
                while not (await self._load(workload_id)).status.ended:
                    await changed.wait()
                    changed.clear()
        return await self._load(workload_id)

    async def _load(self, workload_id: str) -> WorkloadRow:
        return await self._db.read(lambda tx: tx.get_one(WorkloadRow, workload_id))
