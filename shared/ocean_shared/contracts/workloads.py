"""Messages of the workloads service on Instances and Jobs."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool
from pydantic.json_schema import SkipJsonSchema

from ocean_shared.contracts.commands import Command, Environment
from ocean_shared.contracts.fields import Duration, Id, Input, Name, Note, Patch, Size
from ocean_shared.contracts.files import SLOW, Digest, VolumePath
from ocean_shared.contracts.gpu_choice import GpuModels
from ocean_shared.contracts.messages import (
    About,
    Access,
    GroupRef,
    Ids,
    Nothing,
    Page,
    Paging,
    Person,
    Ref,
    Rpc,
    Topic,
    Versions,
)
from ocean_shared.contracts.readings import Totals
from ocean_shared.contracts.volumes import OwnedFilter, VolumeName

MAX_NODES = 64
MAX_RETRIES = 10
MAX_AWAITED = 16


def _ssh_password(password: str) -> str:
    if not password.isprintable() or len(password.encode()) > 72:
        raise ValueError("Use printable characters, 72 bytes at most.")
    return password


class Kind(StrEnum):
    JOB = "job"
    INSTANCE = "instance"


class Status(StrEnum):
    QUEUED = "queued"
    STARTING = "starting"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"
    STOPPED = "stopped"

    @property
    def ended(self) -> bool:
        return self not in (Status.QUEUED, Status.STARTING, Status.RUNNING)


class Demand(BaseModel):
    """What each rank needs, frozen at submission. Each rank has a node of its own."""

    model_config = ConfigDict(frozen=True)

    cpus: float
    memory: Size
    gpus: int
    gpu_model: str | None = None
    ranks: int = 1

    @property
    def millicpus(self) -> int:
        return round(self.cpus * 1000)


class Gate(StrEnum):
    """What keeps a queued Job from the quota service's queue."""

    HELD = "held"
    DEPENDENCY = "dependency"
    SWEEP = "sweep"
    """Its sweep has not put it in yet."""
    FENCE = "fence"
    """Its last attempt may still run on a node that cannot be reached."""


class Ending(StrEnum):
    """Why an attempt ended."""

    OWN = "own"
    """By itself: it succeeded, or failed by its own command, image or memory."""
    STOPPED = "stopped"
    TIME_LIMIT = "time_limit"
    MACHINE = "machine"
    PREEMPTED = "preempted"
    MAINTENANCE = "maintenance"
    GRANT_ENDED = "grant_ended"
    LIFETIME = "lifetime"
    IDLE = "idle"


class Run(BaseModel):
    """An attempt that was admitted, and has ended."""

    attempt: int
    nodes: list[str]
    failed_on: str | None
    """The node of the rank that failed first."""
    started_at: datetime | None
    ended_at: datetime
    ending: Ending
    exit_code: int | None
    reason: str
    out_of_memory: bool = False
    totals: list[Totals | None] = []
    """By rank."""


class StopWarning(BaseModel):
    """Ocean will end this attempt, unless the cause goes away."""

    at: datetime
    ending: Ending
    reason: str


class Basis(StrEnum):
    TIME_LIMITS = "time_limits"
    """All that it waits for has a time limit or a date."""
    HISTORY = "history"
    """Some of it is judged by how long like Jobs took."""


class Forecast(BaseModel):
    place: int
    """In the lab's queue, from 1."""
    start: datetime | None
    """Null when it waits for something with no known end."""
    basis: Basis | None


class Workload(BaseModel):
    """What events tell of a Job or Instance: all but its command, environment and password."""

    id: str
    version: int
    kind: Kind
    owner: Person
    name: str
    type: str
    demand: Demand
    image: str
    volumes: list[str]
    status: Status
    reason: str
    stopping: bool
    """It was told to end, and its processes are not yet gone."""
    attempt: int
    required_node: str | None
    """The only node that can mount its Volumes, when there is one."""
    node: str | None
    gpu_model: str | None
    gpu_fraction: float = 1
    """The part of a card that each of its GPUs is, once it has been given them."""
    simulated: bool
    """Its GPUs are simulated."""
    exit_code: int | None
    created_at: datetime
    admitted_at: datetime | None
    started_at: datetime | None
    ended_at: datetime | None
    deleted: bool
    group: GroupRef | None = None
    nodes: list[str] = []
    """By rank. `node` is the first."""
    gate: Gate | None = None
    preemptible: bool = False
    lent: bool = False
    """It runs on GPUs that may be taken back."""
    priority: int = 0
    """Among its owner's Jobs; the highest goes first."""
    bumped_at: datetime | None = None
    time_limit: int | None = None
    """Seconds, from each start."""
    sweep: str | None = None
    likeness: str = ""
    """The same for the runs of a sweep, and for an owner's Jobs with one command, image and type."""
    avoid_nodes: list[str] = []
    """Where it failed through what may be the machine's fault."""
    warning: StopWarning | None = None
    last_run: Run | None = None
    trace: str | None = None
    """Its `traceparent`. Work for it goes there, whether an event, a resync or another's call brought the news."""

    @property
    def only_waits(self) -> bool:
        """It is in the queue and has never left it, so there is nothing to capture or to measure."""
        return self.status is Status.QUEUED and self.attempt == 1 and not self.gate


class Code(Input):
    """Frozen code, of which each run gets a copy in its own folder."""

    snapshot: Digest
    """It is in the first Volume."""
    workdir: VolumePath = ""
    """Where in it the command starts."""
    git_commit: Annotated[str, Field(pattern=r"^[0-9a-f]{40}([0-9a-f]{24})?$")] | None = None
    git_dirty: bool = False
    """The snapshot differs from that commit."""


_Unshown = Annotated[SkipJsonSchema[str | None], Field(exclude=True)]


class Job(Workload):
    trace: _Unshown = None
    command: str | list[str]
    env: dict[str, str] | None
    """For its owner only."""
    index: int | None
    values: dict[str, str] | None = None
    """Its part of its sweep's grid. For its owner only."""
    after: list[str] = []
    retries: int = 0
    restarts: int = 0
    """How many earlier attempts ran."""
    runs: list[Run] = []
    """The latest 50, oldest first. Left out of lists."""
    forecast: Forecast | None = None
    """While it is in the queue."""
    code: Code | None = None
    folder: str | None = None
    """Its own, in its first Volume."""
    volume_ids: list[str] = []
    image_digest: str | None = None
    """Of the image that it last ran in. None on the local runtime, which has no images."""
    rerun_of: str | None = None


class Ssh(BaseModel):
    host: str
    port: int
    user: str = "root"
    alias: str = ""
    """Its name in the entries that `ocean ssh-config` writes."""
    host_key: str
    password: str | None
    """For its owner only."""


class Instance(Workload):
    trace: _Unshown = None
    env: dict[str, str] | None
    """For its owner only."""
    ssh: Ssh | None
    """Known from its first start on."""
    volume_ids: list[str] = []
    forecast: Forecast | None = None


class NewInstance(Input):
    name: Name
    type: Name
    volumes: Annotated[list[VolumeName], Field(min_length=1, max_length=16)]
    image: Annotated[str, Field(min_length=1, max_length=255)] | None = None
    """A name from the admin's list, or any public image. The list's default when absent."""
    env: Environment = {}
    gpu_model: GpuModels | None = None
    """In place of the instance type's: `A100 or H100`, `40 GB or more`."""
    group: Name | None = None
    """The group of yours that it counts against. The oldest when absent."""


Priority = Annotated[int, Field(ge=-1_000_000, le=1_000_000, strict=True)]


class NewJob(NewInstance):
    command: Command
    preemptible: bool = False
    """It may run beyond the quota on idle GPUs, and is then sent back to the queue when they are needed."""
    time_limit: Duration | None = None
    """The lab's default when absent."""
    nodes: Annotated[int, Field(ge=1, le=MAX_NODES, strict=True)] = 1
    """Runs the command on this many nodes at once, each with the instance type's size."""
    priority: Priority = 0
    held: StrictBool = False
    after: Annotated[list[Id], Field(max_length=MAX_AWAITED)] = []
    """Jobs or sweeps of yours that must succeed first."""
    retries: Annotated[int, Field(ge=0, le=MAX_RETRIES, strict=True)] = 0
    """How often to run it again after a failure of its own."""
    code: Code | None = None
    own_folder: StrictBool = False
    """Starts each run in a lasting folder of its own, in the first Volume. One with `code` always is."""


class InstanceChange(Input):
    type: Name
    gpu_model: GpuModels | None = None


class JobChange(Patch):
    time_limit: Duration | None = None
    """The whole limit, from its start. Null takes it away, where the lab allows that."""
    priority: Priority = 0


class Stop(Input):
    reason: Note = ""
    """Shown to the owner."""


class NewSshPassword(Input):
    password: Annotated[str, Field(min_length=8, max_length=72), AfterValidator(_ssh_password)] | None = None
    """A new random one when absent."""


class WorkloadFilter(OwnedFilter):
    status: Status | None = None
    active: bool | None = None
    """True for those that are queued, starting or running; false for the others."""


class JobFilter(WorkloadFilter):
    sweep: Id | None = None
    in_sweep: bool | None = None
    """True for the runs of sweeps; false for separate Jobs."""
    gate: Gate | None = None
    """The queued Jobs that this keeps from the queue."""
    oldest_first: bool = False
    """For a sweep's Jobs, that is the order of their indexes. Ask for every page in the same order."""


class Unsettled(Paging):
    """Asks for the workloads that have not ended, or whose remains are not yet removed."""

    owner_id: str | None = None


_LIFE = ("admitted", "started", "updated", "requeued", "stopping", "ended", "deleted")
JOB = Topic("workloads", "job", Workload, ("submitted", *_LIFE))
INSTANCE = Topic("workloads", "instance", Workload, ("submitted", "refused", *_LIFE))

PATIENT = 30  # these answer once the processes are gone, if that is soon
SUBMIT_JOB = Rpc("workloads", "submit_job", NewJob, Job, Access.APPROVED, SLOW)
RERUN_JOB = Rpc("workloads", "rerun_job", Ref, Job, Access.APPROVED, SLOW)
LIST_JOBS = Rpc("workloads", "list_jobs", JobFilter, Page[Job], Access.APPROVED)
GET_JOB = Rpc("workloads", "get_job", Ref, Job, Access.APPROVED)
CHANGE_JOB = Rpc("workloads", "change_job", About[JobChange], Job, Access.APPROVED)
HOLD_JOB = Rpc("workloads", "hold_job", Ref, Job, Access.APPROVED)
RELEASE_JOB = Rpc("workloads", "release_job", Ref, Job, Access.APPROVED)
PUT_JOB_FIRST = Rpc("workloads", "put_job_first", Ref, Job, Access.APPROVED)
BUMP_JOB = Rpc("workloads", "bump_job", Ref, Job, Access.ADMIN)
RETRY_JOB = Rpc("workloads", "retry_job", Ref, Job, Access.APPROVED)
CANCEL_JOB = Rpc("workloads", "cancel_job", About[Stop], Job, Access.APPROVED, PATIENT)
DELETE_JOB = Rpc("workloads", "delete_job", Ref, Nothing, Access.APPROVED, PATIENT)
CREATE_INSTANCE = Rpc("workloads", "create_instance", NewInstance, Instance, Access.APPROVED, PATIENT)
LIST_INSTANCES = Rpc("workloads", "list_instances", WorkloadFilter, Page[Instance], Access.APPROVED)
GET_INSTANCE = Rpc("workloads", "get_instance", Ref, Instance, Access.APPROVED)
STOP_INSTANCE = Rpc("workloads", "stop_instance", About[Stop], Instance, Access.APPROVED, PATIENT)
START_INSTANCE = Rpc("workloads", "start_instance", Ref, Instance, Access.APPROVED, PATIENT)
CHANGE_INSTANCE = Rpc("workloads", "change_instance", About[InstanceChange], Instance, Access.APPROVED, 2 * PATIENT)
SET_SSH_PASSWORD = Rpc("workloads", "set_ssh_password", About[NewSshPassword], Instance, Access.APPROVED)
DELETE_INSTANCE = Rpc("workloads", "delete_instance", Ref, Nothing, Access.APPROVED, PATIENT)
SYNC_UNSETTLED = Rpc("workloads", "sync_unsettled", Unsettled, Page[Workload], Access.SERVICE)
"""But for those that only wait, of which the next gives the versions."""
SYNC_WAITING = Rpc("workloads", "sync_waiting", Unsettled, Versions, Access.SERVICE)
SYNC_WORKLOADS = Rpc("workloads", "sync_workloads", Ids, Page[Workload], Access.SERVICE)
