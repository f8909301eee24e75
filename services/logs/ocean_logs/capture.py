"""Copies each Job's output from its source, once, whatever the number of viewers."""

import asyncio

from ocean_logs import records
from ocean_logs.files import Files
from ocean_logs.tables import LogRow, Stage
from ocean_shared.contracts import workloads
from ocean_shared.keyed import Signals
from ocean_shared.quantities import format_size
from ocean_shared.service import Service


class Capture:
    def __init__(self, service: Service, files: Files, grown: Signals, max_size: int) -> None:
        self._service = service
        self._files = files
        self._grown = grown
        self._max_size = max_size

    async def step(self, job_id: str) -> None:
        log = await self._service.db.read(records.find, job_id)
        if log and log.stage is Stage.CAPTURING:
            with self._service.bus.telemetry.span("capture output", log.trace):
                await self._copy(log)
        elif log and log.stage is Stage.DELETING:
            await asyncio.to_thread(self._files.delete, log)
            await self._service.db.write(records.mark_deleted, job_id)

    async def _copy(self, log: LogRow) -> None:
        # The file's length is the offset, so after any crash the copy goes on with no gap and no repeat.
        offset = log.dropped_to or min(self._files.size(log), self._max_size)
        while True:
            query = workloads.OutputQuery(id=log.id, attempt=log.attempt, rank=log.rank, offset=offset)
            output = await self._service.bus.ask(workloads.READ_OUTPUT, query)
            if kept := self._within_limit(log, offset, output.data):
                await asyncio.to_thread(self._files.append, log, kept)
                self._grown.send(log.id)
            offset += len(output.data)
            if offset > self._max_size:
                await self._service.db.write(records.note_dropped, log.id, offset)
            if output.final:
                size = self._files.size(log)
                await self._service.db.write(records.seal, log.id, size, not output.lost and size <= self._max_size)
                return

    def _within_limit(self, log: LogRow, offset: int, data: bytes) -> bytes:
        """Past the limit output is still read, so that it does not fill the node's disk, but only a mark is kept."""
        if offset + len(data) <= self._max_size:
            return data
        if self._files.size(log) > self._max_size:
            return b""
        mark = f"\n[Ocean keeps {format_size(self._max_size)} of a Job's output. Write more than that to a Volume.]\n"
        return data[: self._max_size - offset] + mark.encode()
