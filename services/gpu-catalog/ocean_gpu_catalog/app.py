"""Wires the gpu-catalog service together."""

from pathlib import Path

from ocean_gpu_catalog import inventory
from ocean_gpu_catalog.settings import Settings
from ocean_shared.contracts import gpu_catalog, workloads
from ocean_shared.contracts.messages import Caller, Nothing
from ocean_shared.service import Service


def build(settings: Settings) -> Service:
    service = Service("gpu-catalog", settings, Path(__file__).with_name("migrations"))

    async def catch_up() -> None:
        await service.db.write(inventory.record, await service.bus.ask(workloads.SYNC_NODES, Nothing()))

    async def tell(caller: Caller, _: Nothing) -> gpu_catalog.Inventory:
        service.require_ready()  # what was stored before a restart may be of other hardware
        return await service.db.read(inventory.current)

    service.consumes(workloads.NODES, inventory.record)
    service.resyncs(catch_up)
    service.answers(gpu_catalog.SYNC_INVENTORY, tell)
    return service
