"""Reads a Job's output, and takes up from the same byte after an interruption."""

import time
from collections.abc import Generator, Iterator

from ocean.errors import Unreachable
from ocean.transport import API, Patience, Transport, segment

_STEADY_SECONDS = 5


class Log(Iterator[bytes]):
    def __init__(self, http: Transport, job_id: str, offset: int, follow: bool) -> None:
        self.offset = offset
        """Of the next byte to come."""
        self._http = http
        self._path = f"{API}/jobs/{segment(job_id)}/logs"
        self._pieces = self._read(follow)

    def __next__(self) -> bytes:
        piece = next(self._pieces)
        self.offset += len(piece)
        return piece

    def close(self) -> None:
        self._pieces.close()

    def state(self) -> str:
        """`open`, `complete`, or `incomplete` when the end was lost with its node or was beyond the limit."""
        patience = Patience(self._http.patience)
        while True:
            try:
                with self._http.open("GET", self._path, query={"offset": self.offset}) as response:
                    return str(response.headers.get("Ocean-Log-State", "open"))
            except Unreachable as error:
                self._pause(patience, error)

    def _read(self, follow: bool) -> Generator[bytes, None, None]:
        patience = Patience(self._http.patience)
        while True:
            answered = None
            try:
                with self._http.open("GET", self._path, query={"offset": self.offset, "follow": follow}) as response:
                    answered = time.monotonic()
                    for piece in response.iter_bytes():
                        patience.renew()
                        yield piece
                return
            except Unreachable as error:
                # A quiet Job sends nothing for hours, so a connection that held counts as progress too.
                if answered and time.monotonic() - answered > _STEADY_SECONDS:
                    patience.renew()
                else:
                    self._pause(patience, error)

    def _pause(self, patience: Patience, error: Unreachable) -> None:
        if not self._http.reached:
            raise error
        patience.pause(error)
