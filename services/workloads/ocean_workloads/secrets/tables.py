"""What is stored of secrets."""

from datetime import datetime

import sqlalchemy as sa
from sqlmodel import Field

from ocean_shared.store import columns
from ocean_workloads.tables import Table


class SecretRow(Table, table=True):
    __tablename__ = "secrets"
    __table_args__ = (sa.Index("ix_secrets_by_name", "owner_id", "login", "name", unique=True),)

    id: str = Field(primary_key=True)
    owner_id: str
    login: bool
    """It is a registry's password, and not a variable."""
    name: str
    """Of the variable or the registry."""
    username: str = ""
    sealed: str
    updated_at: datetime = columns.time()

    @property
    def purpose(self) -> str:
        return f"{self.owner_id} {self.login} {self.name}"
