"""Sends committed events to JetStream, oldest first."""

import asyncio
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from ocean_shared.bus import Bus
from ocean_shared.store.columns import OUTBOX
from ocean_shared.store.database import Database, Transaction


async def relay(db: Database, bus: Bus) -> None:
    """A crash between sending and forgetting sends again; the stream drops the copy by its id."""
    while True:
        db.emitted.clear()
        if rows := await db.read(_unsent):
            await asyncio.gather(*(bus.publish(row.subject, row.id, row.event, row.trace) for row in rows))
            await db.write(_forget, [row.id for row in rows])
        else:
            await db.emitted.wait()


def _unsent(tx: Transaction) -> Sequence[sa.Row[Any]]:
    return tx.connection().execute(OUTBOX.select().order_by(OUTBOX.c.id).limit(200)).all()


def _forget(tx: Transaction, ids: list[str]) -> None:
    tx.connection().execute(OUTBOX.delete().where(OUTBOX.c.id.in_(ids)))
