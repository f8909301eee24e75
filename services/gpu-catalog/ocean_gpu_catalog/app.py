"""Wires the gpu-catalog service together."""

import asyncio
from pathlib import Path

from ocean_gpu_catalog import inventory
from ocean_gpu_catalog.audit import app as audit
from ocean_gpu_catalog.cards import app as cards
from ocean_gpu_catalog.imports import app as imports
from ocean_gpu_catalog.report import app as report
from ocean_gpu_catalog.rules import app as rules
from ocean_gpu_catalog.settings import Settings
from ocean_shared.contracts import gpu_catalog, nodes
from ocean_shared.contracts.messages import Caller, Nothing
from ocean_shared.service import Service


def build(settings: Settings) -> Service:
    service = Service("gpu-catalog", settings, Path(__file__).with_name("migrations"))

    async def catch_up() -> None:
        await service.db.write(inventory.record, await service.bus.ask(nodes.SYNC_NODES, Nothing()))

    async def tell(caller: Caller, _: Nothing) -> gpu_catalog.Inventory:
        service.require_ready()  # what was stored before a restart may be of other hardware
        return await service.db.read(inventory.current)

    service.consumes(nodes.NODES, inventory.record)
    service.resyncs(catch_up)
    service.answers(gpu_catalog.SYNC_INVENTORY, tell)
    service.reads(gpu_catalog.NAME_CHOICE, inventory.name_choice)
    service.db.before_commit.append(inventory.follow_up)
    cards.serve(service)
    rules.serve(service, settings)
    imports.serve(service, settings)
    turn = asyncio.Lock()  # going through a million jobs takes seconds, and must leave a reader for all else
    audit.serve(service, turn)
    report.serve(service, settings, turn)
    return service
