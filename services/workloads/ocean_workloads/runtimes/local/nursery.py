"""Keeps the process that forks supervisors: a Python of its own for each would add a third to a Job's start."""

import os
import socket
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

# Imported as a package of its own, to leave Ocean and its dependencies out.
_MAIN = "import sys; sys.path.append(sys.argv[1]); from supervisor.nursery import main; main()"


class Nursery:
    """Everything here blocks."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def fork(self, descriptors: Sequence[int]) -> None:
        """Returns once a supervisor has claimed the attempt, or never will."""
        wait, claimed = os.pipe()
        try:
            try:
                with self._lock:
                    socket.send_fds(self._line(), [b"."], [*descriptors, claimed])
            finally:
                os.close(claimed)
            os.read(wait, 1)
        finally:
            os.close(wait)

    def close(self) -> None:
        if self._running:
            process, line = self._running
            self._running = None
            line.shutdown(socket.SHUT_RDWR)
            line.close()
            process.wait()

    def _line(self) -> socket.socket:
        if not self._running or self._running[0].poll() is not None:
            self.close()
            ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                process = subprocess.Popen(
                    [sys.executable, "-I", "-S", "-c", _MAIN, str(Path(__file__).parent)],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    cwd="/",
                    env={"LC_ALL": "C.UTF-8", "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", "/nonexistent")},
                    start_new_session=True,
                )
            self._running = process, ours
        return self._running[1]
