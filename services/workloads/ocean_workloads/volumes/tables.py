"""What is stored of Volumes."""

from datetime import datetime

from sqlmodel import Field

from ocean_shared.clock import now
from ocean_shared.contracts.volumes import VolumeStatus
from ocean_shared.store import columns
from ocean_workloads.tables import Table


class VolumeRow(Table, table=True):
    __tablename__ = "volumes"

    id: str = Field(primary_key=True)
    version: int = 0
    owner_id: str = Field(index=True)
    owner_name: str
    group_id: str | None = Field(default=None, index=True)
    """With one, the owner is only who made it."""
    name: str
    size: int = columns.big()
    status: VolumeStatus = columns.word(VolumeStatus, default=VolumeStatus.PENDING)
    reason: str = "Its storage is being made."
    node: str | None = None
    created_at: datetime = columns.time(default_factory=now)
    deleted: bool = False
    kept_until: datetime | None = columns.time(default=None)
    """Deleted, and it can be restored until then."""
    removed: bool = False
    """Deleted, and its data is gone too."""
    used_bytes: int | None = columns.big(default=None)
    measured_at: datetime | None = columns.time(default=None)
    changed: bool = False
    """A workload may have written to it since."""


class ReaderRow(Table, table=True):
    """A colleague who has a Volume read-only."""

    __tablename__ = "readers"

    volume_id: str = Field(primary_key=True)
    user_id: str = Field(primary_key=True, index=True)
    user_name: str
