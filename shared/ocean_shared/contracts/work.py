"""What one user has going, and what they ran last."""

from pydantic import BaseModel

from ocean_shared.contracts.messages import Access, Nothing, Page, Rpc
from ocean_shared.contracts.sweeps import Sweep
from ocean_shared.contracts.workloads import Instance, Job

SHOWN = 6


class Work(BaseModel):
    """The first page of each list, without commands and environments. No Job here belongs to a sweep."""

    instances: Page[Instance]
    active_sweeps: Page[Sweep]
    ended_sweeps: Page[Sweep]
    running_jobs: Page[Job]
    active_jobs: Page[Job]
    ended_jobs: Page[Job]


GET_WORK = Rpc("workloads", "get_work", Nothing, Work, Access.APPROVED)
