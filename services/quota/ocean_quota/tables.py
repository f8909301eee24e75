"""What the quota service stores."""

from datetime import datetime
from enum import StrEnum

from pydantic import RootModel
from sqlmodel import Field, Index, col

from ocean_shared.clock import now
from ocean_shared.contracts.gpu_catalog import Inventory
from ocean_shared.contracts.quota import Eviction, Placement
from ocean_shared.contracts.scheduling import Scheduling
from ocean_shared.contracts.workloads import Demand, Kind, StopWarning
from ocean_shared.store import columns


class Table(columns.Row, registry=columns.new_registry()):
    pass


class Stage(StrEnum):
    GATED = "gated"
    """The workloads service keeps it from the queue."""
    WAITING = "waiting"
    HOLDING = "holding"
    DONE = "done"


class Placements(RootModel[tuple[Placement, ...]]):
    """By rank."""


class ClaimRow(Table, table=True):
    """A workload's latest attempt. It stays when done, so that a late event cannot bring it back.

    Its times are seconds since 1970, as the policy takes them.
    """

    __tablename__ = "claims"

    id: str = Field(primary_key=True)
    workload_version: int
    version: int = 0
    attempt: int
    stage: Stage = columns.word(Stage, index=True)
    kind: Kind = columns.word(Kind)
    name: str
    owner_id: str
    owner_name: str
    demand: Demand = columns.document(Demand)
    required_node: str | None
    avoid_nodes: str = ""
    """With spaces between."""
    group_id: str | None = None
    group_name: str | None = None
    sweep: str | None = None
    likeness: str = ""
    preemptible: bool = False
    priority: int = 0
    bumped_at: float | None = None
    time_limit: int | None = None
    queued_at: float = 0
    started_at: float | None = None
    stopping: bool = False
    trace: str | None

    reason: str = ""
    promised: Placements | None = columns.document(Placements, default=None)
    """Where it will start once those that were evicted for it have gone."""
    placements: Placements | None = columns.document(Placements, default=None)
    admitted_at: float | None = None
    yields_from: float | None = None
    lent: bool = False
    warning: StopWarning | None = columns.document(StopWarning, default=None)
    warned_at: float | None = None
    eviction: Eviction | None = columns.document(Eviction, default=None)


LIVE = col(ClaimRow.stage).in_([Stage.WAITING, Stage.HOLDING])


class HoldRow(Table, table=True):
    """The ledger: who held what, where, from when to when. One row for each rank of each attempt."""

    __tablename__ = "holds"
    __table_args__ = (
        Index("ix_holds_period", "ended_at", "started_at"),
        Index("ix_holds_by_owner", "owner_id", "ended_at", "started_at"),
    )

    workload_id: str = Field(primary_key=True)
    attempt: int = Field(primary_key=True)
    rank: int = Field(default=0, primary_key=True)
    kind: Kind = columns.word(Kind, default=Kind.JOB)
    name: str = ""
    owner_id: str
    owner_name: str = ""
    group_id: str | None = None
    group_name: str | None = None
    node: str
    gpu_model: str | None
    gpus: int
    fraction: float = Field(default=1, sa_column_kwargs={"server_default": "1"})
    """The part of a card that each of them is."""
    weight: float = 1
    """What an hour on one of its GPUs counted for when it began."""
    simulated: bool = False
    lent: bool = False
    """Whether it ever was."""
    millicpus: int
    memory_bytes: int = columns.big()
    started_at: datetime = columns.time(default_factory=now)
    ended_at: datetime | None = columns.time(default=None)
    reported: bool = False
    """How the run went has been heard, and must not count again."""


OPEN = col(HoldRow.ended_at).is_(None)


class UseRow(Table, table=True):
    """An owner's closed holds, decayed up to `at`."""

    __tablename__ = "recent_use"

    owner_id: str = Field(primary_key=True)
    gpu_seconds: float = 0
    """Weighted."""
    cpu_seconds: float = 0
    """Of work that has no GPU."""
    at: float


class DurationRow(Table, table=True):
    """How long an owner's latest successful Jobs took, of those that have one trait in common."""

    __tablename__ = "durations"

    owner_id: str = Field(primary_key=True)
    trait: str = Field(primary_key=True)
    value: str = Field(primary_key=True)
    seconds: list[float] = columns.json()
    at: float


class GroupRow(Table, table=True):
    """The auth service's latest word on a group."""

    __tablename__ = "groups"

    id: str = Field(primary_key=True)
    version: int
    name: str
    gpus: int | None
    deleted: bool


class MemberRow(Table, table=True):
    """A deleted group has none."""

    __tablename__ = "members"

    group_id: str = Field(primary_key=True)
    user_id: str = Field(primary_key=True, index=True)


class InventoryRow(Table, table=True):
    """The only row: the catalog's latest word."""

    __tablename__ = "inventory"

    id: int = Field(default=1, primary_key=True)
    inventory: Inventory = columns.document(Inventory)


class ClusterRow(Table, table=True):
    """The only row: what admins have set."""

    __tablename__ = "cluster"

    id: int = Field(default=1, primary_key=True)
    show_names: bool = True


class SchedulingRow(Table, table=True):
    """The only row: the lab's rules, once an admin has changed any."""

    __tablename__ = "scheduling"

    id: int = Field(default=1, primary_key=True)
    rules: Scheduling = columns.document(Scheduling)
