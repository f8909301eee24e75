"""Messages of the workloads service on Instances and Jobs."""

import re
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from ocean_shared.contracts.fields import Id, Input, Name, Note, Size
from ocean_shared.contracts.messages import About, Access, Ids, Nothing, Page, Paging, Person, Ref, Rpc, Topic
from ocean_shared.contracts.nodes import NodeReport
from ocean_shared.contracts.volumes import OwnedFilter

MAX_COMMAND_BYTES = 64 * 1024
MAX_ENV_BYTES = 32 * 1024
MAX_WORDS = 2000
MAX_REPEAT = 1000
_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def _within(limit: int, texts: list[str], what: str) -> None:
    if len(texts) > MAX_WORDS:
        raise ValueError(f"At most {MAX_WORDS} words fit in {what}. Put the rest in a file in a Volume.")
    if any("\0" in text for text in texts):
        raise ValueError(f"Remove the NUL character from {what}.")
    try:
        size = sum(len(text.encode()) + 1 for text in texts)
    except UnicodeEncodeError:
        raise ValueError(f"Write {what} as valid Unicode.") from None
    if size > limit:
        raise ValueError(f"At most {limit // 1024} KiB fit in {what}. Put the rest in a file in a Volume.")


def _command(command: object) -> object:
    words = [command] if isinstance(command, str) else command
    if not (isinstance(words, list) and words and all(isinstance(word, str) for word in words) and words[0].strip()):
        raise ValueError('Give a shell line, or a list of arguments such as ["python", "train.py"].')
    _within(MAX_COMMAND_BYTES, words, "the command")
    return command


def _env(env: dict[str, str]) -> dict[str, str]:
    for name in env:
        if not _VARIABLE.fullmatch(name):
            raise ValueError("A variable's name has letters, digits and _ only, and no digit first.")
        if name == "NVIDIA_VISIBLE_DEVICES":
            raise ValueError("Ocean sets NVIDIA_VISIBLE_DEVICES. Choose GPUs with the instance type.")
    _within(MAX_ENV_BYTES, [*env, *env.values()], "the environment")
    return env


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
    """What each rank needs, frozen at submission."""

    cpus: float
    memory: Size
    gpus: int
    gpu_model: str | None = None
    ranks: int = 1

    @property
    def millicpus(self) -> int:
        return round(self.cpus * 1000)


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
    simulated: bool
    """Its GPUs are simulated."""
    exit_code: int | None
    created_at: datetime
    admitted_at: datetime | None
    started_at: datetime | None
    ended_at: datetime | None
    deleted: bool


class Job(Workload):
    command: str | list[str]
    env: dict[str, str] | None
    """For its owner only."""
    preemptible: bool
    sweep: str | None
    index: int | None


class Ssh(BaseModel):
    host: str
    port: int
    user: str = "root"
    host_key: str
    password: str | None
    """For its owner only."""


class Instance(Workload):
    env: dict[str, str] | None
    """For its owner only."""
    ssh: Ssh | None
    """Known from its first start on."""


class NewInstance(Input):
    name: Name
    type: Name
    volumes: Annotated[list[Name], Field(min_length=1, max_length=16)]
    image: Annotated[str, Field(min_length=1, max_length=255)] | None = None
    """A name from the admin's list, or any public image. The list's default when absent."""
    env: Annotated[dict[str, str], AfterValidator(_env)] = {}


class NewJob(NewInstance):
    command: Annotated[str | list[str], BeforeValidator(_command)]
    preemptible: bool = False


class NewSweep(NewJob):
    repeat: Annotated[int, Field(ge=1, le=MAX_REPEAT, strict=True)]


class Sweep(BaseModel):
    id: str
    owner: Person
    name: str
    jobs: dict[Status, int]
    created_at: datetime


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


class Unsettled(Paging):
    """Asks for the workloads that have not ended, or whose remains are not yet removed."""

    owner_id: str | None = None


class OutputQuery(BaseModel):
    id: str
    attempt: int
    rank: int
    offset: int
    """All before it is safely stored."""


class Output(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    data: bytes
    final: bool
    lost: bool


class NodeReports(BaseModel):
    version: int
    nodes: list[NodeReport]


_LIFE = ("admitted", "started", "updated", "requeued", "stopping", "ended", "deleted")
JOB = Topic("workloads", "job", Workload, ("submitted", *_LIFE))
INSTANCE = Topic("workloads", "instance", Workload, ("submitted", "refused", *_LIFE))
NODES = Topic("workloads", "nodes", NodeReports, ("observed",))

_PATIENT = 30  # these answer once the processes are gone, if that is soon
SUBMIT_JOB = Rpc("workloads", "submit_job", NewJob, Job, Access.APPROVED)
LIST_JOBS = Rpc("workloads", "list_jobs", JobFilter, Page[Job], Access.APPROVED)
GET_JOB = Rpc("workloads", "get_job", Ref, Job, Access.APPROVED)
CANCEL_JOB = Rpc("workloads", "cancel_job", About[Stop], Job, Access.APPROVED, _PATIENT)
DELETE_JOB = Rpc("workloads", "delete_job", Ref, Nothing, Access.APPROVED, _PATIENT)
SUBMIT_SWEEP = Rpc("workloads", "submit_sweep", NewSweep, Sweep, Access.APPROVED, _PATIENT)
GET_SWEEP = Rpc("workloads", "get_sweep", Ref, Sweep, Access.APPROVED)
CANCEL_SWEEP = Rpc("workloads", "cancel_sweep", About[Stop], Sweep, Access.APPROVED, _PATIENT)
CREATE_INSTANCE = Rpc("workloads", "create_instance", NewInstance, Instance, Access.APPROVED, _PATIENT)
LIST_INSTANCES = Rpc("workloads", "list_instances", WorkloadFilter, Page[Instance], Access.APPROVED)
GET_INSTANCE = Rpc("workloads", "get_instance", Ref, Instance, Access.APPROVED)
STOP_INSTANCE = Rpc("workloads", "stop_instance", About[Stop], Instance, Access.APPROVED, _PATIENT)
START_INSTANCE = Rpc("workloads", "start_instance", Ref, Instance, Access.APPROVED, _PATIENT)
SET_SSH_PASSWORD = Rpc("workloads", "set_ssh_password", About[NewSshPassword], Instance, Access.APPROVED)
DELETE_INSTANCE = Rpc("workloads", "delete_instance", Ref, Nothing, Access.APPROVED, _PATIENT)
SYNC_UNSETTLED = Rpc("workloads", "sync_unsettled", Unsettled, Page[Workload], Access.SERVICE)
SYNC_WORKLOADS = Rpc("workloads", "sync_workloads", Ids, Page[Workload], Access.SERVICE)
SYNC_NODES = Rpc("workloads", "sync_nodes", Nothing, NodeReports, Access.SERVICE)
READ_OUTPUT = Rpc("workloads", "read_output", OutputQuery, Output, Access.SERVICE, _PATIENT)
