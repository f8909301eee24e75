"""How a service finds the Jobs that were deleted with their sweep, as they cause no event of their own."""

import asyncio
from collections.abc import Callable

from ocean_shared.contracts.messages import Event
from ocean_shared.contracts.sweeps import SWEEP, SweepState
from ocean_shared.contracts.workloads import SYNC_WORKLOADS, Workload
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction

_HEAL_SECONDS = 3600


def follow(
    service: Service,
    in_sweep: Callable[[Transaction, str, int | None], list[str]],
    one_of_each_sweep: Callable[[Transaction], list[str]],
    follow_all: Callable[[Transaction, list[Workload]], object],
) -> None:
    """The first two give ids of Jobs that the service keeps, `in_sweep` up to a limit."""
    bus, db = service.bus, service.db

    async def deleted_among(job_ids: list[str]) -> set[str]:
        """One Job speaks for its sweep, so that a sweep that is still there costs one question."""
        batches = bus.ask_about(SYNC_WORKLOADS, job_ids)
        return {job.sweep async for jobs in batches for job in jobs if job.deleted and job.sweep}

    async def look_at(sweep: str) -> None:
        if await deleted_among(await db.read(in_sweep, sweep, 1)):
            async for jobs in bus.ask_about(SYNC_WORKLOADS, await db.read(in_sweep, sweep, None)):
                await db.write(follow_all, jobs)

    async def suspect(verb: str, event: Event[SweepState]) -> None:
        if verb == "deleted" or event.object.ended_at:
            workers.wake(event.object.id)

    async def heal() -> None:
        """For when a sweep's event was lost, or came before those of its Jobs."""
        while True:
            for sweep in await deleted_among(await db.read(one_of_each_sweep)):
                workers.wake(sweep)
            await asyncio.sleep(_HEAL_SECONDS)

    workers = service.workers(look_at)
    bus.consume_events(SWEEP, suspect)
    service.runs(heal)
