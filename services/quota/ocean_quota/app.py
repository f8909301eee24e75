"""Wires the quota service together."""

from functools import partial
from pathlib import Path

from ocean_quota import claims, requests, usage
from ocean_quota.scheduler import Scheduler
from ocean_quota.settings import Settings
from ocean_shared.contracts import gpu_catalog, quota, workloads
from ocean_shared.contracts.messages import Nothing
from ocean_shared.service import Service


def build(settings: Settings) -> Service:
    service = Service("quota", settings, Path(__file__).with_name("migrations"))
    scheduler = Scheduler(service, settings)

    async def catch_up_inventory() -> None:
        await service.db.write(claims.record_inventory, await service.bus.ask(gpu_catalog.SYNC_INVENTORY, Nothing()))

    service.consumes(gpu_catalog.INVENTORY, claims.record_inventory)
    service.resyncs(catch_up_inventory)
    service.consumes(workloads.JOB, claims.follow)
    service.consumes(workloads.INSTANCE, claims.follow)
    service.resyncs(scheduler.catch_up)
    service.runs(scheduler.run)
    service.reads(quota.CHECK_JOB, scheduler.check_job)
    service.reads(quota.FORESEE, scheduler.foresee)
    service.answers(quota.RESERVE_INSTANCE, scheduler.reserve_instance)
    service.reads(quota.SYNC_ADMISSIONS, claims.admissions)

    service.reads(quota.GET_QUOTA, partial(usage.quota, settings))
    service.reads(quota.GET_CLUSTER, usage.cluster)
    service.writes(quota.CHANGE_CLUSTER, usage.change_cluster)

    service.writes(quota.SUBMIT_REQUEST, partial(requests.submit, settings))
    service.reads(quota.LIST_REQUESTS, requests.list_requests)
    service.reads(quota.GET_REQUEST, requests.get)
    service.writes(quota.APPROVE_REQUEST, partial(requests.approve, settings))
    service.writes(quota.REJECT_REQUEST, requests.reject)
    return service
