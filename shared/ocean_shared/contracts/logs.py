"""Messages of the logs service."""

from pydantic import BaseModel, ConfigDict

from ocean_shared.contracts.messages import Access, Ids, Page, Person, Rpc, Topic


class Log(BaseModel):
    """The sealed output of one rank of one attempt."""

    id: str
    owner: Person
    attempt: int
    rank: int
    size: int
    complete: bool


class LogQuery(BaseModel):
    id: str
    offset: int
    wait: bool
    """Hold the answer for a few seconds if there is nothing new."""


class LogChunk(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    data: bytes
    size: int
    """Of the whole log so far."""
    sealed: bool
    complete: bool
    """False when the end of the output was lost with its node, or was beyond the limit."""


LOG = Topic("logs", "log", Log, ("sealed",))

READ_LOG = Rpc("logs", "read_log", LogQuery, LogChunk, Access.APPROVED)
SYNC_LOGS = Rpc("logs", "sync_logs", Ids, Page[Log], Access.SERVICE)
