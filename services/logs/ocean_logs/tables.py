"""What the logs service stores beside the files of output."""

from enum import StrEnum

from sqlmodel import Field, SQLModel

from ocean_shared.store import columns


class Table(SQLModel, registry=columns.new_registry()):
    pass


class Stage(StrEnum):
    WAITING = "waiting"
    CAPTURING = "capturing"
    SEALED = "sealed"
    DELETING = "deleting"
    DELETED = "deleted"


class LogRow(Table, table=True):
    """The output of a Job's latest attempt. An earlier attempt never ran, so has none."""

    __tablename__ = "logs"

    id: str = Field(primary_key=True)
    rank: int = Field(default=0, primary_key=True)
    attempt: int
    job_version: int
    owner_id: str
    owner_name: str
    stage: Stage = columns.word(Stage, default=Stage.WAITING, index=True)
    size: int = columns.big(default=0)
    """Set when sealed. Until then the file's length is the truth."""
    dropped_to: int = columns.big(default=0)
    """How far the source has been read, once it is past the limit."""
    complete: bool = True
    trace: str | None
