"""Runs plain functions in transactions, off the event loop."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from ocean_shared.problems import is_outage, unavailable
from ocean_shared.sealing import Sealer
from ocean_shared.settings import ServiceSettings
from ocean_shared.store import backend
from ocean_shared.store.columns import LEASE
from ocean_shared.store.memory import Memory
from ocean_shared.store.migrate import upgrade
from ocean_shared.store.transaction import Keys, Transaction

log = logging.getLogger(__name__)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
# Locked, so that a newer copy's epoch comes wholly before or after a transaction.
_EPOCH = sa.select(LEASE.c.epoch).with_for_update()
_OUTAGE = "Ocean's database is not answering, or its disk is full. Try again in a moment."
_TAKEN_OVER = "A newer copy of this service has taken over. Try again."


class Database:
    """Writes go one after another, so a transaction's checks still hold when it commits. Reads go beside them.

    Only the copy of a service that opened it last can write.
    """

    def __init__(self, service: str, settings: ServiceSettings, migrations: Path) -> None:
        self.service = service
        self.folder = settings.data / service
        self.migrations = migrations
        self.backend = backend.choose(service, settings)
        self._sealer = Sealer(self.folder, settings.secret_key, settings.old_secret_keys.split(","))
        self._writer = ThreadPoolExecutor(1, f"{service}-write")
        self._readers = ThreadPoolExecutor(2, f"{service}-read")
        self._memory = Memory(*{self.backend.reading, self.backend.writing})
        self._epoch = 0
        self._trouble = ""
        self.shut = ""
        """Why every transaction is refused."""
        self.on_event: Callable[[dict[str, Any]], object] | None = None
        self.before_commit: list[Callable[[Transaction], object]] = []
        self.listeners: list[Callable[[str], object]] = []

    def open(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.telling_outages():
            self.backend.prepare()
            with self.backend.writing.begin() as connection:
                upgrade(connection, self.migrations)
                self._epoch = (connection.scalar(_EPOCH) or 0) + 1
                connection.execute(LEASE.delete())
                connection.execute(LEASE.insert().values(epoch=self._epoch))
        self._memory.end_write()
        self.backend.keep_lease(self._epoch)

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self.backend.close()

    def require_lease(self) -> None:
        """Before acting outside the database, where the epoch guards nothing."""
        if self.shut or not self.backend.has_lease():
            raise unavailable(self.shut or (_TAKEN_OVER if self.backend.lost else _OUTAGE))

    async def read(
        self,
        query: Callable[Concatenate[Transaction, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        def run() -> Result:
            with self.telling_outages(), self._begin(self.backend.reading) as tx:
                return query(tx, *args, **kwargs)

        self.require_lease()
        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    async def recall(self, query: Callable[[Transaction, *Keys], Result], *keys: *Keys) -> Result:
        """As `Transaction.recall`. What is remembered costs neither a thread nor a transaction."""
        self.require_lease()
        if answer := self._memory.find((query, *keys)):
            return answer.value  # type: ignore[no-any-return]
        return await self.read(lambda tx: tx.recall(query, *keys))

    async def write(
        self,
        change: Callable[Concatenate[Transaction, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        loop = asyncio.get_running_loop()

        def run() -> Result:
            self.require_lease()
            try:
                with self.telling_outages(), self._begin(self.backend.writing) as tx:
                    if tx.connection().scalar(_EPOCH) != self._epoch:
                        raise unavailable(_TAKEN_OVER)
                    result = change(tx, *args, **kwargs)
                    for follow_up in self.before_commit:
                        follow_up(tx)
                    tx.finish()
            except Exception as error:
                if not is_outage(error):  # or its commit may yet go through, until the next write has the lock
                    self._memory.end_write()
                raise
            self._memory.end_write()
            # From this thread, because the caller may have been cancelled meanwhile. In a context of
            # its own, because what a listener starts is no part of the caller's trace.
            loop.call_soon_threadsafe(self._announce, tx.events, tx.touched, context=contextvars.Context())
            return result

        self.require_lease()  # also here, as the writer may be stuck on a server that hangs
        return await loop.run_in_executor(self._writer, contextvars.copy_context().run, run)

    def _begin(self, engine: sa.Engine) -> Transaction:
        return Transaction(engine, self._sealer, self.service, self._memory)

    def _announce(self, events: list[dict[str, Any]], touched: set[str]) -> None:
        if self.on_event:
            for event in events:
                self.on_event(event)
        for key in touched:
            for listener in self.listeners:
                listener(key)

    @contextmanager
    def telling_outages(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self.backend.is_outage(cause := getattr(error, "orig", None) or error):
                raise
            if self._trouble != (trouble := str(cause).partition("\n")[0]):
                self._trouble = trouble
                log.error("The %s service cannot use its database: %s", self.service, trouble)
            raise unavailable(_OUTAGE) from None
