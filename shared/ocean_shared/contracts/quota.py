"""Messages of the quota service."""

import re
from datetime import date, datetime
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from ocean_shared.contracts.auth import Verdict
from ocean_shared.contracts.fields import GpuCount, Input, Note
from ocean_shared.contracts.messages import About, Access, Ids, Nothing, Page, Paging, Person, Ref, Rpc, Topic
from ocean_shared.contracts.offer import Outlooks
from ocean_shared.contracts.workloads import Demand, Kind, Workload
from ocean_shared.quantities import counted


def _calendar_day(value: object) -> object:
    # Pydantic alone would read a bare number as seconds since 1970.
    if not isinstance(value, date) and not (isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\d", value)):
        raise ValueError("Write a date as YYYY-MM-DD.")
    return value


Day = Annotated[date, BeforeValidator(_calendar_day)]


class RequestStatus(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    REJECTED = "rejected"


class NewQuotaRequest(Input):
    gpus: Annotated[GpuCount, Field(ge=1)]
    """The total to hold at once, not an increase."""
    start: Day
    end: Day
    """The last day, included, in the lab's time zone."""
    reason: Annotated[Note, Field(min_length=1)]


class Approval(Verdict):
    """Grants what is given here in place of what was asked for."""

    gpus: Annotated[GpuCount, Field(ge=1)] | None = None
    start: Day | None = None
    end: Day | None = None


class Terms(BaseModel):
    gpus: int
    start: date
    end: date

    def __str__(self) -> str:
        return f"{counted(self.gpus, 'GPU')}, {self.start} to {self.end}"


class QuotaRequest(BaseModel):
    id: str
    version: int
    owner: Person
    gpus: int
    start: date
    end: date
    requested: Terms | None
    """What was asked for, when an admin granted something else."""
    reason: str
    status: RequestStatus
    note: str
    decided_by: Person | None
    decided_at: datetime | None
    created_at: datetime


class RequestFilter(Paging):
    status: RequestStatus | None = None
    all: bool | None = None
    """Everyone's. That is an admin's default, as these are theirs to decide."""


class Grant(BaseModel):
    id: str
    gpus: int
    start: date
    end: date


class Quota(BaseModel):
    gpus: int
    gpus_in_use: int
    default_gpus: int
    grants: list[Grant]
    """Present and future ones. Where they overlap, the largest counts."""
    today: date
    timezone: str


class Holder(BaseModel):
    owner: Person | None
    """Null for another's hold while names are hidden, except to admins."""
    kind: Kind
    gpus: int
    since: datetime


class PoolUse(BaseModel):
    model: str
    total: int
    free: int
    foreign: int
    """In use by something other than this Ocean."""
    simulated: bool
    holders: list[Holder]


class NodeUse(BaseModel):
    name: str
    unavailable: str | None
    cpus: float
    free_cpus: float
    memory_bytes: int
    free_memory_bytes: int
    gpus: list[PoolUse]


class ModelUse(BaseModel):
    model: str
    total: int
    free: int
    simulated: bool


class Cluster(BaseModel):
    gpus: list[ModelUse]
    nodes: list[NodeUse]
    waiting: int
    show_names: bool


class ClusterChange(Input):
    show_names: Annotated[bool, Field(strict=True)]


class Placement(BaseModel):
    node: str
    gpu_product: str | None = None
    gpu_model: str | None = None
    simulated: bool = False


class Admission(BaseModel):
    """The latest decision on an attempt: a placement, or the reason that it waits."""

    id: str
    version: int
    attempt: int
    owner: Person
    placement: Placement | None
    reason: str


class Hold(BaseModel):
    """An attempt's hold that has closed. It opened with its admission."""

    id: str
    attempt: int
    owner: Person
    placement: Placement
    gpus: int


class Wish(BaseModel):
    owner_id: str
    demand: Demand
    required_node: str | None


class Wishes(BaseModel):
    owner_id: str
    demands: list[Demand]


REQUEST = Topic("quota", "request", QuotaRequest, ("submitted", "approved", "rejected"))
ADMISSION = Topic("quota", "admission", Admission, ("granted", "deferred"))
HOLD = Topic("quota", "hold", Hold, ("closed",))
CLUSTER = Topic("quota", "cluster", Nothing, ("changed",))
"""The nodes, the length of the queue or the names setting. It has no state, which depends on who asks."""

GET_QUOTA = Rpc("quota", "get_quota", Ref, Quota, Access.APPROVED)
GET_CLUSTER = Rpc("quota", "get_cluster", Nothing, Cluster, Access.APPROVED)
CHANGE_CLUSTER = Rpc("quota", "change_cluster", ClusterChange, Cluster, Access.ADMIN)
SUBMIT_REQUEST = Rpc("quota", "submit_request", NewQuotaRequest, QuotaRequest, Access.APPROVED)
LIST_REQUESTS = Rpc("quota", "list_requests", RequestFilter, Page[QuotaRequest], Access.APPROVED)
GET_REQUEST = Rpc("quota", "get_request", Ref, QuotaRequest, Access.APPROVED)
APPROVE_REQUEST = Rpc("quota", "approve_request", About[Approval], QuotaRequest, Access.ADMIN)
REJECT_REQUEST = Rpc("quota", "reject_request", About[Verdict], QuotaRequest, Access.ADMIN)
CHECK_JOB = Rpc("quota", "check_job", Wish, Nothing, Access.SERVICE, timeout=5)
FORESEE = Rpc("quota", "foresee", Wishes, Page[Outlooks], Access.SERVICE, timeout=5)
RESERVE_INSTANCE = Rpc("quota", "reserve_instance", Workload, Nothing, Access.SERVICE)
SYNC_ADMISSIONS = Rpc("quota", "sync_admissions", Ids, Page[Admission], Access.SERVICE)
