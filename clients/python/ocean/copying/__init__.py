"""Copies files and folders to and from a Volume: a few at once, in little memory, and from where a copy broke off."""

import errno
import hashlib
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ocean.copying.remote import Remote
from ocean.errors import OceanError

Progress = Callable[[int, int], None]
"""Is given the bytes that are done, and those of the whole copy."""

_AT_ONCE = 4
_SHOWN_FAILURES = 5
_OF_ONE_FILE = ("no_such_file", "not_a_file", "not_a_folder", "is_a_folder", "file_changed", "invalid", "owner_only")


@dataclass
class Copy:
    target: str = ""
    """Where the file or folder now is."""
    files: int = 0
    bytes: int = 0
    """What was sent or received, and not what an earlier try had."""
    unchanged: int = 0
    """Files that were there already."""
    skipped: list[str] = field(default_factory=list)
    """Links, pipes, sockets, and names that are not UTF-8."""


class Copying:
    """What the two directions share."""

    def __init__(self, remote: Remote, force: bool, progress: Progress | None) -> None:
        self._remote = remote
        self._force = force
        self._progress = progress
        self._result = Copy()
        self._tasks: deque[tuple[str, Callable[[], None]]] = deque()
        self._total = self._done = 0
        self._failures: list[str] = []
        self._fatal: BaseException | None = None
        self._lock = threading.Lock()

    def _plan(self, name: str, size: int, task: Callable[[], None]) -> None:
        self._tasks.append((name, task))
        self._total += size

    def _advance(self, done: int, moved: int = 0) -> None:
        if self._fatal:
            raise self._fatal
        with self._lock:
            self._done += done
            self._result.bytes += moved
            if self._progress:
                self._progress(min(self._done, self._total), self._total)

    @contextmanager
    def _apart(self, name: str) -> Iterator[None]:
        """Trouble with one file does not keep the others from being copied."""
        try:
            yield
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise
            self._failures.append(f"{name}: {error.strerror}.")
        except OceanError as error:
            if error.code not in _OF_ONE_FILE:
                raise
            self._failures.append(f"{name}: {error.detail}")

    def _carry_out(self) -> Copy:
        # Daemons, as an executor's threads would hold up Ctrl-C for as long as Ocean does not answer.
        workers = [threading.Thread(target=self._work, daemon=True) for _ in range(min(_AT_ONCE, len(self._tasks)))]
        try:
            for worker in workers:
                worker.start()
            for worker in workers:
                worker.join()
        except BaseException as interruption:
            self._fatal = interruption
        if self._fatal:
            raise self._fatal
        if self._failures:
            more = len(self._failures) - _SHOWN_FAILURES
            named = " ".join(self._failures[:_SHOWN_FAILURES]) + (f" And {more} more." if more > 0 else "")
            rest = " All else was." if self._result.files or self._result.unchanged else ""
            raise OceanError("not_copied", f"Not copied: {named}{rest}")
        return self._result

    def _work(self) -> None:
        try:
            while task := self._take():
                with self._apart(task[0]):
                    task[1]()
                    with self._lock:
                        self._result.files += 1
        except BaseException as error:
            self._fatal = self._fatal or error

    def _take(self) -> tuple[str, Callable[[], None]] | None:
        with self._lock:
            return self._tasks.popleft() if self._tasks and not self._fatal else None


def hidden(name: str, ending: str) -> str:
    """The name of a file that a copy of `name` keeps until it is done."""
    return f".ocean-{hashlib.sha256(os.fsencode(name)).hexdigest()[:16]}.{ending}"


def unfinished(name: str) -> str:
    """Marks a folder that a copy made. Without it, the same command would next copy into that folder, as cp does."""
    return hidden(name, "unfinished")


def join(*names: str) -> str:
    return "/".join(part for name in names for part in name.split("/") if part not in ("", "."))
