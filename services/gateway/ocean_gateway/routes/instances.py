"""Instances."""

from typing import Annotated

from fastapi import Query

from ocean_gateway.callers import Approved
from ocean_gateway.routing import api_router
from ocean_shared.contracts import workloads
from ocean_shared.contracts.messages import About, Page, Ref
from ocean_shared.contracts.workloads import Instance, NewSshPassword, Stop

router = api_router(tags=["instances"])


@router.post("/instances", status_code=201)
async def create_instance(ask: Approved, body: workloads.NewInstance) -> Instance:
    return await ask(workloads.CREATE_INSTANCE, body)


@router.get("/instances")
async def list_instances(ask: Approved, query: Annotated[workloads.WorkloadFilter, Query()]) -> Page[Instance]:
    return await ask(workloads.LIST_INSTANCES, query)


@router.get("/instances/{id}")
async def get_instance(ask: Approved, id: str) -> Instance:
    return await ask(workloads.GET_INSTANCE, Ref(id=id))


@router.post("/instances/{id}/stop")
async def stop_instance(ask: Approved, id: str, body: Stop | None = None) -> Instance:
    """Frees its GPUs. Its Volumes, home folder, port, host key and password stay; its other files do not."""
    return await ask(workloads.STOP_INSTANCE, About[Stop](id=id, body=body or Stop()))


@router.patch("/instances/{id}")
async def change_instance(ask: Approved, id: str, body: workloads.InstanceChange) -> Instance:
    """One that runs is stopped and started again, unless the new type would be refused. It keeps what a stop keeps."""
    return await ask(workloads.CHANGE_INSTANCE, About[workloads.InstanceChange](id=id, body=body))


@router.post("/instances/{id}/start")
async def start_instance(ask: Approved, id: str) -> Instance:
    return await ask(workloads.START_INSTANCE, Ref(id=id))


@router.post("/instances/{id}/password")
async def set_ssh_password(ask: Approved, id: str, body: NewSshPassword | None = None) -> Instance:
    return await ask(workloads.SET_SSH_PASSWORD, About[NewSshPassword](id=id, body=body or NewSshPassword()))


@router.delete("/instances/{id}", status_code=204)
async def delete_instance(ask: Approved, id: str) -> None:
    await ask(workloads.DELETE_INSTANCE, Ref(id=id))
