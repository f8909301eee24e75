"""Keeps asking each node's agent for its readings."""

import asyncio
import time
from contextlib import suppress

from ocean_monitor.agents.port import Agents
from ocean_monitor.lab import health
from ocean_monitor.settings import Settings
from ocean_monitor.usage import following, recording
from ocean_monitor.usage.news import News
from ocean_shared.contracts.gpu_catalog import Inventory
from ocean_shared.contracts.messages import Person
from ocean_shared.contracts.readings import Report
from ocean_shared.contracts.workloads import SYNC_WORKLOADS
from ocean_shared.problems import Refusal
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction

_HEARD_EVERY_SECONDS = 30
_FLUSH_SECONDS = 4


class Collector:
    def __init__(self, service: Service, settings: Settings, agents: Agents, news: News) -> None:
        self._db, self._bus = service.db, service.bus
        self._settings = settings
        self._agents = agents
        self._news = news
        self._inventory_version = -1
        self._cursors: dict[str, str] = {}
        self._loops = service.workers(self._collect)
        self._nudges = service.workers(self._nudge)
        service.db.listeners.append(self._on_touch)

    async def follow(self, inventory: Inventory) -> None:
        if inventory.version < self._inventory_version:
            return
        self._inventory_version = inventory.version
        self._cursors = {node.name: self._cursors.get(node.name, "") for node in inventory.nodes}
        for node in self._cursors:
            self._loops.wake(node)
        await self._db.write(health.keep_only, set(self._cursors))

    async def flush(self, node: str) -> str | None:
        """Stores all that the agent has by now, or says why not. What the node's loop gets too does no harm."""
        cursor, began = self._cursors.get(node, ""), time.time()
        try:
            async with asyncio.timeout(_FLUSH_SECONDS):
                while (report := await self._agents.report(node, cursor, 0)).readings:
                    await self._store(report)
                    if max(reading.at for reading in report.readings) > began:
                        break
                    cursor = report.cursor
        except Refusal as refused:
            return refused.problem.detail
        except TimeoutError:
            return f"The agent on node {node} is slow to answer."
        return None

    async def _collect(self, node: str) -> None:
        interval = self._settings.sample_seconds
        heard, noted_at, noted = time.monotonic(), 0.0, None
        while node in self._cursors:
            try:
                report = await self._agents.report(node, self._cursors[node], interval)
            except Refusal as refused:
                cause = refused.problem.detail
                if cause != noted and time.monotonic() - heard > self._settings.gap_seconds and node in self._cursors:
                    await self._db.write(health.miss, node, noted := cause)
                await asyncio.sleep(min(interval, 3))
                continue
            heard, state = time.monotonic(), repr((report.gpus, report.no_gpus_because))
            changed = node in self._cursors and (state != noted or heard - noted_at > _HEARD_EVERY_SECONDS)
            await self._store(report, node if changed else None)
            if changed:
                noted_at, noted = heard, state
            if node in self._cursors:
                self._cursors[node] = report.cursor
            await asyncio.sleep(min(interval / 4, 1))  # so that a burst of short Jobs costs few transactions

    async def _store(self, report: Report, with_gpus_of: str | None = None) -> None:
        def store(tx: Transaction) -> list[Person]:
            if with_gpus_of:
                health.hear(tx, with_gpus_of, report)
            return recording.record(tx, report.readings, self._settings.gap_seconds) if report.readings else []

        if report.readings:
            unheard_of = await self._db.read(recording.unheard_of, report.readings)
            async for workloads in self._bus.ask_about(SYNC_WORKLOADS, unheard_of):
                await self._db.write(following.follow_all, workloads)
        if report.readings or with_gpus_of:
            self._news.add(await self._db.write(store))

    def _on_touch(self, key: str) -> None:
        if key.startswith(following.STARTED_ON):
            self._nudges.wake(key.removeprefix(following.STARTED_ON))

    async def _nudge(self, node: str) -> None:
        with suppress(Refusal):  # the agent also looks by itself
            await self._agents.started(node)
        await asyncio.sleep(0.1)
