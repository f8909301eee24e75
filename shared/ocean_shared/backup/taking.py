"""Gives a service's part of a backup, as members of a tar archive: an SQLite file, and the files that it keeps.

Every service holds its writes until all have begun a snapshot, so none knows of something that another has yet to do.
"""

import asyncio
import os
import tarfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from ocean_shared.backup import copying
from ocean_shared.backup.turns import Turns, is_done, needing_room
from ocean_shared.contracts.backup import PIECE_BYTES, BackupPiece, BackupPlan, Progress
from ocean_shared.contracts.messages import Caller, Nothing, Ref
from ocean_shared.problems import unavailable
from ocean_shared.store import sqlite
from ocean_shared.store.backend import file_in
from ocean_shared.store.columns import LEASE
from ocean_shared.store.database import Database
from ocean_shared.store.migrate import upgrade
from ocean_shared.store.transaction import Transaction

HOLD_SECONDS = 8
_READ_BYTES = 128 * 1024


class Taking:
    def __init__(self, db: Database, turns: Turns) -> None:
        self.files: Callable[[], Iterable[Path]] = tuple
        """Beside the database, in the order in which to read them."""
        self.notes: list[Callable[[Transaction, Caller], object]] = []
        """Each is called in the transaction that holds the writes, and so is not in the backup."""
        self._turns = turns
        self._db = db
        self._released = threading.Event()
        self._snapshot: sa.Connection | None = None
        self._work: list[asyncio.Future[bool]] = []
        self._archive: Iterator[bytes] = iter(())

    async def begin(self, caller: Caller, plan: BackupPlan) -> Nothing:
        await self._turns.begin(plan.id, self._tidy)
        loop, held = asyncio.get_running_loop(), asyncio.Future[bool]()
        released = self._released = threading.Event()

        def hold(tx: Transaction) -> bool:
            self._snapshot = self._db.backend.reading.connect()
            self._snapshot.execute(LEASE.select()).all()  # a snapshot begins with its first read
            for note in self.notes:
                note(tx, caller)
            loop.call_soon_threadsafe(held.set_result, True)
            return released.wait(HOLD_SECONDS)

        self._work = [asyncio.ensure_future(self._db.write(hold))]
        self._archive = self._members(plan.output)
        await next(asyncio.as_completed([held, *self._work]))
        return Nothing()

    async def release(self, caller: Caller, ref: Ref) -> Progress:
        """Asked again and again until the snapshot is copied."""
        self._turns.go_on(ref.id)
        self._released.set()
        if not await self._work[0]:
            raise unavailable("Ocean's services were too busy to pause together for a backup. Try again in a moment.")
        if len(self._work) == 1:
            self._work.append(asyncio.ensure_future(asyncio.to_thread(self._copy)))
        return Progress(done=await is_done(self._work[1]))

    async def read(self, caller: Caller, ref: Ref) -> BackupPiece:
        self._turns.go_on(ref.id)
        data = await asyncio.to_thread(self._next_piece)
        return BackupPiece(data=data, done=not data)

    def _copy(self) -> bool:
        assert self._snapshot
        # With a write-ahead log, a disk that fills up after the commit would leave half a file, and no error.
        engine = sqlite.engine(file_in(self._turns.folder, self._db.service), journal="DELETE")
        try:
            with self._db.telling_outages(), needing_room(), closing(self._snapshot), engine.begin() as copy:
                upgrade(copy, self._db.migrations)
                copying.replace_rows(self._snapshot, copy)
        finally:
            engine.dispose()
        return True

    def _members(self, with_files: bool) -> Iterator[bytes]:
        database = file_in(self._turns.folder, self._db.service)
        yield from _member(f"{self._db.service}/{database.name}", database)
        for file in self.files() if with_files else ():
            with suppress(FileNotFoundError):
                yield from _member(str(file.relative_to(self._db.folder.parent)), file)

    def _next_piece(self) -> bytes:
        piece = bytearray()
        while len(piece) <= PIECE_BYTES - _READ_BYTES and (more := next(self._archive, None)) is not None:
            piece += more
        return bytes(piece)

    async def _tidy(self) -> None:
        self._released.set()
        await asyncio.gather(*self._work, return_exceptions=True)
        self._archive = iter(())
        if self._snapshot:
            with suppress(sa.exc.DBAPIError):
                await asyncio.to_thread(self._snapshot.close)


def header(name: str, size: int, modified: float) -> bytes:
    member = tarfile.TarInfo(name)
    member.size, member.mtime, member.mode = size, int(modified), 0o600
    return member.tobuf()


def padding(size: int) -> bytes:
    return bytes(-size % tarfile.BLOCKSIZE)


def _member(name: str, path: Path) -> Iterator[bytes]:
    """As long as it is when it is opened."""
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        yield header(name, status.st_size, status.st_mtime)
        for start in range(0, status.st_size, _READ_BYTES):
            wanted = min(_READ_BYTES, status.st_size - start)
            yield file.read(wanted).ljust(wanted, b"\0")
        yield padding(status.st_size)
