"""What the logs service stores beside the files of output."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import Index, text
from sqlmodel import Field

from ocean_shared.store import columns


class Table(columns.Row, registry=columns.new_registry()):
    pass


class Stage(StrEnum):
    OPEN = "open"
    ENDED = "ended"
    """Its Job has ended. A retry opens it again."""
    DELETING = "deleting"
    DELETED = "deleted"

    @property
    def deleted(self) -> bool:
        return self in (Stage.DELETING, Stage.DELETED)


UNEXPIRED = text("expired_to < due")


class LogRow(Table, table=True):
    """All the output of one Job."""

    __tablename__ = "logs"
    __table_args__ = (
        Index("ix_logs_stage_sweep", "stage", "sweep", "id"),
        Index("ix_logs_unexpired", "stage", "ended_at", sqlite_where=UNEXPIRED, postgresql_where=UNEXPIRED),
    )

    id: str = Field(primary_key=True)
    owner_id: str
    owner_name: str
    sweep: str | None = None
    ranks: int = 1
    job_version: int = 0
    attempt: int = 0
    """The Job's latest."""
    admitted: int = 0
    """The latest attempt that may have begun."""
    due: int = 0
    """The latest attempt that has parts."""
    stage: Stage = columns.word(Stage, default=Stage.OPEN)
    quiet: bool = False
    """The Job may end, or come to life again, with no event."""
    trace: str | None = None
    ended_at: datetime | None = columns.time(default=None)
    expired_to: int = 0
    """The latest attempt whose output was removed for its age."""


class PartRow(Table, table=True):
    """The output of one rank of one attempt."""

    __tablename__ = "parts"

    id: str = Field(primary_key=True)
    attempt: int = Field(primary_key=True)
    rank: int = Field(primary_key=True)
    sealed: bool = Field(default=False, index=True)
    size: int = columns.big(default=0)
    """Set when sealed. Until then the files are the truth."""
    lines: int | None = columns.big(default=None)
    """Set when sealed, but not for a plain log."""
    dropped_to: int = columns.big(default=0)
    """Only for a plain log that was cut at the cap: how far its source had been read."""
    complete: bool = True
    completes_attempt: bool = False
    """It was the last of its attempt to be sealed."""

    @property
    def key(self) -> tuple[int, int]:
        return self.attempt, self.rank
