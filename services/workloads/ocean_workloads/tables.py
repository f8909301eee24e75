"""What the workloads service stores."""

from datetime import datetime

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from ocean_shared.clock import now
from ocean_shared.contracts.auth import UserStatus
from ocean_shared.contracts.volumes import VolumeStatus
from ocean_shared.contracts.workloads import Demand, Kind, NodeReports, Status
from ocean_shared.quantities import GIB
from ocean_shared.store import columns


class Table(SQLModel, registry=columns.new_registry()):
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


class VolumeRow(Table, table=True):
    __tablename__ = "volumes"

    id: str = Field(primary_key=True)
    version: int = 0
    owner_id: str = Field(index=True)
    owner_name: str
    name: str
    size: int = columns.big()
    status: VolumeStatus = columns.word(VolumeStatus, default=VolumeStatus.PENDING)
    reason: str = "Its storage is being made."
    node: str | None = None
    created_at: datetime = columns.time(default_factory=now)
    deleted: bool = False
    removed: bool = False
    """Deleted, and its data is gone too."""


class SweepRow(Table, table=True):
    __tablename__ = "sweeps"

    id: str = Field(primary_key=True)
    owner_id: str
    owner_name: str
    name: str
    created_at: datetime = columns.time(default_factory=now)


class WorkloadRow(Table, table=True):
    """A Job or an Instance, with its latest attempt."""

    __tablename__ = "workloads"
    __table_args__ = (
        sa.Index("ix_workloads_by_owner", "owner_id", "kind", "id"),
        sa.Index("ix_workloads_unsettled", "settled", "owner_id"),
    )

    id: str = Field(primary_key=True)
    version: int = 0
    kind: Kind = columns.word(Kind)
    owner_id: str
    owner_name: str
    name: str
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
    status: Status = columns.word(Status, default=Status.QUEUED)
    reason: str = "Waiting for its turn."
    provisional: bool = False
    """The quota service has yet to accept this attempt of an Instance."""
    admission_version: int = 0
    launched: bool = False
    stop_reason: str | None = None
    required_node: str | None = None
    node: str | None = None
    gpu_product: str | None = None
    gpu_model: str | None = None
    simulated: bool = False
    exit_code: int | None = None
    admitted_at: datetime | None = columns.time(default=None)
    started_at: datetime | None = columns.time(default=None)
    ended_at: datetime | None = columns.time(default=None)

    command: str | list[str] | None = columns.json(default=None)
    preemptible: bool = False
    sweep: str | None = Field(default=None, index=True)
    index: int | None = None
    log_sealed: bool = False

    host_key: bytes | None = None
    password: str | None = None
    ssh_host: str | None = None
    ssh_port: int | None = None
    access_digest: str | None = None
    """Of the keys and password that the running Instance was last given."""
