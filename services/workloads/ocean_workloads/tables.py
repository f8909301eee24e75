"""What the workloads service stores."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import RootModel
from sqlmodel import Field

from ocean_shared.clock import now
from ocean_shared.contracts.auth import UserStatus
from ocean_shared.contracts.efficiency import Idleness
from ocean_shared.contracts.messages import GroupRef
from ocean_shared.contracts.nodes import NodeReports
from ocean_shared.contracts.quota import Eviction, Placement
from ocean_shared.contracts.sweeps import SweepStatus
from ocean_shared.contracts.workloads import Code, Demand, Ending, Gate, Kind, Run, Status, StopWarning
from ocean_shared.quantities import GIB
from ocean_shared.store import columns
from ocean_workloads.lifecycle.ranks import RankEnd


class Table(columns.Row, registry=columns.new_registry()):
    pass


class InstallationRow(Table, table=True):
    """The only row."""

    __tablename__ = "installation"

    id: str = Field(primary_key=True)
    """Marks all that this Ocean makes in a cluster."""
    secret: str
    runtime: str
    nodes: NodeReports = columns.document(NodeReports)
    seeded: list[str] = columns.json(default_factory=list)
    """The defaults that were offered once, so that those an admin deleted do not come back."""
    limits_version: int = 1
    max_volume_size: int = columns.big(default=100 * GIB)
    storage_per_user: int = columns.big(default=500 * GIB)
    max_instance_gpus: int = 1
    default_time_limit: int | None = None
    max_time_limit: int | None = None
    restored: bool = False
    """From a backup, and the runtime may still have what came after it."""


class OwnerRow(Table, table=True):
    """What this service needs to know of a user."""

    __tablename__ = "owners"

    id: str = Field(primary_key=True)
    version: int
    status: UserStatus = columns.word(UserStatus)
    ssh_keys: list[str] = columns.json()
    storage: int | None = columns.big(default=None)


class InstanceTypeRow(Table, table=True):
    __tablename__ = "instance_types"

    id: str = Field(primary_key=True)
    version: int = 1
    name: str = Field(unique=True)
    cpus: float
    memory: int = columns.big()
    gpus: int
    gpu_model: str | None


class ImageRow(Table, table=True):
    __tablename__ = "images"

    id: str = Field(primary_key=True)
    version: int = 1
    name: str = Field(unique=True)
    reference: str
    description: str
    default: bool


class SweepRow(Table, table=True):
    """It holds the command and environment once, for what may be 10,000 Jobs."""

    __tablename__ = "sweeps"
    __table_args__ = (
        sa.Index("ix_sweeps_by_owner", "owner_id", "id"),
        sa.Index("ix_sweeps_by_status", "status", "owner_id", "id"),
    )

    id: str = Field(primary_key=True)
    version: int = 0
    owner_id: str
    owner_name: str
    name: str
    type: str
    command: str | list[str] = columns.json()
    env: dict[str, str] = columns.json()
    grid: dict[str, list[str]] | None = columns.json(default=None)
    size: int
    after: list[str] = columns.json()
    max_running: int | None
    priority: int
    time_limit: int | None
    canary: bool
    on_trial: bool
    """Its canary has yet to succeed."""
    held: bool
    halted: bool = False
    """Held because its canary did not succeed."""
    cancelled: bool = False
    status: SweepStatus = columns.word(SweepStatus, default=SweepStatus.ACTIVE)
    reason: str = ""
    created_at: datetime = columns.time(default_factory=now)
    ended_at: datetime | None = columns.time(default=None)
    deleted: bool = False


class AwaitRow(Table, table=True):
    """A Job or sweep waits for another's success. The row goes with that success."""

    __tablename__ = "awaits"

    waiter: str = Field(primary_key=True)
    awaited: str = Field(primary_key=True, index=True)
    broken: bool = False
    """That one did not succeed, and the waiter is cancelled until it is run again."""


class Runs(RootModel[list[Run]]):
    pass


class Placements(RootModel[list[Placement]]):
    pass


ENDED = sa.text("status NOT IN ('queued', 'starting', 'running')")
"""A query must say it in these words for SQLite to use the index that has only those rows."""
_IN_SWEEP = sa.text("sweep IS NOT NULL")


def _only(rows: sa.TextClause) -> dict[str, Any]:
    return {"sqlite_where": rows, "postgresql_where": rows}


class WorkloadRow(Table, table=True):
    """A Job or an Instance, with its latest attempt."""

    __tablename__ = "workloads"
    __table_args__ = (
        sa.Index("ix_workloads_by_owner", "owner_id", "kind", "id"),
        sa.Index("ix_workloads_by_status", "kind", "status", "id"),
        sa.Index("ix_workloads_ended", "owner_id", "kind", "status", "id", "sweep", **_only(ENDED)),
        sa.Index("ix_workloads_unsettled", "settled", "owner_id", "sweep"),
        sa.Index("ix_workloads_in_order", "sweep", "kind", "owner_id", "id"),
        sa.Index("ix_workloads_by_sweep", "sweep", "status", "gate", "priority", "id", "deleted", **_only(_IN_SWEEP)),
    )

    id: str = Field(primary_key=True)
    version: int = 0
    kind: Kind = columns.word(Kind)
    owner_id: str
    owner_name: str
    name: str
    group: GroupRef | None = columns.document(GroupRef, default=None)
    type: str
    demand: Demand = columns.document(Demand)
    image: str
    volumes: list[str] = columns.json()
    volume_ids: list[str] = columns.json()
    env: dict[str, str] = columns.json()
    trace: str | None
    created_at: datetime = columns.time(default_factory=now)
    deleted: bool = False
    settled: bool = False
    """It has ended, and nothing of it is left to remove from the runtime."""

    attempt: int = 1
    cleared: int = 0
    """Attempts up to this one are gone from the runtime."""
    runs: Runs | None = columns.document(Runs, default=None)
    restarts: int = 0
    status: Status = columns.word(Status, default=Status.QUEUED)
    reason: str = "Waiting for its turn."
    provisional: bool = False
    """The quota service has yet to accept this attempt of an Instance."""
    admission_version: int = 0
    required_node: str | None = None
    placements: Placements | None = columns.document(Placements, default=None)
    launched: bool = False
    lent: bool = False
    warning: StopWarning | None = columns.document(StopWarning, default=None)
    """The quota service's."""
    idleness: Idleness | None = columns.document(Idleness, default=None)
    """The monitor's latest word, with `stops_at` counted from when this service heard it."""
    stop_reason: str | None = None
    eviction: Eviction | None = columns.document(Eviction, default=None)
    signalled: bool = False
    """SIGTERM may have reached it, so its exit code tells nothing, unless the runtime knows that none did."""
    failure: RankEnd | None = columns.document(RankEnd, default=None)
    """Of the first rank to fail, kept while the others are stopped."""
    exit_code: int | None = None
    admitted_at: datetime | None = columns.time(default=None)
    started_at: datetime | None = columns.time(default=None)
    ended_at: datetime | None = columns.time(default=None)

    command: str | list[str] | None = columns.json(default=None)
    code: Code | None = columns.document(Code, default=None)
    folder: str | None = None
    """In its first Volume. The runs of a sweep each have one below it, named by their index."""
    image_digest: str | None = None
    rerun_of: str | None = None
    preemptible: bool = False
    time_limit: int | None = None
    priority: int = 0
    bumped_at: datetime | None = columns.time(default=None)
    likeness: str = ""
    sweep: str | None = None
    index: int | None = None
    after: list[str] = columns.json(default_factory=list)
    gate: Gate | None = columns.word(Gate, default=None)
    held: bool = False
    fenced: int | None = None
    """The attempt that may still run on a lost node."""
    retries: int = 0
    own_failures: int = 0
    machine_failures: int = 0
    unplaced: int = 0
    """Attempts in a row that their node refused."""
    avoid_nodes: list[str] = columns.json(default_factory=list)
    spooled: int = 0
    """The latest attempt that left output in the runtime."""
    sealed: int = 0
    """The output of attempts up to this one is stored."""

    host_key: bytes | None = None
    password: str | None = None
    ssh_host: str | None = None
    ssh_port: int | None = None
    access_digest: str | None = None
    """Of the keys and password that the running Instance was last given."""

    @property
    def nodes(self) -> list[str]:
        return [placement.node for placement in self.placements.root] if self.placements else []

    @property
    def own_folder(self) -> str | None:
        return f"{self.folder}/{self.index}" if self.folder and self.sweep else self.folder

    @property
    def idle_warning(self) -> StopWarning | None:
        idle = self.idleness
        if (
            idle
            and idle.stops_at
            and (idle.attempt, self.status) == (self.attempt, Status.RUNNING)
            and not self.stopping
        ):
            return StopWarning(at=idle.stops_at, ending=Ending.IDLE, reason=idle.reason)
        return None

    @property
    def stopping(self) -> bool:
        return bool(self.stop_reason or self.eviction or self.failure) and not self.status.ended
