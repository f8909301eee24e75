"""Jobs and sweeps."""

from typing import Annotated

from fastapi import APIRouter, Query

from ocean_gateway.callers import Approved
from ocean_shared.contracts import workloads
from ocean_shared.contracts.messages import About, Page, Ref
from ocean_shared.contracts.workloads import Job, Stop, Sweep

router = APIRouter(tags=["jobs"])


@router.post("/jobs", status_code=201)
async def submit_job(ask: Approved, body: workloads.NewJob) -> Job:
    return await ask(workloads.SUBMIT_JOB, body)


@router.get("/jobs")
async def list_jobs(ask: Approved, query: Annotated[workloads.JobFilter, Query()]) -> Page[Job]:
    return await ask(workloads.LIST_JOBS, query)


@router.get("/jobs/{id}")
async def get_job(ask: Approved, id: str) -> Job:
    return await ask(workloads.GET_JOB, Ref(id=id))


@router.post("/jobs/{id}/cancel")
async def cancel_job(ask: Approved, id: str, body: Stop | None = None) -> Job:
    return await ask(workloads.CANCEL_JOB, About[Stop](id=id, body=body or Stop()))


@router.delete("/jobs/{id}", status_code=204)
async def delete_job(ask: Approved, id: str) -> None:
    """Cancels it if it has not ended, and deletes its record and output."""
    await ask(workloads.DELETE_JOB, Ref(id=id))


@router.post("/sweeps", status_code=201)
async def submit_sweep(ask: Approved, body: workloads.NewSweep) -> Sweep:
    return await ask(workloads.SUBMIT_SWEEP, body)


@router.get("/sweeps/{id}")
async def get_sweep(ask: Approved, id: str) -> Sweep:
    return await ask(workloads.GET_SWEEP, Ref(id=id))


@router.post("/sweeps/{id}/cancel")
async def cancel_sweep(ask: Approved, id: str, body: Stop | None = None) -> Sweep:
    return await ask(workloads.CANCEL_SWEEP, About[Stop](id=id, body=body or Stop()))
