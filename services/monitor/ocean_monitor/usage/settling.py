"""After an attempt's end: takes its agent's last readings, and stores its findings."""

import asyncio

import sqlalchemy as sa
from sqlmodel import col, select

from ocean_monitor.tables import Findings, PartRow
from ocean_monitor.usage import following
from ocean_monitor.usage.collector import Collector
from ocean_monitor.usage.judging import Judge, latest_run
from ocean_monitor.usage.news import News
from ocean_shared.clock import now
from ocean_shared.contracts.messages import Person
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction

_PARTS_AT_ONCE = 200
_GATHER_SECONDS = 1


class Settler:
    def __init__(self, service: Service, collector: Collector, judge: Judge, news: News) -> None:
        self._db = service.db
        self._collector = collector
        self._judge = judge
        self._news = news
        self._worker = service.workers(self._step)
        service.db.listeners.append(self.wake)

    def wake(self, key: str = following.UNSETTLED) -> None:
        if key == following.UNSETTLED:
            self._worker.wake(key)

    async def settle(self, parts: list[PartRow]) -> None:
        """Readings that come later still, from an agent that was silent, have it settled again."""
        nodes = list({part.node for part in parts})
        silences = dict(zip(nodes, await asyncio.gather(*map(self._collector.flush, nodes)), strict=True))
        self._news.add(await self._db.write(self._close, parts, silences))

    async def _step(self, _: str) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        if parts := await self._db.read(_unsettled):
            await self.settle(parts)
            self.wake()

    def _close(self, tx: Transaction, ended: list[PartRow], silences: dict[str, str | None]) -> list[Person]:
        owners, keys = [], {(part.id, part.attempt, part.rank) for part in ended}
        for workload_id in {part.id for part in ended}:
            row, parts = following.load(tx, workload_id)
            closing = [part for part in parts if (part.id, part.attempt, part.rank) in keys and not part.settled]
            for part in closing:
                part.settled, part.silence = True, silences[part.node]
                part.tally = part.tally and part.tally.model_copy(update={"latest": {}})
            run = latest_run(parts)
            if run and any(part.attempt == run[0].attempt for part in closing):
                findings = self._judge.afresh(tx, row, run, now().timestamp())
                row.findings = Findings(findings) if findings else None
            following.fold(tx, row, parts)
            owners.append(row.owner)
        return owners


def _unsettled(tx: Transaction) -> list[PartRow]:
    ended = select(PartRow).where(col(PartRow.settled) == sa.false(), col(PartRow.ended_at) > 0)  # as the index has it
    return list(tx.exec(ended.order_by(col(PartRow.ended_at)).limit(_PARTS_AT_ONCE)))
