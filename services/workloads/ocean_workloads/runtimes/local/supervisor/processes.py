"""Starts, finds and ends processes."""
# ruff: noqa: PTH115, PTH123, PTH208

from __future__ import annotations

import os
import select
import signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def fork(work: Callable[[], object], split: Callable[[], int] = os.fork) -> int:
    if pid := split():
        return pid
    try:
        work()
    except Exception as error:
        os.write(2, f"{error}\n".encode(errors="replace"))
    finally:
        os._exit(1)


def become(uid: int | None) -> None:
    if uid is not None:
        os.setgroups([])
        os.setgid(uid)
        os.setuid(uid)


def inherited(descriptor: int) -> str:
    """Keeps it open across `exec`, and spells it for a command line."""
    os.set_inheritable(descriptor, True)
    return str(descriptor)


def send(pid: int, number: int) -> None:
    try:
        os.kill(pid, number)
    except ProcessLookupError:
        return


def _stat(pid: int | str) -> list[bytes]:
    """The fields after the process's name; none when it is gone."""
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            return file.read().rpartition(b")")[2].split()
    except OSError:
        return []


def identity(pid: int) -> str:
    """Ids are used again; an id with its start time is not."""
    fields = _stat(pid)
    return f"{pid} {int(fields[19])}" if fields else ""


def has_own_network(pid: int) -> bool:
    """And may be joined there. Bubblewrap maps the ids just after it has set up loopback."""
    try:
        with open(f"/proc/{pid}/gid_map", "rb") as ids:
            return bool(ids.read() and os.readlink(f"/proc/{pid}/ns/net"))
    except OSError:
        return False


def family(root: int) -> list[int]:
    """A process and all its descendants, parents first."""
    children: dict[int, list[int]] = {}
    for name in os.listdir("/proc"):
        if name.isdigit() and (fields := _stat(name)):
            children.setdefault(int(fields[1]), []).append(int(name))
    found = [root]
    for pid in found:
        found.extend(children.pop(pid, []))
    return found


def kill_and_wait(known_as: str) -> None:
    """For a sandbox's first process, this returns only when every process in the sandbox is gone."""
    if not known_as:
        return
    pid = int(known_as.split()[0])
    try:
        handle = os.pidfd_open(pid)
    except OSError:
        return
    try:
        if identity(pid) == known_as:
            signal.pidfd_send_signal(handle, signal.SIGKILL)
            ended = select.poll()
            ended.register(handle, select.POLLIN)
            ended.poll()
    except ProcessLookupError:
        return
    finally:
        os.close(handle)
