"""Reads a Job's output, and takes up from the same byte after an interruption."""

import time
import weakref
from collections.abc import Generator, Iterator
from datetime import datetime

import httpx

from ocean.errors import Unreachable
from ocean.transport import API, Patience, Query, Transport, segment
from ocean_shared.contracts.logs import gap_mark

_STEADY_SECONDS = 5


def moment(value: datetime | None) -> str | None:
    """One with no time zone is in this machine's."""
    return None if value is None else (value if value.tzinfo else value.astimezone()).isoformat()


class Log(Iterator[bytes]):
    def __init__(self, http: Transport, job_id: str, offset: int, follow: bool, part: Query, choice: Query) -> None:
        self.offset = offset
        """Of the next byte to come. It counts the bytes that were left out, and not their marks."""
        self.gaps: list[range] = []
        """The offsets that were left out of what has been read. A piece that is a mark stands for each."""
        self.lost = False
        """The end of an attempt's output was lost with its node. Known once all has been read."""
        self._http = http
        self._path = f"{API}/jobs/{segment(job_id)}/logs"
        self._part = {**part, "gaps": "stop"}
        # With no cycle, one that is dropped half read closes at once. Closed by the garbage collector, it could
        # deadlock on the lock of the connection pool.
        self._pieces = Log._read(weakref.proxy(self), follow, choice)

    def __next__(self) -> bytes:
        return next(self._pieces)

    def close(self) -> None:
        self._pieces.close()

    def state(self) -> str:
        """`open`, `complete`, or `incomplete` when the end was lost with its node or some was left out."""
        patience = Patience(self._http.patience)
        while True:
            try:
                with self._http.open("GET", self._path, query={**self._part, "tail": 0}) as response:
                    return str(response.headers.get("Ocean-Log-State", "open"))
            except Unreachable as error:
                self._http.pause(patience, error)

    def _read(self, follow: bool, choice: Query) -> Generator[bytes, None, None]:
        patience = Patience(self._http.patience)
        while True:
            answered = None
            query = {**self._part, **choice, "offset": self.offset, "follow": follow}
            try:
                with self._http.open("GET", self._path, query=query) as response:
                    answered, headers = time.monotonic(), response.headers
                    end = int(headers.get("Ocean-Log-End", 0))
                    choice = {} if follow else {"end": end}  # asked again, a tail or a time would have moved
                    yield from self._begin(headers)
                    for piece in response.iter_bytes():
                        patience.renew()
                        self.offset += len(piece)
                        yield piece
                # An answer also ends at a gap, and only the next one's headers tell which it was.
                if self.offset >= end and not (follow and headers.get("Ocean-Log-State") == "open"):
                    return
            except Unreachable as error:
                # A quiet Job sends nothing for hours, so a connection that held counts as progress too.
                if answered and time.monotonic() - answered > _STEADY_SECONDS:
                    patience.renew()
                else:
                    self._http.pause(patience, error)

    def _begin(self, headers: httpx.Headers) -> Iterator[bytes]:
        self.offset = int(headers.get("Ocean-Log-Offset", self.offset))
        self.lost = headers.get("Ocean-Log-Lost") == "true"
        if skipped := int(headers.get("Ocean-Log-Skipped", 0)):
            self.gaps.append(range(self.offset - skipped, self.offset))
            yield gap_mark(skipped)
