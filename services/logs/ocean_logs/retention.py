"""Removes output some time after its Job's end. Its rows stay, to say so and to keep a retry's offsets."""

import asyncio
from datetime import timedelta

from sqlmodel import col, select

from ocean_logs.store.folder import Store
from ocean_logs.tables import UNEXPIRED, LogRow, PartRow, Stage
from ocean_shared.clock import now
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction

_LOOK_SECONDS = 3600
_AT_ONCE = 200


class Retention:
    def __init__(self, db: Database, store: Store, days: float) -> None:
        self._db, self._store, self._kept_for = db, store, timedelta(days)

    def has_expired(self, log: LogRow, attempt: int | None) -> bool:
        """That attempt, or all of them. It goes by the clock too, so a half-removed log is never served."""
        overdue = self._kept_for and log.ended_at and log.ended_at + self._kept_for <= now()
        asked = attempt or (log.due if log.stage is Stage.ENDED else log.attempt)
        return 0 < asked <= (log.due if overdue else log.expired_to)

    async def run(self) -> None:
        while self._kept_for:
            while due := await self._db.read(self._due):
                for job_id, attempt in due:
                    await asyncio.to_thread(self._store.expire, job_id, attempt)
                await self._db.write(_mark, due)
            await asyncio.sleep(_LOOK_SECONDS)

    def _due(self, tx: Transaction) -> list[tuple[str, int]]:
        capturing = select(PartRow.id).where(~col(PartRow.sealed))
        old = select(LogRow.id, LogRow.due).where(LogRow.stage == Stage.ENDED, UNEXPIRED)
        old = old.where(col(LogRow.ended_at) <= now() - self._kept_for, col(LogRow.id).not_in(capturing))
        return list(tx.exec(old.limit(_AT_ONCE)))


def _mark(tx: Transaction, expired: list[tuple[str, int]]) -> None:
    for job_id, attempt in expired:
        tx.get_one(LogRow, job_id).expired_to = attempt
