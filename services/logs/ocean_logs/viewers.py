"""Serves stored output. Viewers read files, so that a slow one never slows the Job."""

import asyncio
from contextlib import suppress

from ocean_logs import records
from ocean_logs.files import Files
from ocean_logs.tables import LogRow, Stage
from ocean_shared.contracts import workloads
from ocean_shared.contracts.logs import LogChunk, LogQuery
from ocean_shared.contracts.messages import Caller, Ids
from ocean_shared.keyed import Signals
from ocean_shared.problems import not_found
from ocean_shared.service import Service

WAIT_SECONDS = 2  # the gateway checks the viewer's token between waits
_READ_BYTES = 256 * 1024
_WAITED_BYTES = 16 * 1024  # all who wait are answered at once


class Viewers:
    def __init__(self, service: Service, files: Files, grown: Signals) -> None:
        self._service = service
        self._files = files
        self._grown = grown

    async def read(self, caller: Caller, query: LogQuery) -> LogChunk:
        with self._grown.watch(query.id) as grown:
            chunk = await self._look(caller, query)
            if chunk.data or chunk.sealed or not query.wait:
                return chunk
            with suppress(TimeoutError):
                await asyncio.wait_for(grown.wait(), WAIT_SECONDS)
                return await self._look(caller, query)
            return chunk

    async def _look(self, caller: Caller, query: LogQuery) -> LogChunk:
        # The row is read before the file: what was sealed by then is whole on disk.
        log = await self._service.db.read(records.find, query.id) or await self._learn(query.id)
        if not log or not caller.may_see(log.owner_id) or log.stage in (Stage.DELETING, Stage.DELETED):
            raise not_found("Job")
        data, size = await asyncio.to_thread(
            self._files.read, log, query.offset, _WAITED_BYTES if query.wait else _READ_BYTES
        )
        return LogChunk(data=data, size=size, sealed=log.stage is Stage.SEALED, complete=log.complete)

    async def _learn(self, job_id: str) -> LogRow | None:
        """A viewer can be quicker than the Job's first event."""
        jobs = await self._service.bus.ask(workloads.SYNC_WORKLOADS, Ids(ids=[job_id]))
        await self._service.db.write(records.follow_all, jobs.items)
        return await self._service.db.read(records.find, job_id)
