"""One viewer's way through a log: from storage while it is behind, and from the log's relay once it is not."""

import asyncio
import random
import time
from collections.abc import AsyncGenerator

from ocean_gateway.callers import RECHECK_SECONDS, Asker
from ocean_gateway.relays import Relays
from ocean_shared.contracts.logs import READ_LOG, LogChunk, LogQuery, gap_mark
from ocean_shared.problems import not_found

_large_reads = asyncio.Semaphore(8)  # each is in memory several times over on its way


async def read(ask: Asker, query: LogQuery) -> LogChunk:
    async with _large_reads:
        return await ask(READ_LOG, query)


def headers(first: LogChunk, marks: bool) -> dict[str, str]:
    state = "open" if not first.sealed else "incomplete" if first.lost or first.omitted else "complete"
    facts = {"State": state, "Size": first.size, "End": first.end, "Omitted": first.omitted}
    facts["Lost"] = str(first.lost).lower()
    if first.skipped and marks:
        facts["Offset"] = first.offset - first.skipped
    else:
        facts |= {"Offset": first.offset, "Skipped": first.skipped, "Line": first.line}
    return {f"Ocean-Log-{name}": str(value) for name, value in facts.items()}


class Answer:
    def __init__(self, ask: Asker, query: LogQuery, first: LogChunk, marks: bool, relays: Relays | None) -> None:
        """With `relays` it follows."""
        self._ask, self._marks, self._relays = ask, marks, relays
        self._chunk = first
        end = query.end if relays else first.end
        self._query = LogQuery(id=query.id, rank=query.rank, attempt=query.attempt, end=end)
        self._plan_check()

    async def chunks(self) -> AsyncGenerator[bytes]:
        while True:
            chunk = self._chunk
            offset = chunk.offset + len(chunk.data)
            if chunk.skipped and self._marks:
                yield gap_mark(chunk.skipped)
            if chunk.data:
                yield chunk.data
            if offset >= chunk.end:
                if chunk.sealed or not self._relays:
                    return
                with self._relays.join(self._query, chunk.size) as relay:
                    while (data := await relay.take(offset, self._check_at - time.monotonic())) is not None:
                        await self._check()
                        offset += len(data)
                        if data:
                            yield data
            await self._check()
            self._chunk = await read(self._ask, self._query.model_copy(update={"offset": offset}))
            if self._chunk.skipped and not self._marks:
                return

    async def _check(self) -> None:
        if time.monotonic() >= self._check_at:
            await self._ask.check()
            if not self._ask.caller.may_see(self._chunk.owner_id):
                raise not_found("Job")
            self._plan_check()

    def _plan_check(self) -> None:
        # Viewers who came together would otherwise all be checked at once, and wait for each other.
        self._check_at = time.monotonic() + RECHECK_SECONDS * random.uniform(0.75, 1.5)
