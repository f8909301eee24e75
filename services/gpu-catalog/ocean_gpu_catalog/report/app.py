"""Wires the report into the service, and fetches Ocean's own hours."""

import asyncio

from ocean_gpu_catalog import days
from ocean_gpu_catalog.cards import store
from ocean_gpu_catalog.names import resolve
from ocean_gpu_catalog.report import imported, sums
from ocean_gpu_catalog.settings import Settings
from ocean_shared.contracts import accounting, gpu_sites
from ocean_shared.contracts.gpu_sites import OWN_CLUSTER, GpuReportTable, ReportQuery
from ocean_shared.contracts.messages import Caller
from ocean_shared.days import require_period
from ocean_shared.service import Service


def serve(service: Service, settings: Settings, turn: asyncio.Lock) -> None:
    async def get_report(caller: Caller, query: ReportQuery) -> GpuReportTable:
        require_period(query.start, query.end)
        uses = await _own(service, caller, query) if query.cluster in (None, OWN_CLUSTER) else []
        async with turn:
            uses += await service.db.read(imported.uses, query, *days.bounds(query.start, query.end, settings.timezone))
        return await asyncio.to_thread(sums.table, uses, query.by)

    service.answers(gpu_sites.GET_REPORT, get_report)


async def _own(service: Service, caller: Caller, query: ReportQuery) -> list[sums.Use]:
    catalog = await service.db.read(store.catalog)
    wanted, uses = accounting.UseQuery(start=query.start, end=query.end), []
    while True:
        page = await service.bus.ask(accounting.LIST_USE, wanted, caller)
        for use in page.items:
            # The ledger has 1 for a card that nobody knows, as the queue needs some weight.
            known = sums.weight(resolve(use.gpu_model, catalog)) is not None
            weighted = use.weighted_hours if known else None
            model = use.gpu_model or imported.UNTYPED
            uses.append(sums.Use(OWN_CLUSTER, use.owner.name, model, use.gpu_hours, weighted, use.simulated))
        if not page.next:
            return uses
        wanted = wanted.model_copy(update={"skip": int(page.next)})
