"""Messages of the quota service on who holds what."""

from datetime import date, datetime
from typing import Annotated

from pydantic import BaseModel, Field

from ocean_shared.contracts.fields import Input
from ocean_shared.contracts.messages import Access, GroupRef, Ids, Nothing, Page, Person, Ref, Rpc, Topic, Versions
from ocean_shared.contracts.offer import Outlooks
from ocean_shared.contracts.workloads import Demand, Ending, Kind, StopWarning, Unsettled, Workload


class Grant(BaseModel):
    id: str
    gpus: int
    start: date
    end: date


class GroupUse(GroupRef):
    gpus: int | None
    gpus_in_use: int | float


class Quota(BaseModel):
    gpus: int
    gpus_in_use: int | float
    """A slice or a replica counts as its part of a card."""
    gpus_lent: int | float = 0
    """The part of `gpus_in_use` that may be taken back."""
    groups: list[GroupUse] = []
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
    lent: bool = False


class PoolUse(BaseModel):
    model: str
    total: int
    free: int
    foreign: int
    """In use by something other than this Ocean, or faulty."""
    simulated: bool
    holders: list[Holder]


class NodeUse(BaseModel):
    name: str
    unavailable: str | None
    """The runtime's word, or `drained`, `set aside`, `under maintenance`."""
    note: str = ""
    """The admin's reason for that, or the evidence."""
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
    gpu_resource: str = ""
    fraction: float = 1
    """The part of a card that each of its GPUs is."""


class Eviction(BaseModel):
    ending: Ending
    reason: str
    grace_seconds: int


class Admission(BaseModel):
    """The latest decision on an attempt: where it runs and for how much longer, or the reason that it waits."""

    id: str
    version: int
    attempt: int
    owner: Person
    placement: Placement | None
    reason: str
    placements: list[Placement] = []
    """By rank. `placement` is the first."""
    lent: bool = False
    warning: StopWarning | None = None
    eviction: Eviction | None = None
    """The attempt must end now. This is never taken back."""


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
    preemptible: bool = False
    group_id: str | None = None


class Wishes(BaseModel):
    owner_id: str
    demands: list[Demand]
    group_id: str | None = None


ADMISSION = Topic("quota", "admission", Admission, ("granted", "deferred", "updated", "revoked"))
HOLD = Topic("quota", "hold", Hold, ("closed",))
CLUSTER = Topic("quota", "cluster", Nothing, ("changed",))
"""The nodes, the length of the queue or the names setting. It has no state, which depends on who asks."""
CAPS = Topic("quota", "caps", Nothing, ("changed",))
"""A change to a group's cap or members now counts in quotas. The group's own event comes before that."""

GET_QUOTA = Rpc("quota", "get_quota", Ref, Quota, Access.APPROVED)
GET_CLUSTER = Rpc("quota", "get_cluster", Nothing, Cluster, Access.APPROVED)
CHANGE_CLUSTER = Rpc("quota", "change_cluster", ClusterChange, Cluster, Access.ADMIN)
CHECK_INSTANCE = Rpc("quota", "check_instance", Workload, Nothing, Access.SERVICE, timeout=5)
"""Whether it would be accepted, were it to stop and start again as given."""
CHECK_JOB = Rpc("quota", "check_job", Wish, Nothing, Access.SERVICE, timeout=5)
FORESEE = Rpc("quota", "foresee", Wishes, Page[Outlooks], Access.SERVICE, timeout=5)
RESERVE_INSTANCE = Rpc("quota", "reserve_instance", Workload, Nothing, Access.SERVICE)
SYNC_DECISIONS = Rpc("quota", "sync_decisions", Unsettled, Versions, Access.SERVICE)
"""The version of each live claim's admission."""
SYNC_ADMISSIONS = Rpc("quota", "sync_admissions", Ids, Page[Admission], Access.SERVICE)
