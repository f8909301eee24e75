"""The system calls that Python 3.11's `os` lacks."""

import ctypes
import os

CLONE_NEWNS = 0x20000
MS_BIND = 0x1000
MS_REC = 0x4000
MS_SLAVE = 0x80000
_PUNCH_HOLE_AND_KEEP_SIZE = 0x3

_libc = ctypes.CDLL(None, use_errno=True)


def _check(call: str, result: int) -> None:
    if result:
        code = ctypes.get_errno()
        raise OSError(code, f"{call}: {os.strerror(code)}")


def unshare(flags: int) -> None:
    _check("unshare", _libc.unshare(flags))


def setns(namespace: int) -> None:
    _check("setns", _libc.setns(namespace, 0))


def mount(source: str, target: str, kind: str = "", flags: int = 0, options: str = "") -> None:
    paths = os.fsencode(source), os.fsencode(target)
    _check("mount", _libc.mount(*paths, kind.encode(), ctypes.c_ulong(flags), options.encode()))


def punch_hole(file: int, length: int) -> None:
    _check("fallocate", _libc.fallocate(file, _PUNCH_HOLE_AND_KEEP_SIZE, ctypes.c_int64(0), ctypes.c_int64(length)))
