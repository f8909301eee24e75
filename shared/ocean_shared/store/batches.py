"""Applies events that arrive together in one transaction, so that a burst costs one commit and not one each."""

import asyncio
import contextvars
from collections.abc import Callable
from dataclasses import dataclass, field

from ocean_shared.store.database import Database, Transaction


@dataclass
class _Change:
    apply: Callable[[Transaction], object]
    context: contextvars.Context = field(default_factory=contextvars.copy_context)
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


class Batches:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: list[_Change] = []
        self._arrived = asyncio.Event()

    async def write(self, apply: Callable[[Transaction], object]) -> None:
        self._waiting.append(change := _Change(apply))
        self._arrived.set()
        await asyncio.shield(change.done)

    async def run(self) -> None:
        while await self._arrived.wait():
            self._arrived.clear()
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(self, batch: list[_Change]) -> None:
        try:
            await self._db.write(lambda tx: [change.context.run(change.apply, tx) for change in batch])
        except Exception as error:
            if len(batch) == 1:
                batch[0].done.set_exception(error)
                return
            for change in batch:  # one by one, so that only the bad one fails
                await self._commit([change])
        else:
            for change in batch:
                change.done.set_result(None)
