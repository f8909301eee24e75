"""What is stored of the quota service's grants of storage, and of datasets."""

from datetime import datetime

from sqlmodel import Field

from ocean_shared.clock import now
from ocean_shared.store import columns
from ocean_workloads.tables import Table


class StorageGrantRow(Table, table=True):
    """It stays when taken back, so that a late event cannot bring it back."""

    __tablename__ = "storage_grants"

    id: str = Field(primary_key=True)
    version: int
    owner_id: str = Field(index=True)
    approved: bool
    storage: int = columns.big()
    starts_at: datetime = columns.time()
    ends_at: datetime = columns.time()


class DatasetRow(Table, table=True):
    __tablename__ = "datasets"

    id: str = Field(primary_key=True)
    version: int = 0
    name: str = Field(unique=True)
    folder: str
    description: str
    created_at: datetime = columns.time(default_factory=now)
