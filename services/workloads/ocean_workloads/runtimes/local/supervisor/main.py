"""Runs one sandbox from start to end: spools its output, obeys orders to stop, and records how it ended."""
# ruff: noqa: PTH110

from __future__ import annotations

import os
import select
import signal
import time

from . import cgroup, confine, files, processes, totals
from .spool import Spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .plan import Plan

RETRY_SECONDS = 0.01
SSH_START_SECONDS = 60
FULL_DISK_RETRY_SECONDS = 1
READS_IN_A_FULL_PIPE = 32


class Stopped(Exception):
    """An order to stop came before the command started."""


class Supervisor:
    def __init__(self, plan: Plan, events: int, orders: int) -> None:
        self.plan = plan
        self.cgroups = [group["path"] for group in plan["cgroups"]]
        self.events = events
        self.orders = orders
        self.spool = Spool()
        self.unspooled = b""
        self.output = -1
        # Helpers exit when this pipe closes, which it does however the supervisor ends.
        self.lifeline, self._lifeline_held = os.pipe()
        self.bwrap = self.init = self.slirp = self.doorway = 0
        self.init_identity = ""
        self.set_up_seconds = 0.0
        self.stopping = False

    def run(self) -> None:
        try:
            self._start()
            self._attend()
            cause, code, detail = self._verdict()
        except Stopped:
            cause, code, detail = "exited", 128 + signal.SIGTERM, ""
        except OSError as error:
            cause, code, detail = "cannot_start", None, str(error)
        self._clear_away()
        if code != 0 and not self.stopping and cgroup.oom_kills(self.cgroups):
            cause, detail = "out_of_memory", ""
        for path in self.cgroups:
            cgroup.remove(path)
        self._record(f"{cause}\n{'' if code is None else code}\n{detail}")
        os.close(self.events)
        # Closing a tap device takes the kernel tens of milliseconds, which nobody need wait for.
        if self.slirp:
            os.kill(self.slirp, signal.SIGKILL)
            os.waitpid(self.slirp, 0)

    def _start(self) -> None:
        gate, go = os.pipe()
        self.output, output = os.pipe()
        info, info_writer = os.pipe()
        self.bwrap = processes.fork(
            lambda: confine.become_bubblewrap(self.plan, gate, output, info_writer),
            lambda: cgroup.fork_into(self.plan["cgroups"]),
        )
        for descriptor in (gate, output, info_writer):
            os.close(descriptor)
        described = b""
        while b"}" not in described:
            described += self._expect(info, 4096)
        self.init = int(described.partition(b'"child-pid":')[2].split()[0].rstrip(b","))
        self.init_identity = processes.identity(self.init)
        files.publish(files.INIT, self.init_identity)
        if self.plan["slirp4netns"]:
            # Its network is connected while its folders are mounted, which takes as long.
            while not processes.has_own_network(self.init) and not _readable([self.orders, self.output], 0.001):
                pass
            connected = self._connect(self.plan["slirp4netns"])
        self._expect(self.output, 1)
        if self.slirp:
            self._expect(connected, 1, files.NETWORK_DIAGNOSTICS)
        self.set_up_seconds = cgroup.cpu_seconds(self.cgroups) or 0.0
        if self.plan["ssh"]:
            self._open_doorway(self.plan["ssh"])
        else:
            self._announce_running()
        os.write(go, b"\n")

    def _expect(self, descriptor: int, size: int, diagnostics: str = files.DIAGNOSTICS) -> bytes:
        if self.orders in _readable([self.orders, descriptor], None):
            self.stopping = True
            raise Stopped
        if data := os.read(descriptor, size):
            return data
        raise OSError(files.last_line(diagnostics) or "The sandbox ended while it was being set up.")

    def _connect(self, slirp4netns: str) -> int:
        """Gives a pipe that tells when it is done."""
        ready, ready_writer = os.pipe()
        complaints = os.open(files.NETWORK_DIAGNOSTICS, os.O_WRONLY | os.O_CREAT, 0o600)

        def become_slirp4netns() -> None:
            os.dup2(complaints, 2)
            options = ["--configure", "--mtu=65520", "--disable-host-loopback", "--enable-sandbox", "--enable-seccomp"]
            options += ["--ready-fd", processes.inherited(ready_writer)]
            options += ["--exit-fd", processes.inherited(self.lifeline)]
            os.execve(slirp4netns, ["slirp4netns", *options, str(self.init), "tap0"], {})

        self.slirp = processes.fork(become_slirp4netns)
        os.close(ready_writer)
        os.close(complaints)
        return ready

    def _open_doorway(self, address: tuple[str, int]) -> None:
        from . import doorway

        # On a shared network dropbear takes the port itself; this has then shown that no other server would answer.
        with doorway.listen(address) as listener:
            if self.slirp:
                uid = self.plan["uid"]
                self.doorway = processes.fork(lambda: doorway.serve(listener, self.init, uid, self.lifeline))

    def _attend(self) -> None:
        """Until bubblewrap exits."""
        ended = os.pidfd_open(self.bwrap)
        unanswered = self.plan["ssh"]
        answer_by = time.monotonic() + SSH_START_SECONDS
        deadline = None
        output_open = True
        while True:
            waits = [RETRY_SECONDS] if unanswered else []
            waits += [FULL_DISK_RETRY_SECONDS] if self.unspooled else []
            waits += [] if deadline is None else [max(0, deadline - time.monotonic())]
            listening = [ended, self.orders] + ([self.output] if output_open and not self.unspooled else [])
            ready = _readable(listening, min(waits, default=None))
            if self.output in ready or self.unspooled:
                output_open = self._spool()
            if ended in ready:
                return
            if self.orders in ready:
                asked = time.monotonic() + min(map(int, os.read(self.orders, 1 << 16).split()))
                deadline = asked if deadline is None else min(deadline, asked)
                self._terminate()
            if deadline is not None and time.monotonic() >= deadline:
                processes.kill_and_wait(self.init_identity)
                return
            if unanswered and self._ssh_answers(unanswered):
                unanswered = None
                self._announce_running()
            elif unanswered and time.monotonic() > answer_by:
                raise OSError(f"Its SSH server did not answer on port {unanswered[1]}.")

    def _ssh_answers(self, address: tuple[str, int]) -> bool:
        from . import doorway

        return doorway.answers(address)

    def _terminate(self) -> None:
        if not self.stopping:
            self.stopping = True
            processes.send(self.init, confine.STOPPING)
            for pid in processes.family(self.init)[1:]:
                processes.send(pid, signal.SIGTERM)

    def _spool(self) -> bool:
        """False at the end of the output. On a full disk or spool the workload waits, and loses nothing."""
        self.unspooled = self.unspooled or os.read(self.output, 1 << 16)
        if not self.unspooled:
            return False
        if self.bwrap and not self.spool.has_room():  # its last bytes always fit
            return True
        try:
            while self.unspooled:
                self.unspooled = self.unspooled[self.spool.write(self.unspooled) :]
        except OSError:
            return True
        finally:
            self._notify()
        return True

    def _verdict(self) -> tuple[str, int | None, str]:
        _, status, waited = os.wait4(self.bwrap, 0)
        code = os.waitstatus_to_exitcode(status)
        self.bwrap = 0
        processes.kill_and_wait(self.init_identity)
        killed = code < 0 or (self.stopping and code == 128 + signal.SIGKILL)
        totals.record(self.cgroups, self.set_up_seconds, waited, killed)
        # Not until the pipe's end: the workload may have passed its stdout to another, through a shared Volume.
        for _ in range(READS_IN_A_FULL_PIPE):
            if self.unspooled or _readable([self.output], 0):
                self._spool()
            while self.unspooled:
                time.sleep(FULL_DISK_RETRY_SECONDS)
                self._spool()
        if code < 0:
            return "removed", 128 - code, "Its sandbox was killed from outside Ocean."
        if not self.stopping and not os.path.exists(files.RUNNING):
            return "cannot_start", code, f"Its SSH server did not start: {files.last_line(files.OUTPUT)}"
        return "exited" if self.stopping else files.UNPROMPTED, code, ""

    def _clear_away(self) -> None:
        processes.kill_and_wait(self.init_identity)
        for child in filter(None, (self.bwrap, self.doorway)):
            for pid in processes.family(child):
                processes.send(pid, signal.SIGKILL)
            os.waitpid(child, 0)

    def _record(self, ending: str) -> None:
        while True:
            try:
                return files.publish(files.ENDED, ending)
            except FileNotFoundError:  # the data folder has been deleted
                return None
            except OSError:
                time.sleep(FULL_DISK_RETRY_SECONDS)

    def _announce_running(self) -> None:
        files.publish(files.RUNNING, str(self.set_up_seconds))
        self._notify()

    def _notify(self) -> None:
        try:
            os.write(self.events, b".")
        except BlockingIOError:  # Ocean is away, and has news enough waiting
            return


def _readable(descriptors: list[int], seconds: float | None) -> list[int]:
    poll = select.poll()
    for descriptor in descriptors:
        poll.register(descriptor, select.POLLIN)
    return [descriptor for descriptor, _ in poll.poll(None if seconds is None else min(seconds, 86400) * 1000)]


def supervise(plan: Plan, events: int, orders: int, claimed: int) -> None:
    """In the attempt's folder. It closes `claimed` once the attempt is its own."""
    os.close(os.open(files.CLAIMED, os.O_CREAT | os.O_EXCL, 0o600))
    os.close(claimed)
    Supervisor(plan, events, orders).run()
