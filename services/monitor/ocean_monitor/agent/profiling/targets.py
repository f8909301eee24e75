"""The processes to profile, and what /proc alone tells of their threads."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ocean_monitor.agent import procfs
from ocean_shared.contracts.readings import Stack

_WATCH_SECONDS = 0.2
_MAX_THREADS = 64
_STATES = {"R": "running", "S": "sleeping", "D": "waiting for I/O", "T": "stopped", "t": "stopped by a debugger"}


@dataclass(frozen=True)
class Thread:
    tid: int
    name: str
    state: str
    ticks: int


@dataclass(frozen=True)
class Target:
    pid: int
    inner_pid: int
    """As the workload sees it."""
    name: str
    command: str
    cores: float

    @property
    def root_frame(self) -> str:
        return f"{self.name} (pid {self.inner_pid})"

    def runs_python(self) -> bool:
        with suppress(OSError):
            if Path(f"/proc/{self.pid}/exe").readlink().name.startswith("python"):
                return True
            with Path(f"/proc/{self.pid}/maps").open("rb") as maps:
                return any(b"/libpython" in line for line in maps)
        return self.name.startswith("python")

    def threads(self) -> dict[int, Thread]:
        """By the ids that the workload sees."""
        threads = {}
        with suppress(OSError):
            for folder in Path(f"/proc/{self.pid}/task").iterdir():
                with suppress(OSError):
                    name, fields = _stat(folder)
                    state = _STATES.get(fields[0], fields[0])
                    tid = int(folder.name)
                    threads[procfs.inner_pid(tid)] = Thread(tid, name, state, _ticks_in(fields))
        return threads

    def runnable_seconds(self) -> float | None:
        """For how long its threads have run or queued for a CPU."""
        with suppress(OSError, ValueError):
            files = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
            return sum(int(part) for file in files for part in file.read_text().split()[:2]) / 1e9 or None
        return None

    def stacks(self, seen: dict[int, list[str]]) -> list[Stack]:
        """Each thread with the frames `seen` of it, or else with where in the kernel it waits."""
        threads = sorted(self.threads().values(), key=lambda thread: (thread.tid not in seen, thread.tid))
        return [
            Stack(
                self.inner_pid, self.command, f"{each.name} ({each.state})", seen.get(each.tid) or _wait_channel(each)
            )
            for each in threads[:_MAX_THREADS]
        ]


def busiest_first(pids: list[int]) -> list[Target]:
    before = {pid: _ticks(pid) for pid in pids}
    time.sleep(_WATCH_SECONDS)
    ranked = []
    for pid, start in before.items():
        with suppress(OSError):
            folder = Path(f"/proc/{pid}")
            name, fields = _stat(folder)
            ended = fields[0] in "ZX" and fields[17] == "1"  # with more threads, only the first has ended
            if start is None or ended:
                continue
            ticks = _ticks_in(fields)
            cores = (ticks - start) / os.sysconf("SC_CLK_TCK") / _WATCH_SECONDS
            command = procfs.command(pid, name)
            ranked.append(((-cores, -ticks, pid), Target(pid, procfs.inner_pid(pid), name, command, cores)))
    return [target for _, target in sorted(ranked)]


def _stat(folder: Path) -> tuple[str, list[str]]:
    """Its name, and the fields from its state on."""
    head, _, tail = (folder / "stat").read_text(errors="replace").rpartition(")")
    if not tail:
        raise ProcessLookupError(folder)
    return head.partition("(")[2], tail.split()


def _ticks(pid: int) -> int | None:
    with suppress(OSError):
        return _ticks_in(_stat(Path(f"/proc/{pid}"))[1])
    return None


def _ticks_in(fields: list[str]) -> int:
    return int(fields[11]) + int(fields[12])


def _wait_channel(thread: Thread) -> list[str]:
    with suppress(OSError):
        if (channel := Path(f"/proc/{thread.tid}/wchan").read_text()) not in ("", "0"):
            return [f"{channel} (kernel)"]
    return []
