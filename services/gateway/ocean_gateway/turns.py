"""Gives users fair turns at the services, so that one's flood of requests does not keep the others waiting."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol, TypeVar

from ocean_shared.contracts.messages import Bulk, Rpc
from ocean_shared.problems import too_many

AT_ONCE = 16
MAX_WAITING = 256
FREE_REQUESTS = 50
BUSY_SECONDS = 0.5
RECENT_SECONDS = 10
REST_PER_WORK = 3
"""A request leaves work behind it, such as the handling of its events."""
LONGEST_TURN = 0.5
"""A request that takes longer mostly waits for something, such as a Job's end."""

Result = TypeVar("Result")


@cache
def takes_a_turn(rpc: Rpc[Any, Any]) -> bool:
    """Not what waits for news, or carries a piece of a transfer."""
    return not (rpc.poll or issubclass(rpc.body, Bulk) or issubclass(rpc.answer, Bulk))


class Clock(Protocol):
    def time(self) -> float: ...
    def call_later(self, delay: float, callback: Callable[[], object], /) -> asyncio.Handle: ...


@dataclass(slots=True)
class _Share:
    """One user's requests."""

    turns: int = 0
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)
    load: float = 0
    """Seconds with a turn, less those without, up to `at`."""
    at: float = 0
    asked: int = 0
    """Since the load was last nothing."""

    @property
    def floods(self) -> bool:
        return self.load > BUSY_SECONDS and self.asked > FREE_REQUESTS

    def advance(self, now: float) -> None:
        self.load = min(self.load + (now - self.at if self.turns else self.at - now), 2 * BUSY_SECONDS)
        self.at = now
        if self.load < 0:
            self.load = self.asked = 0


class FairTurns:
    """A user who floods has one turn at a time with a rest after it, but only while a user who does not is asking."""

    def __init__(self, clock: Clock | None = None) -> None:
        self._clock = clock
        self._shares: dict[str, _Share] = {}
        self._quiet: _Share | None = None
        self._quiet_until = 0.0

    async def take(self, user_id: str, work: Callable[[], Awaitable[Result]]) -> Result:
        clock = self._clock or asyncio.get_running_loop()
        share = self._shares.get(user_id) or self._shares.setdefault(user_id, _Share())
        self._note(share, clock.time())
        if share.waiting or not self._has_room(share):
            await self._wait(share)
        else:
            share.turns += 1

        def end() -> None:
            lapse.cancel()
            share.advance(clock.time())
            self._pass_on(share)

        began, lapse = clock.time(), clock.call_later(LONGEST_TURN, end)
        try:
            return await work()
        finally:
            if not lapse.cancelled():
                took = clock.time() - began
                if not self._is_paced(share):
                    end()
                elif took * (1 + REST_PER_WORK) < LONGEST_TURN:
                    lapse.cancel()
                    clock.call_later(took * REST_PER_WORK, end)

    def _note(self, share: _Share, now: float) -> None:
        share.advance(now)
        share.asked += 1
        if not share.floods:
            self._quiet, self._quiet_until = share, now + RECENT_SECONDS
        elif self._quiet is share:
            self._quiet_until = 0

    def _is_paced(self, share: _Share) -> bool:
        return share.floods and share is not self._quiet and share.at < self._quiet_until

    def _has_room(self, share: _Share) -> bool:
        return share.turns < (1 if self._is_paced(share) else AT_ONCE)

    async def _wait(self, share: _Share) -> None:
        if len(share.waiting) >= MAX_WAITING:
            detail = f"You have {MAX_WAITING} requests waiting. Send fewer at once, or submit many Jobs as one sweep."
            raise too_many("too_many_requests", detail, 1)
        share.waiting.append(turn := asyncio.get_running_loop().create_future())
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._pass_on(share)
            raise

    def _pass_on(self, share: _Share) -> None:
        share.turns -= 1
        while share.waiting and self._has_room(share):
            if not (turn := share.waiting.popleft()).cancelled():
                share.turns += 1
                turn.set_result(None)
