"""A Job's output, stored or live."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import nullcontext
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from ocean_gateway.callers import Approved, Asker
from ocean_gateway.streams import RECHECK_SECONDS, Stream
from ocean_shared.contracts.logs import READ_LOG, LogChunk, LogQuery
from ocean_shared.quantities import MAX_SIZE

router = APIRouter(tags=["jobs"])
_BYTES = "application/octet-stream"
_large_reads = asyncio.Semaphore(8)  # each is in memory several times over on its way


@router.get("/jobs/{id}/logs", response_class=StreamingResponse, responses={200: {"content": {_BYTES: {}}}})
async def read_log(
    ask: Approved,
    id: str,
    offset: Annotated[int, Query(ge=0, le=MAX_SIZE)] = 0,
    follow: bool = False,
    download: bool = False,
) -> StreamingResponse:
    """The bytes as written, from `offset`. With `follow` the answer ends when the Job's output does.

    An answer that cannot go on is cut off, never ended cleanly: ask again from the offset that you reached.
    `Ocean-Log-Size` is the size so far. `Ocean-Log-State` is `open`, `complete` or `incomplete`.
    With `download` a browser saves it as a file.
    """
    first = await _read(ask, id, offset, wait=False)
    state = "open" if not first.sealed else "complete" if first.complete else "incomplete"
    headers = {"Ocean-Log-Size": str(first.size), "Ocean-Log-State": state}
    if download:  # the id was found, so it is one of Ocean's own and safe in a header
        headers["Content-Disposition"] = f'attachment; filename="{id}.log"'
    return Stream(ask, _chunks(ask, id, offset, first, follow), _BYTES, headers)


async def _read(ask: Asker, job_id: str, offset: int, wait: bool) -> LogChunk:
    async with nullcontext() if wait else _large_reads:
        return await ask(READ_LOG, LogQuery(id=job_id, offset=offset, wait=wait))


async def _chunks(ask: Asker, job_id: str, offset: int, chunk: LogChunk, follow: bool) -> AsyncIterator[bytes]:
    size_at_first, checked = chunk.size, time.monotonic()
    while True:
        if chunk.data:
            yield chunk.data
        offset += len(chunk.data)
        if (chunk.sealed and offset >= chunk.size) if follow else offset >= size_at_first:
            return
        chunk = await _read(ask, job_id, offset, wait=offset >= chunk.size)
        if time.monotonic() - checked > RECHECK_SECONDS:
            await ask.check()
            checked = time.monotonic()
