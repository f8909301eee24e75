"""Messages of the logs service."""

from datetime import datetime

from pydantic import BaseModel

from ocean_shared.contracts.messages import Access, Bulk, Ids, Page, Person, Rpc, Topic

MAX_SEARCH_LENGTH = 500
MAX_MATCHES = 100


class Log(BaseModel):
    """The sealed output of one rank of one attempt."""

    id: str
    owner: Person
    attempt: int
    rank: int
    size: int
    complete: bool
    """False when its end was lost with its node."""
    all_ranks: bool = True
    """With it, every rank of this attempt and of all earlier ones is sealed."""


class LogRange(BaseModel):
    """Offsets count every byte that was written, also those that were left out since, so they never move."""

    id: str
    rank: int = 0
    attempt: int | None = None
    """All attempts, one after another, when absent."""
    offset: int = 0
    end: int | None = None
    since: datetime | None = None
    until: datetime | None = None


class LogQuery(LogRange):
    tail: int | None = None
    """Only so many lines at the end of the range."""
    wait: bool = False
    """Hold the answer for a few seconds if there is nothing new."""


class LogChunk(Bulk):
    """The first bytes that are kept of a range, with no gap among them."""

    offset: int
    skipped: int
    """Bytes of the range, just before `offset`, that were left out."""
    line: int
    """That the first byte is in, from 1."""
    end: int
    """Of the range."""
    size: int
    """Of the whole log so far."""
    omitted: int
    """How much of `size` was left out."""
    sealed: bool
    lost: bool
    """The end of an attempt's output was lost with its node."""
    owner_id: str


class LogSearch(LogRange):
    text: str
    ignore_case: bool = False
    limit: int = MAX_MATCHES


class LogMatch(BaseModel):
    line: int
    """From 1."""
    offset: int
    at: datetime
    excerpt: str
    """Its line, as far as 300 bytes to either side."""


class LogMatches(Page[LogMatch]):
    size: int
    """Of the whole log. `next` is an offset, so the two tell how far the search has come."""


class SpoolQuery(BaseModel):
    id: str
    attempt: int
    rank: int
    offset: int
    """All before it is safely stored."""


Stamp = tuple[int, int]
"""An offset, and the second since 1970 in which the bytes from it were written."""


class Spooled(Bulk):
    """Output from its source, on its way to the logs service."""

    stamps: list[Stamp] = []
    final: bool
    lost: bool
    kept_from: int = 0
    """Where to ask next, when the bytes up to there were let go before a restore."""


def gap_mark(size: int) -> bytes:
    return f"\n[Ocean left out {size:,} bytes of output here.]\n".encode()


LOG = Topic("logs", "log", Log, ("sealed",))

READ_LOG = Rpc("logs", "read_log", LogQuery, LogChunk, Access.APPROVED, poll=True)
FOLLOW_LOG = Rpc("logs", "follow_log", LogQuery, LogChunk, Access.SERVICE, timeout=6, poll=True)
SEARCH_LOG = Rpc("logs", "search_log", LogSearch, LogMatches, Access.APPROVED, timeout=30, poll=True)
SYNC_LOGS = Rpc("logs", "sync_logs", Ids, Page[Log], Access.SERVICE)
READ_OUTPUT = Rpc("workloads", "read_output", SpoolQuery, Spooled, Access.SERVICE, timeout=30, poll=True)
