"""Six lists in one request, as a request costs more than its query."""

from ocean_shared.contracts.messages import Caller, Nothing, Page
from ocean_shared.contracts.sweeps import Sweep, SweepFilter
from ocean_shared.contracts.work import SHOWN, Work
from ocean_shared.contracts.workloads import Job, JobFilter, Status, WorkloadFilter
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import forecasts, instances, jobs, sweeps


async def get(service: Service, caller: Caller, _: Nothing) -> Work:
    work = await service.db.read(_lists, caller)
    await forecasts.add(service, [*work.instances.items, *work.active_jobs.items])
    return work


def _lists(tx: Transaction, caller: Caller) -> Work:
    """Commands and environments are left out, or they might not fit in a message."""

    def of_sweeps(active: bool) -> Page[Sweep]:
        found = sweeps.list_sweeps(tx, caller, SweepFilter(active=active, limit=SHOWN))
        for sweep in found.items:
            sweep.command = ""
        return found

    def of_jobs(active: bool, status: Status | None = None) -> Page[Job]:
        found = jobs.list_jobs(tx, caller, JobFilter(active=active, status=status, in_sweep=False, limit=SHOWN))
        for job in found.items:
            job.command, job.env = "", None
        return found

    own = instances.list_instances(tx, caller, WorkloadFilter())
    for instance in own.items:
        instance.env = None
    active = of_jobs(True)
    running = Page[Job](items=[job for job in active.items if job.status is Status.RUNNING])
    return Work(
        instances=own,
        active_sweeps=of_sweeps(True),
        ended_sweeps=of_sweeps(False),
        running_jobs=of_jobs(True, Status.RUNNING) if active.next else running,
        active_jobs=active,
        ended_jobs=of_jobs(False),
    )
