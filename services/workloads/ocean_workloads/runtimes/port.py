"""What the workloads service asks of a runtime. Every call may be repeated, also after a crash."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from ocean_shared.contracts.nodes import NodeReport
from ocean_shared.contracts.readings import GpuState, Site, Totals
from ocean_workloads.keeper.files import Json
from ocean_workloads.keeper.tasks import Task

DATASETS = "/dataset"
"""Also stands for a Volume's id, where a keeper is to look at the datasets."""
SCRATCH = "/scratch"
HOME = "/home/ocean"
"""A link to `Launch.home`, so that paths into it hold wherever its Volume is mounted."""
PRIVATE = ".home"
"""The owner's home folder in a Volume."""
COVERED = (PRIVATE, ".ocean")
"""Whoever has the Volume read-only finds these empty. Snapshots and uploads may come from the home, or go there."""


class RuntimeUnavailable(Exception):
    """The runtime cannot do this now, and may later. The text is a sentence for the workload's owner."""


@dataclass(frozen=True, order=True)
class Attempt:
    """One start of a Job or Instance, and one rank of it."""

    workload: str
    """An id of lower-case letters, digits and one hyphen, at most 24 long: `job-01jb2x7k9m3qv8tz4c`."""
    number: int
    rank: int = 0

    def __str__(self) -> str:
        return f"{self.workload}-{self.number}-{self.rank}"

    @classmethod
    def parse(cls, name: str) -> "Attempt":
        workload, number, rank = name.rsplit("-", 2)
        return cls(workload, int(number), int(rank))


@dataclass(frozen=True)
class Mount:
    volume: str
    path: str
    """Ends in the Volume's name for all but the first mount, so it may hold any text but `/` and controls."""
    read_only: bool = False


@dataclass(frozen=True)
class Place:
    """A folder in a mounted Volume. The runtime makes it if it is missing."""

    mount: Mount
    folder: str

    @property
    def path(self) -> str:
        return f"{self.mount.path}/{self.folder}"


@dataclass(frozen=True)
class RegistryLogin:
    registry: str
    username: str
    password: str = field(repr=False)


@dataclass(frozen=True)
class Access:
    """Who may log in to an Instance as root."""

    host_key: bytes
    """An Ed25519 private key in dropbear's format."""
    authorized_keys: tuple[str, ...]
    password_hash: str
    """In crypt(3) form (bcrypt)."""


@dataclass(frozen=True)
class Launch:
    """All that a runtime needs to start an attempt. A Job has a `command`, an Instance has `access`."""

    attempt: Attempt
    node: str
    image: str
    millicpus: int
    memory_bytes: int
    gpus: int
    gpu_product: str | None
    """Which of the node's `GpuReport`s the GPUs come from."""
    mounts: Sequence[Mount]
    env: Mapping[str, str]
    """Added to the image's environment. The runtime itself adds only what selects GPUs, and ranks' addresses."""
    command: Sequence[str] | None = None
    access: Access | None = None
    ranks: int = 1
    """With several, no rank's command runs until all can, and each gets MASTER_ADDR and PET_MASTER_ADDR."""
    gpu_resource: str = ""
    """The `resource` of that `GpuReport`."""
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)
    """More of the environment, which no manifest and no file on disk may show."""
    login: RegistryLogin | None = None
    home: Place | None = None
    workdir: Place | None = None

    @property
    def working_directory(self) -> str:
        return self.workdir.path if self.workdir else self.mounts[0].path if self.mounts else "/root"


class Cause(StrEnum):
    EXITED = "exited"
    OUT_OF_MEMORY = "out_of_memory"
    NO_SUCH_IMAGE = "no_such_image"
    CANNOT_START = "cannot_start"
    BAD_INPUT = "bad_input"
    """Its code or a secret cannot be had, which is no node's fault."""
    OUT_OF_DISK = "out_of_disk"
    """It went beyond its own room outside its Volumes."""
    EVICTED = "evicted"
    NODE_LOST = "node_lost"
    REMOVED = "removed"
    """Deleted or killed from outside Ocean."""


@dataclass(frozen=True)
class Starting:
    reason: str
    """A sentence on what it waits for, steady while nothing changes. Empty when there is nothing to tell."""


@dataclass(frozen=True)
class Running:
    """A Job's command has started; an Instance's SSH server has answered at its host and port."""

    ssh_host: str | None = None
    image_digest: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Unplaceable:
    """Nothing has run, and the node will not take it: the attempt should give its hold back."""

    reason: str


@dataclass(frozen=True)
class Ended:
    """The processes are gone, or their node is."""

    cause: Cause
    exit_code: int | None = None
    """128 plus the signal for a command that a signal ended; 127 for one that was not found."""
    detail: str = ""
    unconfirmed: bool = False
    """Its node cannot be reached, so its processes may still run. Observed so until they are known to be gone."""
    totals: Totals | None = field(default=None, compare=False)
    unprompted: bool = field(default=False, compare=False)
    """Its command certainly exited before any `stop` reached it."""
    image_digest: str | None = field(default=None, compare=False)


Observation = Starting | Running | Unplaceable | Ended


@dataclass(frozen=True)
class Output:
    data: bytes
    final: bool = False
    """No byte follows these, ever."""
    lost: bool = False
    """Final because the rest cannot be had: the node or the pod is gone."""
    stamps: Sequence[tuple[int, int]] = field(default=(), compare=False)
    """Offsets, each with the second in which the bytes from it were written. The first may be before `data`."""
    kept_from: int = 0
    """The bytes that were asked for have been let go, up to here."""


@dataclass(frozen=True)
class VolumeState:
    bound: bool
    reason: str
    """A sentence: what it waits for, or what to know of it (such as a size that is not enforced)."""
    node: str | None = None
    """The only node that can mount it, when there is one."""


@dataclass(frozen=True)
class StoredVolume:
    volume: str
    place: str
    """Where an operator finds it: a claim's NAMESPACE/NAME, or a folder."""
    size_bytes: int | None = None
    """None where storage has no size of its own."""


class Runtime(Protocol):
    async def open(self, changed: Callable[[str | None], None], require_lease: Callable[[], None] = ...) -> None:
        """Take up what runs already. Calls `changed` on the event loop, promptly and without idle polling,
        with a workload's or Volume's id when its state may have changed, or with None for the nodes.
        Calls `require_lease` before it changes what another copy of the service may be in charge of by now."""

    async def close(self) -> None:
        """Stop watching. Workloads go on."""

    def limitations(self) -> list[str]:
        """Sentences for the operator, on what this runtime cannot do here."""

    def nodes(self) -> list[NodeReport]: ...

    async def ensure_volume(self, volume: str, size_bytes: int) -> VolumeState:
        """Make it, or make it this large where `objection_to_growing` has none."""

    def objection_to_growing(self, volume: str) -> str | None: ...

    async def stored_volumes(self) -> list[StoredVolume]:
        """All the storage of this installation's Volumes, whoever asked for it, but for what is being deleted."""

    async def ask_keeper(self, volume: str, task: Task, arguments: Json) -> Json:
        """Do it on that Volume's files, whether or not a workload has them. Raises `KeeperRefusal`."""

    async def remove_volume(self, volume: str) -> None:
        """Delete it and its data."""

    async def ensure_port(self, instance: str) -> int:
        """The Instance's SSH port: the same across its attempts and restarts of Ocean, until released."""

    async def release_port(self, instance: str) -> None: ...

    async def ports(self) -> list[str]:
        """The Instances that have one."""

    def attempts(self) -> Collection[Attempt]:
        """All that have not been removed. It changes with them."""

    async def start(self, launch: Launch) -> None:
        """Start the attempt unless it exists already. What can never start is observed as `Ended`."""

    async def observe(self, attempt: Attempt) -> Observation | None:
        """None only when the attempt certainly does not exist, never because a cache is behind."""

    async def set_access(self, attempt: Attempt, access: Access) -> None:
        """Put new keys and password into effect in a running Instance, within a few seconds."""

    async def stop(self, attempt: Attempt, grace_seconds: int) -> None:
        """Begin to end it, without waiting: SIGTERM to its processes, SIGKILL after the grace, which a
        repeated call does not prolong. Its output stays readable. It then shows as `Ended`, or as None."""

    async def read_output(self, attempt: Attempt, offset: int, limit: int, wait_seconds: float) -> Output:
        """A Job's stdout and stderr as written, from `offset`. Answers as soon as there is a byte or the end,
        and with no data after the wait. The caller has stored all before `offset`, which may be let go.
        An attempt that ended without running gives a final, empty answer; one that does not exist, `lost`."""

    async def remove(self, attempt: Attempt) -> None:
        """Remove all that is left of it, killing what still runs."""

    def sites(self) -> list[Site] | None:
        """Where attempts are, for an agent in Ocean's own process. None where each node has an agent of its own."""

    async def call_agent(self, node: str, path: str, seconds: float) -> str:
        """The answer of that node's agent to a GET."""

    def withhold(self, node: str, gpus: Sequence[GpuState]) -> None:
        """These, and no others of that node, are in trouble: count them as foreign, and hand none out if it can."""
