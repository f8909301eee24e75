"""Messages of the workloads service on sweeps."""

import math
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StrictBool, WithJsonSchema, model_validator

from ocean_shared.contracts.commands import environment
from ocean_shared.contracts.fields import Duration, Patch
from ocean_shared.contracts.files import SLOW
from ocean_shared.contracts.messages import About, Access, Nothing, Page, Paging, Person, Ref, Rpc, Topic
from ocean_shared.contracts.volumes import OwnedFilter
from ocean_shared.contracts.workloads import PATIENT, NewJob, Priority, Status, Stop, Workload

MAX_RUNS = 10_000
MAX_GRID_NAMES = 32


def _value(value: object) -> object:
    """As JSON spells it, since the environment holds only text."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, int | float) else value


def _grid(grid: dict[str, list[str]]) -> dict[str, list[str]]:
    if not 1 <= len(grid) <= MAX_GRID_NAMES or not all(grid.values()):
        raise ValueError(f"A grid has 1 to {MAX_GRID_NAMES} names, each with at least one value.")
    for name, values in grid.items():
        for value in values:
            environment({name: value})
    return grid


GridValue = Annotated[
    str, Field(max_length=1000), BeforeValidator(_value), WithJsonSchema({"type": ["string", "number", "boolean"]})
]
RunCount = Annotated[int, Field(ge=1, le=MAX_RUNS, strict=True)]


class NewSweep(NewJob):
    repeat: RunCount | None = None
    """With a grid, how often each combination runs."""
    grid: Annotated[dict[str, list[GridValue]], AfterValidator(_grid)] | None = None
    """A run for every combination. The last name changes fastest."""
    max_running: RunCount | None = None
    canary: StrictBool = False
    """Run one first, and hold the rest unless it succeeds."""

    @property
    def runs(self) -> int:
        return (self.repeat or 1) * math.prod(len(values) for values in (self.grid or {}).values())

    @model_validator(mode="after")
    def _has_runs(self) -> Self:
        if not (self.repeat or self.grid):
            raise ValueError("Give `repeat`, a `grid`, or both.")
        self.require_not_too_many()
        return self

    def require_not_too_many(self) -> None:
        if self.runs > MAX_RUNS:
            raise ValueError(f"That makes {self.runs} runs, and a sweep has {MAX_RUNS} at most. Split it.")


class SweepChange(Patch):
    max_running: RunCount | None = None
    """Null lifts the cap. Lowering it stops nothing that runs."""
    priority: Priority = 0
    time_limit: Duration | None = None
    """For every run that has not ended."""


class SweepStatus(StrEnum):
    ACTIVE = "active"
    WAITING = "waiting"
    """For its canary, or for what it comes after."""
    HELD = "held"
    """By its owner, or because its canary did not succeed."""
    ENDED = "ended"


class SweepState(BaseModel):
    """What events tell of a sweep: all but its command and values."""

    id: str
    version: int = 0
    owner: Person
    name: str
    status: SweepStatus = SweepStatus.ACTIVE
    reason: str = ""
    jobs: dict[Status, int]
    max_running: int | None = None
    priority: int = 0
    time_limit: int | None = None
    canary: bool = False
    created_at: datetime
    ended_at: datetime | None = None


class Sweep(SweepState):
    type: str = ""
    command: str | list[str] = ""
    grid: dict[str, list[str]] | None = None
    """For its owner only, and left out of lists."""
    after: list[str] = []


class SweepFilter(OwnedFilter):
    status: SweepStatus | None = None
    active: bool | None = None
    """True for those that have not ended; false for the others."""


class Backlog(BaseModel):
    """The runs of an active sweep that it has yet to put in the queue."""

    next: Workload
    count: int
    max_running: int | None


SWEEP = Topic("workloads", "sweep", SweepState, ("submitted", "updated", "halted", "ended", "deleted"))
"""`halted`: its canary did not succeed."""

SUBMIT_SWEEP = Rpc("workloads", "submit_sweep", NewSweep, Sweep, Access.APPROVED, SLOW)
RERUN_SWEEP = Rpc("workloads", "rerun_sweep", Ref, Sweep, Access.APPROVED, SLOW)
LIST_SWEEPS = Rpc("workloads", "list_sweeps", SweepFilter, Page[Sweep], Access.APPROVED)
GET_SWEEP = Rpc("workloads", "get_sweep", Ref, Sweep, Access.APPROVED)
CHANGE_SWEEP = Rpc("workloads", "change_sweep", About[SweepChange], Sweep, Access.APPROVED, PATIENT)
HOLD_SWEEP = Rpc("workloads", "hold_sweep", Ref, Sweep, Access.APPROVED)
RELEASE_SWEEP = Rpc("workloads", "release_sweep", Ref, Sweep, Access.APPROVED)
RERUN_FAILED = Rpc("workloads", "rerun_failed", Ref, Sweep, Access.APPROVED, PATIENT)
CANCEL_SWEEP = Rpc("workloads", "cancel_sweep", About[Stop], Sweep, Access.APPROVED, PATIENT)
DELETE_SWEEP = Rpc("workloads", "delete_sweep", Ref, Nothing, Access.APPROVED, PATIENT)
SYNC_BACKLOGS = Rpc("workloads", "sync_backlogs", Paging, Page[Backlog], Access.SERVICE, timeout=2)
