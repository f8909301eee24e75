"""The system calls that Python 3.11's `os` lacks."""

import ctypes
import os
import signal

CLONE_NEWNS = 0x20000
MS_BIND = 0x1000
MS_REC = 0x4000
MS_SLAVE = 0x80000
_PUNCH_HOLE_AND_KEEP_SIZE = 0x3
_CLONE3 = 435  # on every architecture
_CLONE_INTO_CGROUP = 1 << 33

_libc = ctypes.CDLL(None, use_errno=True)


def _check(call: str, result: int) -> None:
    if result:
        code = ctypes.get_errno()
        raise OSError(code, f"{call}: {os.strerror(code)}")


def fork_into(cgroup: str) -> int:
    """Only for a process with one thread: it does none of the tidying that `os.fork` does in the child."""
    folder = os.open(cgroup, os.O_RDONLY)
    arguments = (ctypes.c_uint64 * 11)(_CLONE_INTO_CGROUP, 0, 0, 0, signal.SIGCHLD, 0, 0, 0, 0, 0, folder)
    pid: int = _libc.syscall(ctypes.c_long(_CLONE3), arguments, ctypes.c_size_t(ctypes.sizeof(arguments)))
    os.close(folder)
    _check("clone3", pid < 0)
    return pid


def unshare(flags: int) -> None:
    _check("unshare", _libc.unshare(flags))


def setns(namespace: int) -> None:
    _check("setns", _libc.setns(namespace, 0))


def mount(source: str, target: str, kind: str = "", flags: int = 0, options: str = "") -> None:
    paths = os.fsencode(source), os.fsencode(target)
    _check("mount", _libc.mount(*paths, kind.encode(), ctypes.c_ulong(flags), options.encode()))


def punch_hole(file: int, length: int) -> None:
    _check("fallocate", _libc.fallocate(file, _PUNCH_HOLE_AND_KEEP_SIZE, ctypes.c_int64(0), ctypes.c_int64(length)))
