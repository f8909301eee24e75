"""The life of one attempt's cgroups, on v1 and v2 alike."""
# ruff: noqa: PTH103, PTH106, PTH123

from __future__ import annotations

import errno
import os
import signal
import time

from . import kernel, processes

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


def fork_into(cgroups: list[Cgroup]) -> int:
    """As `os.fork`, but the child is born in its v2 cgroup. To move there, it would wait 10 to 20 ms for the kernel."""
    for cgroup in (each for each in cgroups if each["entrance"] == "cgroup.procs"):
        try:
            os.makedirs(cgroup["path"], exist_ok=True)
            pid = kernel.fork_into(cgroup["path"])
        except OSError:  # before Linux 5.7, or under a container's filter of system calls
            break
        cgroup["entrance"] = ""
        return pid
    return os.fork()


def enter(cgroup: Cgroup) -> None:
    try:
        _enter(cgroup)
    except OSError:
        if not cgroup["only_counts"]:
            raise
        # Left empty, it would count zero.
        remove(cgroup["path"])


def _enter(cgroup: Cgroup) -> None:
    path = cgroup["path"]
    os.makedirs(path, exist_ok=True)
    for name, value in cgroup["limits"].items():
        _write(f"{path}/{name}", value)
    for name, value in cgroup["optional_limits"].items():
        try:
            _write(f"{path}/{name}", value)
        except OSError:
            continue
    if cgroup["entrance"]:
        _write(f"{path}/{cgroup['entrance']}", 0)


def _number(paths: list[str], *names: str, key: str = "") -> int | None:
    for line in (line for name in names for path in paths for line in _lines(f"{path}/{name}")):
        word, _, number = line.rpartition(" ")
        if word == key:
            return int(number)
    return None


def oom_kills(paths: list[str]) -> int | None:
    return _number(paths, "memory.events", "memory.oom_control", key="oom_kill")


def peak_memory_bytes(paths: list[str]) -> int | None:
    return _number(paths, "memory.peak", "memory.max_usage_in_bytes")


def cpu_seconds(paths: list[str]) -> float | None:
    if (nanoseconds := _number(paths, "cpuacct.usage")) is not None:
        return nanoseconds / 1e9
    microseconds = _number(paths, "cpu.stat", key="usage_usec")
    return None if microseconds is None else microseconds / 1e6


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
