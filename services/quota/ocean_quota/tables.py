"""What the quota service stores."""

from datetime import date, datetime
from enum import StrEnum

from sqlmodel import Field, SQLModel

from ocean_shared.clock import now
from ocean_shared.contracts.gpu_catalog import Inventory
from ocean_shared.contracts.messages import Person
from ocean_shared.contracts.quota import Placement, RequestStatus, Terms
from ocean_shared.contracts.workloads import Demand, Kind
from ocean_shared.store import columns


class Table(SQLModel, registry=columns.new_registry()):
    pass


class RequestRow(Table, table=True):
    """Once approved, it is a grant."""

    __tablename__ = "requests"

    id: str = Field(primary_key=True)
    version: int = 1
    owner_id: str = Field(index=True)
    owner_name: str
    gpus: int
    start: date
    end: date = Field(index=True)
    requested: Terms | None = columns.document(Terms, default=None)
    reason: str
    status: RequestStatus = columns.word(RequestStatus, default=RequestStatus.PENDING)
    note: str = ""
    decided_by: Person | None = columns.document(Person, default=None)
    decided_at: datetime | None = columns.time(default=None)
    created_at: datetime = columns.time(default_factory=now)


class Stage(StrEnum):
    WAITING = "waiting"
    HOLDING = "holding"
    DONE = "done"


class ClaimRow(Table, table=True):
    """A workload's latest attempt. It stays when done, so that a late event cannot bring it back."""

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
    placement: Placement | None = columns.document(Placement, default=None)
    reason: str = ""
    trace: str | None


class HoldRow(Table, table=True):
    """The ledger: who held what, where, from when to when."""

    __tablename__ = "holds"

    workload_id: str = Field(primary_key=True)
    attempt: int = Field(primary_key=True)
    rank: int = Field(default=0, primary_key=True)
    owner_id: str = Field(index=True)
    node: str
    gpu_model: str | None
    gpus: int
    millicpus: int
    memory_bytes: int = columns.big()
    started_at: datetime = columns.time(default_factory=now)
    ended_at: datetime | None = columns.time(default=None, index=True)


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
