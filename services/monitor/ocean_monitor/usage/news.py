"""Tells that owners have new samples, once a sampling interval at most."""

import asyncio

from ocean_shared.contracts.messages import Person
from ocean_shared.contracts.monitor import USAGE, Measured
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction


class News:
    def __init__(self, db: Database, sample_seconds: float) -> None:
        self._db = db
        self._sample_seconds = sample_seconds
        self._owners: dict[str, Person] = {}
        self._added = asyncio.Event()

    def add(self, owners: list[Person]) -> None:
        for owner in owners:
            self._owners[owner.id] = owner
            self._added.set()

    async def keep_telling(self) -> None:
        while await self._added.wait():
            self._added.clear()
            owners, self._owners = self._owners, {}
            await self._db.write(_tell, list(owners.values()))
            await asyncio.sleep(self._sample_seconds)


def _tell(tx: Transaction, owners: list[Person]) -> None:
    for owner in owners:
        tx.emit(USAGE, "measured", Measured(owner=owner))
