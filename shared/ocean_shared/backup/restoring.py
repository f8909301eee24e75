"""Puts a service's part of a backup in the place of what it has.

Each service replaces its rows in a transaction that stays open until all have, so a failure changes nothing.
"""

import asyncio
import logging
import os
import queue
import re
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import sqlalchemy as sa

from ocean_shared.backup import copying
from ocean_shared.backup.turns import Turns, is_done, needing_room
from ocean_shared.contracts.backup import Progress, RestoredPiece, Stage, Step
from ocean_shared.contracts.messages import Caller, Nothing, Ref
from ocean_shared.problems import Refusal, invalid
from ocean_shared.store import sqlite
from ocean_shared.store.backend import file_in
from ocean_shared.store.database import Database
from ocean_shared.store.migrate import NewerDatabase, upgrade
from ocean_shared.store.transaction import Transaction

log = logging.getLogger(__name__)
_PATH = re.compile(r"[a-z-]+\.sqlite|output/[\w-]{1,64}/[0-9][\w.-]{0,99}", re.ASCII)
_SHUT = "Ocean is being restored from a backup. Try again in a moment."


class _Withdrawn(Exception):
    pass


class Restoring:
    def __init__(self, db: Database, turns: Turns, retire: Callable[[], None]) -> None:
        self.checks: list[Callable[[Transaction, Transaction, Caller], object]] = []
        """Each gets the backup's database, which it may change, and the present one."""
        self.placings: list[Callable[[Transaction, Path], object]] = []
        """Each gets the restored database just before its commit, and the folder of the backup's files."""
        self._turns = turns
        self._db, self._retire = db, retire
        self._file = file_in(self._turns.folder, db.service)
        self._stages: dict[Stage, asyncio.Future[None]] = {}
        self._verdict: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._writing: asyncio.Future[None] | None = None

    async def begin(self, caller: Caller, ref: Ref) -> Nothing:
        await self._turns.begin(ref.id, self._tidy)
        self._stages, self._verdict, self._writing = {}, queue.SimpleQueue(), None
        return Nothing()

    async def take(self, caller: Caller, piece: RestoredPiece) -> Nothing:
        self._turns.go_on(piece.id)
        if not _PATH.fullmatch(piece.path):
            raise damaged()
        await asyncio.to_thread(self._store, piece)
        return Nothing()

    async def step(self, caller: Caller, step: Step) -> Progress:
        """Asked again and again until it is done."""
        self._turns.go_on(step.id)
        if step.stage not in self._stages:
            work = {Stage.CHECK: self._check, Stage.PREPARE: self._prepare, Stage.COMMIT: self._commit}[step.stage]
            self._stages[step.stage] = asyncio.ensure_future(work(caller))
        return Progress(done=await is_done(self._stages[step.stage]))

    def _store(self, piece: RestoredPiece) -> None:
        path = self._turns.folder / piece.path
        with needing_room():
            path.parent.mkdir(parents=True, exist_ok=True)
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                file.seek(piece.offset)
                file.write(piece.data)
                file.flush()
                os.fsync(file.fileno())

    async def _check(self, caller: Caller) -> None:
        def check(present: Transaction) -> None:
            with ExitStack() as stack:
                stack.callback((engine := sqlite.engine(self._file)).dispose)
                try:
                    with engine.begin() as staged:
                        whole = staged.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
                        if not whole or not staged.exec_driver_sql("SELECT * FROM alembic_version").first():
                            raise damaged()
                        upgrade(staged, self._db.migrations)
                except NewerDatabase:
                    raise newer() from None
                except sa.exc.DBAPIError:
                    raise damaged() from None
                tx = stack.enter_context(Transaction(engine, present.sealer, self._db.service))
                for each in self.checks:
                    each(tx, present, caller)
                tx.finish()

        await self._db.read(check)

    async def _prepare(self, caller: Caller) -> None:
        loop, prepared, verdict = asyncio.get_running_loop(), asyncio.Future[None](), self._verdict

        def replace(tx: Transaction) -> None:
            self._db.shut = _SHUT
            with ExitStack() as stack:
                stack.callback((engine := sqlite.engine(self._file)).dispose)
                try:
                    copying.replace_rows(stack.enter_context(engine.connect()), tx.connection())
                except sa.exc.IntegrityError:
                    raise damaged() from None
            loop.call_soon_threadsafe(prepared.set_result, None)
            if not verdict.get():
                raise _Withdrawn
            for place in self.placings:
                place(tx, self._turns.folder)

        self._writing = asyncio.ensure_future(self._db.write(replace))
        await next(asyncio.as_completed([prepared, self._writing]))

    async def _commit(self, caller: Caller) -> None:
        assert self._writing
        self._verdict.put(True)
        await self._writing
        log.warning("The %s service has been restored from a backup by %s.", self._db.service, caller.id)

    async def _tidy(self) -> None:
        self._verdict.put(False)
        await asyncio.gather(*self._stages.values(), *filter(None, [self._writing]), return_exceptions=True)
        if Stage.COMMIT in self._stages:
            asyncio.get_running_loop().call_later(0.1, self._retire)  # once the gateway has had its answer
        else:
            self._db.shut = ""


def damaged() -> Refusal:
    return invalid("bad_backup", "This is not a whole backup of Ocean. Nothing was changed. Give another file.")


def newer() -> Refusal:
    return invalid("newer_backup", "A newer Ocean made this backup. Nothing was changed. Upgrade Ocean first.")
