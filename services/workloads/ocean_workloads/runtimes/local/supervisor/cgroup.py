"""The life of one attempt's cgroups, on v1 and v2 alike."""
# ruff: noqa: PTH103, PTH106, PTH123

from __future__ import annotations

import errno
import os
import signal
import time

from . import processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .plan import Cgroup


def _write(path: str, value: int | str) -> None:
    with open(path, "w") as file:
        file.write(str(value))


def _lines(path: str) -> list[str]:
    try:
        with open(path) as file:
            return file.read().splitlines()
    except FileNotFoundError:
        return []


def enter(cgroup: Cgroup) -> None:
    path = cgroup["path"]
    os.makedirs(path, exist_ok=True)
    for name, value in cgroup["limits"].items():
        _write(f"{path}/{name}", value)
    for name, value in cgroup["optional_limits"].items():
        try:
            _write(f"{path}/{name}", value)
        except OSError:
            continue
    _write(f"{path}/{cgroup['entrance']}", 0)


def ran_out_of_memory(path: str) -> bool:
    counters = _lines(f"{path}/memory.events") + _lines(f"{path}/memory.oom_control")
    return any(line.startswith("oom_kill ") and line != "oom_kill 0" for line in counters)


def remove(path: str) -> None:
    # The kernel takes a moment to let go of the dead, and v1 tells nobody when it has.
    for _ in range(1000):
        try:
            return os.rmdir(path)
        except OSError as error:
            if error.errno != errno.EBUSY:
                break
        for pid in map(int, _lines(f"{path}/cgroup.procs")):
            if pid:  # v2 lists a process of another PID namespace as 0
                processes.send(pid, signal.SIGKILL)
        time.sleep(0.005)
    return None
