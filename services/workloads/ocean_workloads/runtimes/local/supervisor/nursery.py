"""Forks a supervisor for each request on its standard input, and ends when Ocean does. They go on."""

import _socket
import marshal
import os
import signal
from array import array
from functools import partial

from . import processes
from .main import supervise

_DESCRIPTORS = 6
_DIAGNOSTICS = 2


def main() -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps them
    ocean = _socket.socket(fileno=0)
    while ancillary := ocean.recvmsg(1, _socket.CMSG_SPACE(4 * _DESCRIPTORS), _socket.MSG_CMSG_CLOEXEC)[1]:
        descriptors = array("i", ancillary[0][2])
        try:
            processes.fork(partial(_become_supervisor, *descriptors))
        except OSError as error:
            os.write(descriptors[_DIAGNOSTICS], f"{error}\n".encode())
        for descriptor in descriptors:
            os.close(descriptor)


def _become_supervisor(folder: int, plan: int, diagnostics: int, events: int, orders: int, claimed: int) -> None:
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.dup2(diagnostics, 2)
    os.dup2(nothing := os.open(os.devnull, os.O_RDONLY), 0)
    os.fchdir(folder)
    described = marshal.loads(os.pread(plan, os.fstat(plan).st_size, 0))
    for descriptor in (folder, plan, diagnostics, nothing):
        os.close(descriptor)
    supervise(described, events, orders, claimed)
