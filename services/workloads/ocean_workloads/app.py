"""Wires the workloads service together."""

from functools import partial
from pathlib import Path

from ocean_shared.contracts import auth, gpu_catalog, logs, offer, quota, volumes, workloads
from ocean_shared.contracts.messages import Nothing
from ocean_shared.service import Service
from ocean_workloads import installation, owners
from ocean_workloads.driver import Driver
from ocean_workloads.lifecycle import attempts, availability, instances, jobs, queries
from ocean_workloads.lifecycle.patience import Patience
from ocean_workloads.offer import images, instance_types, limits
from ocean_workloads.settings import Settings
from ocean_workloads.volumes import handlers as volume_handlers


def build(settings: Settings) -> Service:
    service = Service("workloads", settings, Path(__file__).with_name("migrations"))
    driver = Driver(service, settings)
    service.holds(driver.opened)
    service.resyncs(driver.look_at_everything)
    service.answers(workloads.READ_OUTPUT, driver.read_output)
    service.reads(workloads.SYNC_NODES, installation.nodes)
    service.reads(workloads.SYNC_UNSETTLED, queries.unsettled)
    service.reads(workloads.SYNC_WORKLOADS, queries.by_ids)
    _serve_offer(service)
    _serve_volumes(service)
    _serve_workloads(service)
    _follow_others(service)
    return service


def _serve_offer(service: Service) -> None:
    service.reads(offer.LIST_TYPES, instance_types.list_types)
    service.answers(offer.GET_AVAILABILITY, partial(availability.get, service))
    service.writes(offer.CREATE_TYPE, instance_types.create)
    service.writes(offer.UPDATE_TYPE, instance_types.update)
    service.writes(offer.DELETE_TYPE, instance_types.delete)
    service.reads(offer.LIST_IMAGES, images.list_images)
    service.writes(offer.CREATE_IMAGE, images.create)
    service.writes(offer.UPDATE_IMAGE, images.update)
    service.writes(offer.DELETE_IMAGE, images.delete)
    service.reads(offer.GET_LIMITS, limits.get)
    service.writes(offer.CHANGE_LIMITS, limits.change)
    service.reads(offer.GET_STORAGE, limits.storage)
    service.answers(offer.SET_STORAGE, partial(limits.set_storage, service))


def _serve_volumes(service: Service) -> None:
    service.writes(volumes.CREATE_VOLUME, volume_handlers.create)
    service.reads(volumes.LIST_VOLUMES, volume_handlers.list_volumes)
    service.reads(volumes.GET_VOLUME, volume_handlers.get)
    service.writes(volumes.DELETE_VOLUME, volume_handlers.delete)


def _serve_workloads(service: Service) -> None:
    patience = Patience(service.db)
    service.answers(workloads.SUBMIT_JOB, partial(jobs.submit, service))
    service.reads(workloads.LIST_JOBS, jobs.list_jobs)
    service.reads(workloads.GET_JOB, jobs.get)
    service.answers(workloads.CANCEL_JOB, partial(jobs.cancel, service, patience))
    service.answers(workloads.DELETE_JOB, partial(jobs.delete, service, patience))
    service.answers(workloads.SUBMIT_SWEEP, partial(jobs.submit_sweep, service))
    service.reads(workloads.GET_SWEEP, jobs.get_sweep)
    service.writes(workloads.CANCEL_SWEEP, jobs.cancel_sweep)
    service.answers(workloads.CREATE_INSTANCE, partial(instances.create, service))
    service.reads(workloads.LIST_INSTANCES, instances.list_instances)
    service.reads(workloads.GET_INSTANCE, instances.get)
    service.answers(workloads.START_INSTANCE, partial(instances.start, service))
    service.answers(workloads.STOP_INSTANCE, partial(instances.stop, service, patience))
    service.writes(workloads.SET_SSH_PASSWORD, instances.set_password)
    service.answers(workloads.DELETE_INSTANCE, partial(instances.delete, service, patience))


def _follow_others(service: Service) -> None:
    bus, db = service.bus, service.db

    async def catch_up_users() -> None:
        async for users in bus.ask_pages(auth.SYNC_USERS, auth.UserFilter()):
            await db.write(owners.follow_all, users)

    async def catch_up_inventory() -> None:
        await db.write(instance_types.seed, await bus.ask(gpu_catalog.SYNC_INVENTORY, Nothing()))

    async def catch_up_admissions() -> None:
        async for admissions in bus.ask_about(quota.SYNC_ADMISSIONS, await db.read(queries.queued_ids)):
            await db.write(attempts.admit_all, admissions)

    async def catch_up_logs() -> None:
        async for sealed in bus.ask_about(logs.SYNC_LOGS, await db.read(queries.unsealed_ids)):
            await db.write(attempts.seal_all, sealed)

    service.consumes(auth.USER, owners.follow)
    service.resyncs(catch_up_users)
    service.consumes(gpu_catalog.INVENTORY, instance_types.seed)
    service.resyncs(catch_up_inventory)
    service.consumes(quota.ADMISSION, attempts.admit)
    service.resyncs(catch_up_admissions)
    service.consumes(logs.LOG, attempts.seal)
    service.resyncs(catch_up_logs)
