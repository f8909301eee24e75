"""Applies changes that arrive together in one transaction, so that a burst costs one commit and not one each."""

import asyncio
import contextvars
import math
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ocean_shared.problems import is_outage
from ocean_shared.store.database import Database, Result
from ocean_shared.store.transaction import Transaction

_LATELY_SECONDS = 0.25
_DEFERENCE_SECONDS = 0.07
_CROWD = 20
_GATHER_SECONDS = 0.03
RowKey = tuple[type, str]


@dataclass
class _Change:
    apply: Callable[[Transaction], object]
    row: RowKey | None
    context: contextvars.Context = field(default_factory=contextvars.copy_context)
    done: asyncio.Future[Any] = field(default_factory=asyncio.Future)


class Batches:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.urgent = True
        """False where no Job waits for these changes. They then let those that one does wait for go first."""
        self._waiting: list[_Change] = []
        self._arrived = asyncio.Event()

    async def write(self, apply: Callable[[Transaction], Result], row: RowKey | None = None) -> Result:
        """`apply` runs again if another of its batch fails. The `row` that it will get is loaded with the others'."""
        self._waiting.append(change := _Change(apply, row))
        self._arrived.set()
        return await change.done  # type: ignore[no-any-return]

    async def run(self) -> None:
        """In a crowd it pauses after each commit. Many more then share the next, which costs little more."""
        lately, at = 0.0, 0.0
        while await self._arrived.wait():
            if not self.urgent:
                await asyncio.sleep(_DEFERENCE_SECONDS)
            self._arrived.clear()
            batch, self._waiting = self._waiting, []
            await self._commit(batch)
            before, at = at, time.monotonic()
            lately = len(batch) + lately * math.exp((before - at) / _LATELY_SECONDS)
            if lately > _CROWD:
                await asyncio.sleep(_GATHER_SECONDS)

    async def _commit(self, batch: list[_Change]) -> None:
        try:
            results = await self._db.write(_apply_all, batch)
        except Exception as error:
            if len(batch) > 1 and not is_outage(error):  # after an outage the commit may have gone through
                for change in batch:  # one by one, so that only the bad one fails
                    await self._commit([change])
            for change in batch:
                if not change.done.done():
                    change.done.set_exception(error)
        else:
            for change, result in zip(batch, results, strict=True):
                if not change.done.done():
                    change.done.set_result(result)


def _apply_all(tx: Transaction, batch: list[_Change]) -> list[object]:
    wanted = defaultdict(list)
    for table, id in (change.row for change in batch if change.row):
        wanted[table].append(id)
    for table, ids in wanted.items():
        if len(ids) > 1:
            tx.load(table, ids)
    return [change.context.run(change.apply, tx) for change in batch]
