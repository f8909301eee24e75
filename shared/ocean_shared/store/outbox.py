"""Sends committed events to JetStream, oldest first."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from ocean_shared.bus import Bus
from ocean_shared.clock import now
from ocean_shared.ids import time_of
from ocean_shared.metrics import Gauge, Reading
from ocean_shared.store.columns import OUTBOX
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction

_AT_ONCE = 200
_FORGET_SECONDS = 1
_READ_SECONDS = 30

Row = Mapping[Any, Any]
AGE = Gauge("ocean.outbox.age", "The age of the oldest event that is committed and not known to be sent.", "s")


async def relay(db: Database, bus: Bus) -> None:
    """A crash between sending and forgetting sends again; the stream drops the copy by its id.

    Each commit hands its events over. The table is read only now and then, for one that seemed to fail and did not.
    """
    committed: asyncio.Queue[Row] = asyncio.Queue()
    db.on_event = committed.put_nowait
    try:
        while True:
            while rows := await db.read(_unsent):
                await db.write(_forget, await _send(bus, rows))
            until = asyncio.get_running_loop().time() + _READ_SECONDS
            while sent := await _send_for_a_while(bus, committed, until):
                await db.write(_forget, sent)
    finally:
        db.on_event = None


def age(tx: Transaction, service: str) -> list[Reading]:
    oldest = tx.connection().scalar(sa.select(sa.func.min(OUTBOX.c.id)))
    return [AGE.at(max(now().timestamp() - time_of(oldest), 0) if oldest else 0, service=service)]


async def _send_for_a_while(bus: Bus, committed: asyncio.Queue[Row], latest: float) -> list[str]:
    """So that one commit forgets many."""
    rows: list[Row] = []
    with suppress(TimeoutError):
        async with asyncio.timeout_at(latest):
            rows.append(await committed.get())
    until = asyncio.get_running_loop().time() + _FORGET_SECONDS
    sent: list[str] = []
    while rows:
        rows += [committed.get_nowait() for _ in range(min(committed.qsize(), _AT_ONCE))]
        sent += await _send(bus, rows)
        rows = []
        if len(sent) < _AT_ONCE:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(until):
                    rows.append(await committed.get())
    return sent


async def _send(bus: Bus, rows: Sequence[Row]) -> list[str]:
    await asyncio.gather(*(bus.publish(row["subject"], row["id"], row["event"], row["trace"]) for row in rows))
    return [row["id"] for row in rows]


def _unsent(tx: Transaction) -> Sequence[Row]:
    return tx.connection().execute(OUTBOX.select().order_by(OUTBOX.c.id).limit(_AT_ONCE)).mappings().all()


def _forget(tx: Transaction, ids: list[str]) -> None:
    tx.connection().execute(OUTBOX.delete().where(OUTBOX.c.id.in_(ids)))
