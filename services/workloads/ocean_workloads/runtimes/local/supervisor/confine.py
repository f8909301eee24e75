"""Turns a freshly forked process into bubblewrap: limited, unprivileged and with nothing of Ocean's."""
# ruff: noqa: PTH102

from __future__ import annotations

import os
import signal

from . import cgroup, files, kernel, processes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .plan import Plan

# The sandbox's first process. It reports with one byte that the sandbox stands, and holds the command back until the
# network does too. It reaps orphans, and its exit takes every other process with it: so once asked to stop, it stays
# until they have gone, or a shell that dies of SIGTERM at once would cut short the grace of the Python behind it.
# Its own stderr is closed because a shell announces a child's death by signal there.
INIT = """
exec 2>/dev/null
trap ocean_stopping=1 VTALRM
(printf . && read -r ocean_go && exec "$@" </dev/null 2>&1)
ocean_code=$?
while [ "$ocean_stopping" ] && kill -0 -1; do /bin/sleep 0.02; done
exit $ocean_code
"""
STOPPING = signal.SIGVTALRM
"""How INIT is told. Not SIGTERM, which it would also get from a script that tidies up with `kill 0`."""


def become_bubblewrap(plan: Plan, gate: int, output: int, info: int) -> None:
    for group in plan["cgroups"]:
        cgroup.enter(group)
    if plan["uid"] is not None:
        _stage(plan["staged"])
        # Opening /dev/stdout opens the pipe anew, which only its owner may.
        os.fchown(output, plan["uid"], plan["uid"])
    processes.become(plan["uid"])
    os.dup2(gate, 0)
    os.dup2(output, 1)
    os.umask(0o022)
    # Python ignores some signals, as does a shell for its background jobs, and `exec` would hand that on.
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGPIPE, signal.SIGTERM, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    # The options hold the workload's environment, which `ps` must not show.
    arguments = ["--args", _readable(b"".join(os.fsencode(option) + b"\0" for option in plan["options"]))]
    arguments += ["--info-fd", processes.inherited(info)]
    for path, content in plan["unwritten"].items():
        arguments += ["--ro-bind-data", _readable(content), path]
    if plan["seccomp"]:
        arguments += ["--seccomp", _readable(plan["seccomp"])]
    os.execve(plan["bwrap"], ["bwrap", *arguments, "/bin/sh", "-c", INIT, "ocean", *plan["command"]], {})


def _stage(staged: dict[str, str]) -> None:
    """Bubblewrap walks each path as the unprivileged user, who cannot enter Ocean's data folder."""
    kernel.unshare(kernel.CLONE_NEWNS)
    kernel.mount("none", "/", flags=kernel.MS_REC | kernel.MS_SLAVE)
    # Opened first, since the stage may cover them.
    sources = {target: os.open(source, os.O_PATH) for target, source in staged.items()}
    kernel.mount("tmpfs", files.STAGE, "tmpfs", options="mode=755")
    for target, source in sources.items():
        os.mkdir(target)
        kernel.mount(f"/proc/self/fd/{source}", target, flags=kernel.MS_BIND | kernel.MS_REC)
    os.chdir("/")


def _readable(data: bytes) -> str:
    descriptor = os.memfd_create("ocean")
    os.pwrite(descriptor, data, 0)
    return processes.inherited(descriptor)
