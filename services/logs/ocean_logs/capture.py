"""Copies each Job's output from its source, once, whatever the number of viewers."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple

from ocean_logs import records
from ocean_logs.store.folder import Store
from ocean_logs.store.layout import Key
from ocean_logs.store.writer import Writer
from ocean_logs.tables import PartRow, Stage
from ocean_shared.contracts.logs import READ_OUTPUT, SpoolQuery
from ocean_shared.keyed import Signals
from ocean_shared.problems import Refusal
from ocean_shared.service import Service

logger = logging.getLogger(__name__)
Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


@dataclass
class _Job:
    """The parts that share one cap."""

    ranks: int
    sealed: dict[Key, int]
    writers: dict[Key, Writer] = field(default_factory=dict)


class Capture:
    def __init__(self, service: Service, store: Store, grown: Signals) -> None:
        self._service = service
        self._store = store
        self._grown = grown

    async def step(self, job_id: str) -> None:
        """One attempt at a time, so that an offset into the whole never moves. Sealing it wakes the next."""
        log, parts = await self._service.db.read(records.find, job_id)
        if log and log.stage is Stage.DELETING:
            await asyncio.to_thread(self._store.delete, job_id)
            await self._service.db.write(records.mark_deleted, job_id)
        elif log and (unsealed := [part for part in parts if not part.sealed]):
            job = _Job(log.ranks, {part.key: part.size for part in parts if part.sealed})
            ranks = [part for part in unsealed if part.attempt == unsealed[0].attempt]
            with self._service.bus.telemetry.span("capture output", log.trace):
                await asyncio.gather(*(self._keep_copying(job, part) for part in ranks))

    async def _keep_copying(self, job: _Job, part: PartRow) -> None:
        """Each rank tries again by itself, so that one on a silent node does not interrupt the others."""
        delay = 0.0
        writer: Writer | None = None
        try:
            while True:
                try:
                    if delay:
                        log, _ = await self._service.db.read(records.find, part.id, part.rank)
                        if not log or log.stage.deleted:
                            return None
                    writer = writer or await self._on_disk(part, self._store.writer, part, job.ranks)
                    job.writers = job.writers | {part.key: writer}  # a new one, as other ranks' threads read it
                    return await self._copy(job, part, writer)
                except Exception as error:
                    expected = isinstance(error, Refusal | OSError)
                    logger.warning("%s will be tried again: %s", part.id, error, exc_info=not expected)
                    writer = writer if isinstance(error, Refusal) else None
                delay = min(delay * 2 or 0.1, 5)
                await asyncio.sleep(delay)
        finally:
            self._store.release(part)

    async def _copy(self, job: _Job, part: PartRow, writer: Writer) -> None:
        # What is on disk gives the offset, so after any crash the copy goes on with no gap and no repeat.
        offset = max(writer.size, part.dropped_to)
        if not writer.synced:  # the lease was in doubt just after its last append
            await self._on_disk(part, self._secure, job, part, writer)
        while True:
            query = SpoolQuery(id=part.id, attempt=part.attempt, rank=part.rank, offset=offset)
            output = await self._service.bus.ask(READ_OUTPUT, query)
            offset = max(offset, output.kept_from)
            if output.data or output.final:
                now = int(time.time())
                await self._on_disk(part, writer.append, offset, output.data, output.stamps, now, output.final)
                offset += len(output.data)
                # Viewers need not wait for the disk: what a crash loses now is read from the source again.
                self._grown.send(part.id)
                await self._on_disk(part, self._secure, job, part, writer)
            if output.final:
                return await self._service.db.write(records.seal, part, offset, writer.pending.line, not output.lost)

    async def _on_disk(self, part: PartRow, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        def guarded() -> Result:
            with self._store.sole_use(part):
                self._service.db.require_lease()
                return work(*arguments)

        return await asyncio.to_thread(guarded)

    def _secure(self, job: _Job, part: PartRow, writer: Writer) -> None:
        writer.sync()
        self._store.trim(part.id, part.attempt, job.sealed, job.writers)
