"""Wires the quota service together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from ocean_quota import admissions, claims, groups, inventory, measures, recent_use, usage
from ocean_quota.accounting import app as accounting
from ocean_quota.nodes import app as nodes
from ocean_quota.queue import app as queue
from ocean_quota.requests import app as requests
from ocean_quota.scheduler import Scheduler
from ocean_quota.settings import Settings
from ocean_quota.tables import ClaimRow
from ocean_shared import metrics
from ocean_shared.contracts import gpu_catalog, quota, workloads
from ocean_shared.contracts.groups import GROUP, SYNC_GROUPS
from ocean_shared.contracts.messages import Nothing, Paging
from ocean_shared.service import Service


def build(settings: Settings) -> Service:
    service = Service("quota", settings, Path(__file__).with_name("migrations"))
    scheduler = Scheduler(service, settings)

    @asynccontextmanager
    async def seeded() -> AsyncIterator[None]:
        await service.db.write(recent_use.seed)
        yield

    async def catch_up_inventory() -> None:
        await service.db.write(inventory.record, await service.bus.ask(gpu_catalog.SYNC_INVENTORY, Nothing()))

    service.holds(seeded)
    service.consumes(gpu_catalog.INVENTORY, inventory.record)
    service.resyncs(catch_up_inventory)
    service.consumes(GROUP, groups.follow)
    service.mirrors(SYNC_GROUPS, Paging(), groups.follow_all)
    service.consumes(workloads.JOB, claims.follow, ClaimRow, but=("admitted",))
    service.consumes(workloads.INSTANCE, claims.follow, ClaimRow)
    service.resyncs(scheduler.catch_up)
    service.runs(scheduler.run)
    service.runs(partial(metrics.poll, partial(service.db.read, measures.read)))
    service.answers(quota.CHECK_JOB, scheduler.check_job)
    service.reads(quota.CHECK_INSTANCE, scheduler.check_instance)
    service.reads(quota.FORESEE, scheduler.foresee)
    service.answers(quota.RESERVE_INSTANCE, scheduler.reserve_instance)
    service.reads(quota.SYNC_DECISIONS, admissions.decisions)
    service.reads(quota.SYNC_ADMISSIONS, admissions.decided)

    service.reads(quota.GET_QUOTA, partial(usage.quota, settings))
    service.writes(quota.CHANGE_CLUSTER, usage.change_cluster)

    nodes.serve(service)
    queue.serve(service, settings)
    requests.serve(service, settings)
    accounting.serve(service, settings)
    return service
