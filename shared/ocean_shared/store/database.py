"""Runs plain functions in transactions, off the event loop."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlmodel import Session

from ocean_shared.clock import now
from ocean_shared.contracts.messages import Caller, State, Topic
from ocean_shared.ids import new_id
from ocean_shared.problems import unavailable
from ocean_shared.sealing import Sealer
from ocean_shared.store.columns import LEASE, OUTBOX
from ocean_shared.store.migrate import upgrade
from ocean_shared.telemetry import current_trace

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
_EPOCH = sa.select(LEASE.c.epoch)
_INTO_OUTBOX = OUTBOX.insert()


class Transaction(Session):
    def __init__(self, engine: sa.Engine, sealer: Sealer, epoch: int = 0, service: str = "") -> None:
        super().__init__(engine, expire_on_commit=False)
        self.sealer = sealer
        self.epoch = epoch
        self.service = service
        self.events: list[dict[str, Any]] = []
        self.touched: set[str] = set()

    def emit(
        self, topic: Topic[State], verb: str, state: State, by: Caller | None = None, trace: str | None = None
    ) -> None:
        """The event leaves if, and only if, this transaction commits."""
        event = topic.event(id=new_id("evt"), at=now(), actor=by.person if by and by.id else None, object=state)
        payload = event.model_dump_json().encode()
        self.events.append(
            {"id": event.id, "subject": topic.subject(verb), "event": payload, "trace": trace or current_trace()}
        )

    def touch(self, key: str) -> None:
        """Once this commits, tells the service's own listeners that `key` needs a look."""
        self.touched.add(key)

    def require_lease(self) -> None:
        """For deciding transactions: only the copy of a service that started last may decide."""
        if self.connection().scalar(_EPOCH) != self.epoch:
            raise unavailable("A newer copy of this service has taken over. Try again.")


class Database:
    """Writes go one after another, so a transaction's checks still hold when it commits. Reads go beside them."""

    def __init__(self, file: Path, migrations: Path, secret_key: str | None = None) -> None:
        self._file = file
        self._sealer = Sealer(file.parent, secret_key)
        self._migrations = migrations
        self._writing = _engine(file, "BEGIN IMMEDIATE")
        self._reading = _engine(file, "BEGIN")
        self._writer = ThreadPoolExecutor(1, f"{file.stem}-write")
        self._readers = ThreadPoolExecutor(2, f"{file.stem}-read")
        self._epoch = 0
        self.on_event: Callable[[dict[str, Any]], object] | None = None
        self.before_commit: list[Callable[[Transaction], object]] = []
        self.listeners: list[Callable[[str], object]] = []

    def open(self) -> None:
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._writing.begin() as connection:
            upgrade(connection, self._migrations)
            self._epoch = (connection.scalar(_EPOCH) or 0) + 1
            connection.execute(LEASE.delete())
            connection.execute(LEASE.insert().values(epoch=self._epoch))

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self._reading.dispose()
        self._writing.dispose()

    async def read(
        self,
        query: Callable[Concatenate[Transaction, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        def run() -> Result:
            with Transaction(self._reading, self._sealer) as tx:
                return query(tx, *args, **kwargs)

        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    async def write(
        self,
        change: Callable[Concatenate[Transaction, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        loop = asyncio.get_running_loop()

        def run() -> Result:
            with Transaction(self._writing, self._sealer, self._epoch, self._file.stem) as tx:
                result = change(tx, *args, **kwargs)
                for follow_up in self.before_commit:
                    follow_up(tx)
                if tx.events:
                    tx.connection().execute(_INTO_OUTBOX, tx.events)
                tx.commit()
            # From this thread, because the caller may have been cancelled meanwhile. In a context of
            # its own, because what a listener starts is no part of the caller's trace.
            loop.call_soon_threadsafe(self._announce, tx.events, tx.touched, context=contextvars.Context())
            return result

        return await loop.run_in_executor(self._writer, contextvars.copy_context().run, run)

    def _announce(self, events: list[dict[str, Any]], touched: set[str]) -> None:
        if self.on_event:
            for event in events:
                self.on_event(event)
        for key in touched:
            for listener in self.listeners:
                listener(key)


def _engine(file: Path, begin: str) -> sa.Engine:
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(file)), hide_parameters=True)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # the driver's own BEGIN comes too late, and not at all for DDL
        # SQLite's own knows only ASCII.
        connection.create_function("lower", 1, lambda text: text and text.casefold(), deterministic=True)
        for pragma in ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @sa.event.listens_for(engine, "begin")
    def start(connection: sa.Connection) -> None:
        connection.connection.cursor().execute(begin)

    return engine
