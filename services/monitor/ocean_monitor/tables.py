"""What the monitor service stores. Times are seconds since 1970, as in readings."""

from datetime import date

import sqlalchemy as sa
from pydantic import BaseModel, RootModel
from sqlmodel import Field

from ocean_monitor.usage.sums import Sums, sums_of
from ocean_monitor.usage.tally import Tally
from ocean_shared.contracts.efficiency import NodeGpus
from ocean_shared.contracts.messages import Person
from ocean_shared.contracts.monitor import Finding
from ocean_shared.contracts.readings import Totals
from ocean_shared.contracts.workloads import Demand, Kind
from ocean_shared.store import columns


class Table(columns.Row, registry=columns.new_registry()):
    pass


class Findings(RootModel[list[Finding]]):
    pass


class Outcome(BaseModel):
    succeeded: bool
    out_of_memory: bool
    totals: Totals | None


class WorkloadRow(Table, table=True):
    """A Job or Instance that was admitted at least once."""

    __tablename__ = "workloads"
    __table_args__ = (
        sa.Index(
            "ix_workloads_by_sweep",
            "sweep",
            "id",
            sqlite_where=sa.text("sweep IS NOT NULL"),
            postgresql_where=sa.text("sweep IS NOT NULL"),
        ),
        sa.Index(
            "ix_workloads_with_samples",
            "ended_at",
            "samples",
            sqlite_where=sa.text("samples > 0"),
            postgresql_where=sa.text("samples > 0"),
        ),
    )

    id: str = Field(primary_key=True)
    version: int = 0
    kind: Kind = columns.word(Kind)
    owner_id: str
    owner_name: str
    name: str
    type: str
    demand: Demand = columns.document(Demand)
    gpu_fraction: float = Field(default=1, sa_column_kwargs={"server_default": "1"})
    sweep: str | None = None
    attempt: int = 0
    ended_at: float | None = Field(default=None, index=True)
    """Of its latest admitted attempt. Null while one starts or runs."""
    running: bool = False
    waiting: bool = False
    """It is back in the queue."""
    simulated: bool = False
    deleted: bool = False
    samples: int = 0
    findings: Findings | None = columns.document(Findings, default=None)
    """Of its latest attempt that ran, once that is settled."""

    @property
    def owner(self) -> Person:
        return Person(id=self.owner_id, name=self.owner_name)


class PartRow(Table, table=True):
    """One rank of one attempt."""

    __tablename__ = "parts"
    __table_args__ = (
        sa.Index(
            "ix_parts_unsettled",
            "ended_at",
            sqlite_where=sa.text("settled = 0"),
            postgresql_where=sa.text("NOT settled"),
        ),
    )

    id: str = Field(primary_key=True)
    attempt: int = Field(primary_key=True)
    rank: int = Field(primary_key=True)
    node: str
    started_at: float | None = None
    ended_at: float | None = None
    tally: Tally | None = columns.document(Tally, default=None)
    outcome: Outcome | None = columns.document(Outcome, default=None)
    earlier: Sums | None = columns.document(Sums, default=None)
    """Of the attempts before it whose rows are gone."""
    settled: bool = False
    """It has ended, its agent was asked for the last readings, and it was judged."""
    silence: str | None = None
    """Why the agent gave none."""

    def sums(self, now: float) -> Sums:
        totals = self.outcome.totals if self.outcome else None
        return sums_of(self.tally or Tally(), totals, self.started_at, self.ended_at or now)


class SampleRow(Table, table=True):
    """A `Stretch`."""

    __tablename__ = "samples"
    __table_args__ = ({"sqlite_with_rowid": False},)

    id: str = Field(primary_key=True)
    rank: int = Field(primary_key=True)
    end: float = Field(primary_key=True)
    attempt: int = Field(primary_key=True)
    start: float
    seconds: float
    values: dict[str, float] = columns.json()
    partial: dict[str, float] = columns.json()


class DayRow(Table, table=True):
    """What one user's workloads held and used on one day, in UTC. Each figure is multiplied by seconds."""

    __tablename__ = "days"

    day: date = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    owner_name: str
    gpus_held: float = 0
    """By attempts that have ended."""
    gpus_measured: float = 0
    gpus_idle: float = 0
    gpus_used: float = 0
    cpus_asked: float = 0
    cpus_used: float = 0
    memory_asked: float = 0
    memory_used: float = 0
    simulated: bool = False


class NodeRow(Table, table=True):
    __tablename__ = "nodes"

    id: str = Field(primary_key=True)
    name: str = Field(unique=True)
    silent: bool = False
    state: NodeGpus = columns.document(NodeGpus)


class IdleRuleRow(Table, table=True):
    """The only row, once an admin has set the rule."""

    __tablename__ = "idle_rule"

    id: int = Field(default=1, primary_key=True)
    after: int | None
    warning: int


class IdleRow(Table, table=True):
    """An Instance that was warned or kept at some time."""

    __tablename__ = "idleness"

    id: str = Field(primary_key=True)
    version: int = 0
    attempt: int = 0
    kept_at: float | None = None
    reason: str = ""
    since: float = 0
    """With the next three, its `Notice`. 0 while it has none."""
    warned_at: float = 0
    stops_at: float = 0
    due: bool = False
