"""Brings a `gpu_model` in a driver's or Slurm's spelling to the one name."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from ocean_shared.contracts.gpu_catalog import NAME_CHOICE, Choice
from ocean_shared.contracts.messages import About, Answer, Caller
from ocean_shared.contracts.offer import InstanceType, NewInstanceType
from ocean_shared.contracts.workloads import InstanceChange, NewInstance
from ocean_shared.problems import Refusal
from ocean_shared.service import Service
from ocean_workloads.offer import instance_types

New = TypeVar("New", bound=NewInstance | NewInstanceType | InstanceChange)


async def named(service: Service, new: New) -> New:
    """As it was written while the catalog service is down: work must not depend on it."""
    if new.gpu_model:
        with suppress(Refusal):
            new.gpu_model = (await service.bus.ask(NAME_CHOICE, Choice(gpu_model=new.gpu_model))).gpu_model
    return new


async def create(
    service: Service, handler: Callable[[Service, Caller, New], Awaitable[Answer]], caller: Caller, new: New
) -> Answer:
    return await handler(service, caller, await named(service, new))


async def create_type(service: Service, caller: Caller, new: NewInstanceType) -> InstanceType:
    return await service.db.write(instance_types.create, caller, await named(service, new))


async def update_type(service: Service, caller: Caller, change: About[NewInstanceType]) -> InstanceType:
    change.body = await named(service, change.body)
    return await service.db.write(instance_types.update, caller, change)
