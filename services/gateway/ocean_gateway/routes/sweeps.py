"""Sweeps."""

from typing import Annotated

from fastapi import Query

from ocean_gateway.callers import Approved
from ocean_gateway.routing import api_router
from ocean_shared.contracts import sweeps
from ocean_shared.contracts.messages import About, Page, Ref
from ocean_shared.contracts.sweeps import Sweep
from ocean_shared.contracts.workloads import Stop

router = api_router(tags=["jobs"])


@router.post("/sweeps", status_code=201)
async def submit_sweep(ask: Approved, body: sweeps.NewSweep) -> Sweep:
    return await ask(sweeps.SUBMIT_SWEEP, body)


@router.get("/sweeps")
async def list_sweeps(ask: Approved, query: Annotated[sweeps.SweepFilter, Query()]) -> Page[Sweep]:
    return await ask(sweeps.LIST_SWEEPS, query)


@router.get("/sweeps/{id}")
async def get_sweep(ask: Approved, id: str) -> Sweep:
    return await ask(sweeps.GET_SWEEP, Ref(id=id))


@router.patch("/sweeps/{id}")
async def change_sweep(ask: Approved, id: str, body: sweeps.SweepChange) -> Sweep:
    return await ask(sweeps.CHANGE_SWEEP, About[sweeps.SweepChange](id=id, body=body))


@router.post("/sweeps/{id}/hold")
async def hold_sweep(ask: Approved, id: str) -> Sweep:
    """Starts no more of its runs. Those that run go on."""
    return await ask(sweeps.HOLD_SWEEP, Ref(id=id))


@router.post("/sweeps/{id}/release")
async def release_sweep(ask: Approved, id: str) -> Sweep:
    """Also after its canary failed."""
    return await ask(sweeps.RELEASE_SWEEP, Ref(id=id))


@router.post("/sweeps/{id}/rerun-failed")
async def rerun_failed(ask: Approved, id: str) -> Sweep:
    return await ask(sweeps.RERUN_FAILED, Ref(id=id))


@router.post("/sweeps/{id}/cancel")
async def cancel_sweep(ask: Approved, id: str, body: Stop | None = None) -> Sweep:
    return await ask(sweeps.CANCEL_SWEEP, About[Stop](id=id, body=body or Stop()))


@router.delete("/sweeps/{id}", status_code=204)
async def delete_sweep(ask: Approved, id: str) -> None:
    """Cancels it, and deletes its Jobs and their output."""
    await ask(sweeps.DELETE_SWEEP, Ref(id=id))


@router.post("/sweeps/{id}/rerun", status_code=201)
async def rerun_sweep(ask: Approved, id: str) -> Sweep:
    """A new sweep that repeats all of this one, as rerunning a Job does."""
    return await ask(sweeps.RERUN_SWEEP, Ref(id=id))
