"""What a service is made of: a database, a bus connection, handlers and background work."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from ocean_shared.backup.restoring import Restoring
from ocean_shared.backup.taking import Taking
from ocean_shared.backup.turns import Turns
from ocean_shared.bus import Bus, Query, Verbs
from ocean_shared.contracts import backup
from ocean_shared.contracts.bus import REPLAY
from ocean_shared.contracts.messages import (
    PING,
    Answer,
    Body,
    Caller,
    Checksum,
    Event,
    Nothing,
    Page,
    Pong,
    Rpc,
    State,
    Topic,
)
from ocean_shared.keyed import Workers, end_tasks
from ocean_shared.problems import Refusal, unavailable
from ocean_shared.resync import RESYNC_SECONDS
from ocean_shared.settings import ServiceSettings
from ocean_shared.store import outbox
from ocean_shared.store.batches import Batches
from ocean_shared.store.database import Database
from ocean_shared.store.lease import Lease
from ocean_shared.store.transaction import Transaction

log = logging.getLogger(__name__)
Change = Callable[[Transaction], object]


class Service:
    def __init__(self, name: str, settings: ServiceSettings, migrations: Path) -> None:
        self.name = name
        self.db = Database(name, settings, migrations)
        self.folder = self.db.folder
        self.retired = asyncio.Event()
        """This copy can do no more, and whoever runs it should build another."""
        self.lease = Lease(self.db, self.retired.set)
        self.bus = Bus(name, settings)
        self._parts: list[Callable[[], AbstractAsyncContextManager[object]]] = []
        self.batches = Batches(self.db)
        self._loops: list[Callable[[], Awaitable[None]]] = [partial(outbox.relay, self.db, self.bus)]
        self._workers: list[Workers] = []
        self._behind: set[object] = set()
        self.answers(PING[name], self._ping)
        self.answers(REPLAY[name], self.bus.replay)
        self._turns = Turns(self.folder / "in-passing")
        self.backups, self.restores = Taking(self.db, self._turns), Restoring(self.db, self._turns, self.retired.set)
        self._serve_backups()
        if settings.database_url:
            self.runs(self.lease.watch)

    def reads(self, rpc: Rpc[Body, Answer], handler: Callable[[Transaction, Caller, Body], Answer]) -> None:
        self.answers(rpc, lambda caller, body: self.db.read(handler, caller, body))

    def writes(self, rpc: Rpc[Body, Answer], handler: Callable[[Transaction, Caller, Body], Answer]) -> None:
        self.answers(rpc, lambda caller, body: self.db.write(handler, caller, body))

    def answers(self, rpc: Rpc[Body, Answer], handler: Callable[[Caller, Body], Awaitable[Answer]]) -> None:
        self.bus.answer(rpc, handler)

    def consumes(
        self,
        topic: Topic[State],
        handler: Callable[[Transaction, State], object],
        table: type | None = None,
        only: Callable[[State], bool] = lambda _: True,
        but: Verbs = (),
    ) -> None:
        """`table` is where the handler gets a row by the object's id. What is not among `only` costs no commit."""

        async def handle(state: State) -> None:
            if only(state):
                await self.batches.write(lambda tx: handler(tx, state), (table, vars(state)["id"]) if table else None)

        self.bus.consume(topic, handle, but)

    def consumes_events(
        self, topic: Topic[State], read: Callable[[str, Event[State]], Change | None], but: Verbs = ()
    ) -> None:
        """For a consumer that cares what happened, by the verb. An event that calls for no change costs no commit."""

        async def handle(verb: str, event: Event[State]) -> None:
            if change := read(verb, event):
                await self.batches.write(change)

        self.bus.consume_events(topic, handle, but)

    def holds(self, part: Callable[[], AbstractAsyncContextManager[object]]) -> None:
        """Entered once the database is open and before any message is taken."""
        self._parts.append(part)

    def runs(self, loop: Callable[[], Awaitable[None]]) -> None:
        """Started again whenever it fails."""
        self._loops.append(loop)

    def workers(self, step: Callable[[str], Awaitable[None]]) -> Workers:
        self._workers.append(Workers(step))
        return self._workers[-1]

    def resyncs(self, catch_up: Callable[[], Awaitable[None]]) -> None:
        """Asks for the truth at start and now and then, so that lost events only delay. Ready after the first."""

        async def again_and_again() -> None:
            while True:
                await catch_up()
                self._behind.discard(catch_up)
                await asyncio.sleep(RESYNC_SECONDS)

        self._behind.add(catch_up)
        self.runs(again_and_again)

    def mirrors(
        self,
        rpc: Rpc[Query, Page[State]],
        query: Query,
        follow_all: Callable[[Transaction, list[State]], object],
        checksum: Rpc[Nothing, Checksum] | None = None,
    ) -> None:
        """A resync that takes in another service's list, a page at a time, unless its `checksum` is what it was."""
        taken_at: Checksum | None = None

        async def catch_up() -> None:
            nonlocal taken_at
            latest = None
            with suppress(Refusal):
                latest = await self.bus.ask(checksum, Nothing()) if checksum else None
            if latest and latest == taken_at:
                return
            async for page in self.bus.ask_pages(rpc, query):
                if page:
                    await self.db.write(follow_all, page)
            taken_at = latest

        self.resyncs(catch_up)

    def prunes(self, seconds: float, *changes: Change) -> None:
        """At start, and then this often."""

        async def again_and_again() -> None:
            while True:
                for change in changes:
                    await self.db.write(change)
                await asyncio.sleep(seconds)

        self.runs(again_and_again)

    def require_ready(self) -> None:
        if self._behind:
            raise unavailable(f"Ocean's {self.name} service is starting. Try again in a moment.")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(asyncio.to_thread, self.db.close)
            await self.lease.take()
            await asyncio.to_thread(self.db.open)
            # It outlasts the bus, which waits a moment for the answers to requests that it has taken.
            stack.push_async_callback(end_tasks, [asyncio.create_task(self.batches.run())])
            stack.push_async_callback(self._end_workers)  # a part may wake some, and then fail
            for part in self._parts:
                await stack.enter_async_context(part())
            stack.push_async_callback(self.bus.close)
            await self.bus.open()
            tasks = [asyncio.create_task(self._keep_running(loop)) for loop in self._loops]
            try:
                yield
            finally:
                await end_tasks(tasks)
                await self._end_workers()
                await self._turns.close()

    async def _end_workers(self) -> None:
        for workers in self._workers:
            await workers.close()

    def _serve_backups(self) -> None:
        self.answers(backup.BEGIN_BACKUP[self.name], self.backups.begin)
        self.answers(backup.RELEASE_BACKUP[self.name], self.backups.release)
        self.answers(backup.READ_BACKUP[self.name], self.backups.read)
        self.answers(backup.KEEP_TURN[self.name], self._turns.keep)
        self.answers(backup.BEGIN_RESTORE[self.name], self.restores.begin)
        self.answers(backup.SEND_RESTORE[self.name], self.restores.take)
        self.answers(backup.STEP_RESTORE[self.name], self.restores.step)
        self.answers(backup.END_TURN[self.name], self._turns.end)

    async def _ping(self, caller: Caller, body: Nothing) -> Pong:
        self.db.require_lease()
        self.require_ready()
        return Pong(connected_seconds=time.monotonic() - self.bus.connected_at)

    async def _keep_running(self, loop: Callable[[], Awaitable[None]]) -> None:
        delay = 0.02
        while True:
            try:
                return await loop()
            except Refusal as refused:
                log.log(logging.WARNING if delay >= 2 else logging.DEBUG, "%s waits: %s", self.name, refused)
            except Exception:
                log.exception("%s goes on after a failure", self.name)
            await asyncio.sleep(delay)
            delay = min(delay * 1.2, 2)
