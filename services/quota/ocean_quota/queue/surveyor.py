"""Surveys the queue when someone asks, once for all who do, and never so often that it slows the service."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from ocean_quota.changes import announce_cluster
from ocean_quota.queue import survey
from ocean_quota.queue.survey import Survey
from ocean_quota.settings import Settings
from ocean_shared.contracts.messages import Paging
from ocean_shared.contracts.sweeps import SYNC_BACKLOGS, Backlog
from ocean_shared.problems import Refusal, unavailable
from ocean_shared.service import Service

log = logging.getLogger(__name__)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

FRESH_SECONDS = 10
_REST_PER_WORK = 9  # so that surveys take a tenth of a core at most
_SHORT_REST_SECONDS = 0.5  # an asker waits it out; during a longer one, the last survey has to do
_PATIENCE_SECONDS = 2
LONG_QUEUE = 200
RECENT_SECONDS = 2


class Surveyor:
    def __init__(self, service: Service, settings: Settings) -> None:
        self._service = service
        self._settings = settings
        self._latest: Survey | None = None
        self._changes = 0
        self._changes_seen = 0
        self._stale_at = 0.0
        self._rested_at = 0.0
        self._work = 0.0
        self._gave_outdated = False
        self._asked = asyncio.Event()
        self._made = asyncio.Condition()
        service.db.listeners.append(self.outdate)

    def outdate(self, cause: object) -> None:
        self._changes += 1

    async def current(self) -> Survey:
        self._service.require_ready()
        changes = self._changes
        if not self._latest or self._rested_at - time.monotonic() <= _SHORT_REST_SECONDS:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS), self._made:
                    while self._changes_seen < changes or self._stale_at <= time.monotonic():
                        self._asked.set()
                        await self._made.wait()
        if not self._latest:
            raise unavailable("Ocean is working out the queue. Try again in a moment.")
        return self._latest

    async def recent(self) -> Survey:
        """Of a long queue the last survey will do for a moment, or each list would wait behind others' submissions."""
        age = time.monotonic() - (self._stale_at - FRESH_SECONDS)
        if not self._latest or len(self._latest.entries) < LONG_QUEUE or age > RECENT_SECONDS:
            return await self.current()
        if self._changes_seen < self._changes:
            self._gave_outdated = True
            self._asked.set()
        return self._latest

    async def run(self) -> None:
        while await self._asked.wait():
            await asyncio.sleep(self._rested_at - time.monotonic())
            await self._survey()
            async with self._made:
                self._asked.clear()
                self._made.notify_all()
            if self._gave_outdated:  # so that open pages ask again
                self._gave_outdated = False
                await self._service.db.write(announce_cluster)

    async def _survey(self) -> None:
        changes, self._work = self._changes, 0
        backlogs = await self.backlogs()
        reading = await self._service.db.read(lambda tx: self._timed(survey.read, tx, self._settings, backlogs))
        self._latest = await asyncio.to_thread(self._timed, survey.make, reading)
        self._changes_seen = changes
        self._stale_at = time.monotonic() + FRESH_SECONDS
        self._rested_at = time.monotonic() + self._work * _REST_PER_WORK

    async def backlogs(self) -> list[Backlog]:
        try:
            return [each async for page in self._service.bus.ask_pages(SYNC_BACKLOGS, Paging()) for each in page]
        except Refusal as refused:
            log.debug("the queue is surveyed without sweeps' backlogs: %s", refused)
            return []

    def _timed(self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        began = time.thread_time()
        try:
            return work(*args, **kwargs)
        finally:
            self._work += time.thread_time() - began
