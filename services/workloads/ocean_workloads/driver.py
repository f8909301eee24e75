"""Owns the runtime, and sends each change, stored or observed, to the reconciler that it concerns."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from ocean_shared.contracts.agents import AgentAnswer, AgentCall, Sites
from ocean_shared.contracts.efficiency import NodeGpus
from ocean_shared.contracts.logs import Spooled, SpoolQuery
from ocean_shared.contracts.messages import Caller, Nothing
from ocean_shared.keyed import Signals
from ocean_shared.problems import Refusal, refusal, unavailable
from ocean_shared.service import Service
from ocean_workloads import installation, restores
from ocean_workloads.keeper.files import Json
from ocean_workloads.keeper.refusal import KeeperRefusal
from ocean_workloads.keeper.tasks import Task
from ocean_workloads.lifecycle import output, queries
from ocean_workloads.lifecycle.reconciler import Reconciler
from ocean_workloads.offer import images
from ocean_workloads.runtimes.choice import choose
from ocean_workloads.runtimes.port import DATASETS, Runtime, RuntimeUnavailable, StoredVolume
from ocean_workloads.settings import Settings
from ocean_workloads.volumes import reconciler as volumes

log = logging.getLogger(__name__)
_NODES = "nodes"
_STRAYS = "strays"


class Driver:
    _runtime: Runtime

    def __init__(self, service: Service, settings: Settings) -> None:
        self._service = service
        self._settings = settings
        self._health_versions: dict[str, int] = {}
        self._made: set[str] = set()
        self._workers = service.workers(self._step)
        self._moved = Signals()
        service.db.listeners.append(self._wake)
        service.restores.checks.append(restores.check)

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        db = self._service.db
        here = await db.write(installation.establish, self._settings.runtime)
        self._runtime = choose(self._settings, self._service.folder, here.id, here.secret)
        await self._runtime.open(lambda key: self._wake(key or _NODES), self._require_lease)
        try:
            for limitation in self._runtime.limitations():
                log.warning("%s", limitation)
            await db.write(images.seed)
            await restores.remove_strays(db, self._runtime)
            await self._step(_NODES)
            yield
        finally:
            await self._runtime.close()

    async def look_at_everything(self) -> None:
        db = self._service.db
        for key in [*await db.read(volumes.unsettled_ids), *await db.read(queries.ids_to_reconcile), _STRAYS]:
            self._workers.wake(key)

    async def read_output(self, caller: Caller, query: SpoolQuery) -> Spooled:
        return await output.read(self._service.db, self._runtime, self._moved, query)

    async def ask_keeper(self, volume: str, task: Task, **arguments: Any) -> Json:
        try:
            if volume != DATASETS and volume not in self._made:  # it may have been asked for only a moment ago
                await volumes.reconcile(self._service.db, self._runtime, volume)
                self._made.add(volume)
            return await self._runtime.ask_keeper(volume, task, arguments)
        except KeeperRefusal as refused:
            raise refusal(refused.status, refused.code, str(refused)) from None
        except RuntimeUnavailable as error:
            raise unavailable(str(error)) from error

    def objection_to_growing(self, volume: str) -> str | None:
        return self._runtime.objection_to_growing(volume)

    async def stored_volumes(self) -> list[StoredVolume]:
        return await self._runtime.stored_volumes()

    async def list_sites(self, caller: Caller, _: Nothing) -> Sites:
        return Sites(items=self._runtime.sites())

    async def call_agent(self, caller: Caller, call: AgentCall) -> AgentAnswer:
        try:
            return AgentAnswer(text=await self._runtime.call_agent(call.node, call.path, call.seconds))
        except RuntimeUnavailable as error:
            raise unavailable(str(error)) from error

    async def withhold(self, node: NodeGpus) -> None:
        if node.version >= self._health_versions.get(node.node, 0):
            self._health_versions[node.node] = node.version
            self._runtime.withhold(node.node, [gpu for gpu in node.gpus if gpu.trouble])

    def _wake(self, key: str) -> None:
        self._moved.send(key)
        self._workers.wake(key)

    def _require_lease(self) -> None:
        try:
            self._service.db.require_lease()
        except Refusal as refused:
            raise RuntimeUnavailable(str(refused)) from None

    async def _step(self, key: str) -> None:
        try:
            if key == _NODES:
                await self._service.db.write(installation.record_nodes, self._runtime.nodes())
            elif key == _STRAYS:
                await restores.remove_strays(self._service.db, self._runtime)
            elif key.startswith("vol-"):
                await volumes.reconcile(self._service.db, self._runtime, key)
            else:
                await Reconciler(self._service, self._runtime, self._workers.wake).step(key)
        except RuntimeUnavailable as error:
            raise unavailable(str(error)) from error
