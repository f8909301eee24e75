"""Answers that stay open."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager

from fastapi import WebSocket
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from ocean_gateway.callers import RECHECK_SECONDS, Asker
from ocean_shared.problems import Refusal, too_many

OUTAGE_SECONDS = 60
MAX_STREAMS_PER_USER = 256
MAX_FRAME_BYTES = 32 << 20
_CLOSE_CODES = {401: 4401, 403: 4401, 404: 4404, 409: 4409, 422: 4422, 429: 4429}
_TRY_AGAIN_LATER = 1013
_open: Counter[str] = Counter()


def require_room(user_id: str) -> None:
    if _open[user_id] >= MAX_STREAMS_PER_USER:
        raise too_many("too_many_streams", f"You have {MAX_STREAMS_PER_USER} streams open. Close some.", 5)


@contextmanager
def counted(user_id: str) -> Iterator[None]:
    _open[user_id] += 1
    try:
        yield
    finally:
        _open[user_id] -= 1


async def first_of(*work: Coroutine[None, None, object]) -> None:
    """Until one of them ends or fails."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def while_allowed(check: Callable[[], Awaitable[object]]) -> None:
    """For a session in an Instance, which a short restart of the auth service must not end."""
    vouched = time.monotonic()
    while True:
        await asyncio.sleep(RECHECK_SECONDS)
        try:
            await check()
            vouched = time.monotonic()
        except Refusal as refused:
            if refused.problem.status < 500 or time.monotonic() - vouched > OUTAGE_SECONDS:
                raise


async def close(socket: WebSocket, refused: Refusal) -> None:
    await socket.close(_CLOSE_CODES.get(refused.problem.status, _TRY_AGAIN_LATER), refused.problem.code)


class Stream(StreamingResponse):
    def __init__(
        self, ask: Asker, chunks: AsyncIterator[bytes], media_type: str, headers: Mapping[str, str], status: int = 200
    ) -> None:
        self._user_id = ask.caller.id
        require_room(self._user_id)
        super().__init__(chunks, status, headers={**headers, "X-Accel-Buffering": "no"}, media_type=media_type)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            with counted(self._user_id):
                await super().__call__(scope, receive, send)
        except Refusal:
            # Too late for a status. Leaving the answer unfinished makes the server drop the connection,
            # so that the client cannot take a part for the whole.
            return
        finally:
            if isinstance(self.body_iterator, AsyncGenerator):
                await self.body_iterator.aclose()  # left to the collector, it would keep what it holds for a while
