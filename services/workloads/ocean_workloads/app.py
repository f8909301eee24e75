"""Wires the workloads service together."""

import asyncio
from functools import partial
from pathlib import Path

from ocean_shared import resync
from ocean_shared.contracts import (
    agents,
    auth,
    efficiency,
    gpu_catalog,
    logs,
    nodes,
    offer,
    quota,
    scheduling,
    sweeps,
    volumes,
    workloads,
)
from ocean_shared.contracts.messages import Nothing, Paging
from ocean_shared.contracts.work import GET_WORK
from ocean_shared.resync import RESYNC_SECONDS
from ocean_shared.service import Service
from ocean_workloads import installation, owners, traces
from ocean_workloads.driver import Driver
from ocean_workloads.groups import following as group_following
from ocean_workloads.lifecycle import (
    availability,
    control,
    dependencies,
    doors,
    feeding,
    forecasts,
    idleness,
    instances,
    jobs,
    news,
    queries,
    reruns,
    work,
)
from ocean_workloads.lifecycle import sweeps as sweep_handlers
from ocean_workloads.lifecycle.patience import Patience
from ocean_workloads.offer import datasets, gpu_models, images, instance_types, limits, storage_grants
from ocean_workloads.secrets import handlers as secrets
from ocean_workloads.settings import Settings
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes import claims, deletion, sharing
from ocean_workloads.volumes import handlers as volume_handlers
from ocean_workloads.volumes.contents import Contents
from ocean_workloads.volumes.fullness import Fullness
from ocean_workloads.volumes.handing_over import HandingOver


def build(settings: Settings) -> Service:
    service = Service("workloads", settings, Path(__file__).with_name("migrations"))
    driver = Driver(service, settings)
    service.holds(driver.opened)
    service.resyncs(driver.look_at_everything)
    service.answers(logs.READ_OUTPUT, driver.read_output)
    service.reads(nodes.SYNC_NODES, installation.nodes)
    service.reads(workloads.SYNC_UNSETTLED, queries.unsettled)
    service.reads(workloads.SYNC_WAITING, queries.waiting)
    service.reads(workloads.SYNC_WORKLOADS, queries.by_ids)
    _serve_monitor(service, driver)
    _serve_offer(service)
    _serve_volumes(service, driver, settings)
    _serve_workloads(service, driver)
    _serve_sweeps(service, driver)
    datasets.serve(service, driver.ask_keeper)
    secrets.serve(service)
    doors.serve(service, settings)
    _follow_others(service)
    group_following.serve(service)
    idleness.serve(service)
    traces.serve(service)
    return service


def _serve_monitor(service: Service, driver: Driver) -> None:
    async def catch_up_gpus() -> None:
        """Not a resync: work must go on while the monitor is down."""
        while True:
            async for page in service.bus.ask_pages(efficiency.SYNC_GPUS, Paging()):
                for node in page:
                    await driver.withhold(node)
            await asyncio.sleep(RESYNC_SECONDS)

    service.answers(agents.LIST_SITES, driver.list_sites)
    service.answers(agents.CALL_AGENT, driver.call_agent)
    service.reads(agents.SYNC_TYPES, instance_types.list_types)
    service.bus.consume(efficiency.GPU_HEALTH, driver.withhold)
    service.runs(catch_up_gpus)


def _serve_offer(service: Service) -> None:
    service.reads(offer.LIST_TYPES, instance_types.list_types)
    service.answers(offer.GET_AVAILABILITY, partial(availability.get, service))
    service.answers(offer.CREATE_TYPE, partial(gpu_models.create_type, service))
    service.answers(offer.UPDATE_TYPE, partial(gpu_models.update_type, service))
    service.writes(offer.DELETE_TYPE, instance_types.delete)
    service.reads(offer.LIST_IMAGES, images.list_images)
    service.writes(offer.CREATE_IMAGE, images.create)
    service.writes(offer.UPDATE_IMAGE, images.update)
    service.writes(offer.DELETE_IMAGE, images.delete)
    service.reads(offer.GET_LIMITS, limits.get)
    service.writes(offer.CHANGE_LIMITS, limits.change)
    service.reads(offer.GET_STORAGE, limits.storage)
    service.answers(offer.SET_STORAGE, partial(limits.set_storage, service))
    storage_grants.serve(service)


def _serve_volumes(service: Service, driver: Driver, settings: Settings) -> None:
    service.writes(volumes.CREATE_VOLUME, volume_handlers.create)
    service.reads(volumes.LIST_VOLUMES, volume_handlers.list_volumes)
    service.reads(volumes.GET_VOLUME, volume_handlers.get)
    service.writes(volumes.CHANGE_VOLUME, partial(volume_handlers.grow, driver.objection_to_growing))
    service.writes(volumes.DELETE_VOLUME, deletion.delete)
    service.writes(volumes.RESTORE_VOLUME, deletion.restore)
    service.answers(volumes.SHARE_VOLUME, partial(sharing.share, service))
    service.writes(volumes.UNSHARE_VOLUME, sharing.unshare)
    service.answers(volumes.LIST_CLAIMS, partial(claims.list_claims, service.db, driver.stored_volumes))
    HandingOver(service, driver.ask_keeper, driver.stored_volumes)
    Contents(service, driver.ask_keeper, Fullness(service, driver.ask_keeper, settings.measure_seconds))


def _serve_workloads(service: Service, driver: Driver) -> None:
    patience = Patience(service.db)
    service.answers(workloads.SUBMIT_JOB, partial(gpu_models.create, service, partial(jobs.submit, driver.ask_keeper)))
    service.answers(workloads.RERUN_JOB, partial(reruns.job, service, driver.ask_keeper))
    service.answers(workloads.LIST_JOBS, partial(forecasts.read, service, jobs.list_jobs))
    service.answers(GET_WORK, partial(work.get, service))
    service.answers(workloads.GET_JOB, partial(forecasts.read, service, jobs.get))
    service.answers(workloads.CANCEL_JOB, partial(jobs.cancel, service, patience))
    service.answers(workloads.DELETE_JOB, partial(jobs.delete, service, patience))
    service.writes(workloads.CHANGE_JOB, control.change)
    service.writes(workloads.HOLD_JOB, control.hold)
    service.writes(workloads.RELEASE_JOB, control.release)
    service.writes(workloads.PUT_JOB_FIRST, control.put_first)
    service.writes(workloads.BUMP_JOB, control.bump)
    service.writes(workloads.RETRY_JOB, control.retry)
    service.answers(workloads.CREATE_INSTANCE, partial(gpu_models.create, service, instances.create))
    service.answers(workloads.LIST_INSTANCES, partial(forecasts.read, service, instances.list_instances))
    service.answers(workloads.GET_INSTANCE, partial(forecasts.read, service, instances.get))
    service.answers(workloads.START_INSTANCE, partial(instances.start, service))
    service.answers(workloads.STOP_INSTANCE, partial(instances.stop, service, patience))
    service.answers(workloads.CHANGE_INSTANCE, partial(instances.change, service, patience))
    service.writes(workloads.SET_SSH_PASSWORD, instances.set_password)
    service.answers(workloads.DELETE_INSTANCE, partial(instances.delete, service, patience))


def _serve_sweeps(service: Service, driver: Driver) -> None:
    service.db.before_commit.append(dependencies.follow_up)
    service.answers(
        sweeps.SUBMIT_SWEEP, partial(gpu_models.create, service, partial(sweep_handlers.submit, driver.ask_keeper))
    )
    service.answers(sweeps.RERUN_SWEEP, partial(reruns.sweep, service, driver.ask_keeper))
    service.reads(sweeps.LIST_SWEEPS, sweep_handlers.list_sweeps)
    service.reads(sweeps.GET_SWEEP, sweep_handlers.get)
    service.writes(sweeps.CHANGE_SWEEP, sweep_handlers.change)
    service.writes(sweeps.HOLD_SWEEP, sweep_handlers.hold)
    service.writes(sweeps.RELEASE_SWEEP, sweep_handlers.release)
    service.writes(sweeps.RERUN_FAILED, sweep_handlers.rerun_failed)
    service.writes(sweeps.CANCEL_SWEEP, sweep_handlers.cancel)
    service.writes(sweeps.DELETE_SWEEP, sweep_handlers.delete)
    service.answers(sweeps.SYNC_BACKLOGS, lambda _, page: service.db.recall(feeding.backlogs, page.after, page.limit))


def _follow_others(service: Service) -> None:
    bus, db = service.bus, service.db

    async def catch_up_inventory() -> None:
        await db.write(instance_types.seed, await bus.ask(gpu_catalog.SYNC_INVENTORY, Nothing()))

    async def catch_up_admissions() -> None:
        behind = await db.read(queries.behind_on_admission, await resync.versions(bus, quota.SYNC_DECISIONS))
        async for admissions in bus.ask_about(quota.SYNC_ADMISSIONS, behind):
            await db.write(news.admit_all, admissions)

    async def catch_up_logs() -> None:
        async for sealed in bus.ask_about(logs.SYNC_LOGS, await db.read(queries.unsealed_ids)):
            await db.write(news.seal_all, sealed)

    service.consumes(auth.USER, owners.follow)
    service.mirrors(auth.SYNC_USERS, auth.UserFilter(), owners.follow_all, auth.CHECKSUM_USERS)
    service.consumes(gpu_catalog.INVENTORY, instance_types.seed)
    service.resyncs(catch_up_inventory)
    service.consumes(quota.ADMISSION, news.admit, WorkloadRow)
    service.resyncs(catch_up_admissions)
    service.consumes(scheduling.NODE, control.retry_elsewhere)
    service.consumes(logs.LOG, news.seal, WorkloadRow)
    service.resyncs(catch_up_logs)
