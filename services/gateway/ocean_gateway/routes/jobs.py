"""Jobs."""

from typing import Annotated, Any

from fastapi import Query

from ocean_gateway.callers import Admin, Approved
from ocean_gateway.routing import api_router
from ocean_shared.contracts import job_file, workloads
from ocean_shared.contracts.bus import GET_JOB_TRACE, JobTrace
from ocean_shared.contracts.messages import About, Nothing, Page, Ref
from ocean_shared.contracts.work import GET_WORK, Work
from ocean_shared.contracts.workloads import Job, Stop

router = api_router(tags=["jobs"])


@router.post("/jobs", status_code=201)
async def submit_job(ask: Approved, body: workloads.NewJob) -> Job:
    return await ask(workloads.SUBMIT_JOB, body)


@router.get("/jobs")
async def list_jobs(ask: Approved, query: Annotated[workloads.JobFilter, Query()]) -> Page[Job]:
    return await ask(workloads.LIST_JOBS, query)


@router.get("/me/work")
async def get_work(ask: Approved) -> Work:
    return await ask(GET_WORK, Nothing())


@router.get("/jobs/{id}")
async def get_job(ask: Approved, id: str) -> Job:
    return await ask(workloads.GET_JOB, Ref(id=id))


@router.get("/jobs/{id}/trace")
async def get_job_trace(ask: Admin, id: str) -> JobTrace:
    """Its way through the services. Where there is no trace or no link, that is null and `note` says why."""
    return await ask(GET_JOB_TRACE, Ref(id=id))


@router.post("/jobs/{id}/cancel")
async def cancel_job(ask: Approved, id: str, body: Stop | None = None) -> Job:
    return await ask(workloads.CANCEL_JOB, About[Stop](id=id, body=body or Stop()))


@router.delete("/jobs/{id}", status_code=204)
async def delete_job(ask: Approved, id: str) -> None:
    """Cancels it if it has not ended, and deletes its record and output."""
    await ask(workloads.DELETE_JOB, Ref(id=id))


@router.patch("/jobs/{id}")
async def change_job(ask: Approved, id: str, body: workloads.JobChange) -> Job:
    return await ask(workloads.CHANGE_JOB, About[workloads.JobChange](id=id, body=body))


@router.post("/jobs/{id}/hold")
async def hold_job(ask: Approved, id: str) -> Job:
    """Keeps a queued Job from starting."""
    return await ask(workloads.HOLD_JOB, Ref(id=id))


@router.post("/jobs/{id}/release")
async def release_job(ask: Approved, id: str) -> Job:
    return await ask(workloads.RELEASE_JOB, Ref(id=id))


@router.post("/jobs/{id}/first")
async def put_job_first(ask: Approved, id: str) -> Job:
    """Puts it ahead of its owner's other Jobs."""
    return await ask(workloads.PUT_JOB_FIRST, Ref(id=id))


@router.post("/jobs/{id}/bump")
async def bump_job(ask: Admin, id: str) -> Job:
    """Puts it ahead of everyone's Jobs. Its owner's quota still holds."""
    return await ask(workloads.BUMP_JOB, Ref(id=id))


@router.post("/jobs/{id}/retry")
async def retry_job(ask: Approved, id: str) -> Job:
    """Queues a failed or cancelled Job again, as a later attempt that keeps its output."""
    return await ask(workloads.RETRY_JOB, Ref(id=id))


@router.post("/jobs/{id}/rerun", status_code=201)
async def rerun_job(ask: Approved, id: str) -> Job:
    """A new Job with the same code, image digest, size, Volumes, command and environment, in a new folder."""
    return await ask(workloads.RERUN_JOB, Ref(id=id))


@router.get("/job.schema.json")
async def get_job_schema() -> dict[str, Any]:
    """The JSON Schema of a Job or a sweep written as a YAML file. Editors fetch it, so it needs no token."""
    return job_file.schema()
