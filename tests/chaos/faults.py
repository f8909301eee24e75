"""What goes wrong, in an order that a seed gives. Each round has every kind once."""

import os
import signal
import threading
import time
from contextlib import ExitStack, suppress
from functools import partial

from ocean_shared.contracts.messages import SERVICES
from tests.lab.waiting import eventually

PARTS = (*SERVICES, "gateway", "nats", "postgresql")
KINDS = (
    *(f"{how} {part}" for how in ("kill", "pause") for part in (*PARTS, "kubelet")),
    *("cut the API", "silence the API", "fill the disk", "lose the bus's store", "pause the deciders"),
)
DECIDERS = ("quota", "workloads", "logs")


class Faults:
    def __init__(self, fleet, random, longest, kinds):
        self.fleet, self.random, self.longest, self.kinds = fleet, random, longest, kinds
        self.done = []
        self.failovers = []
        """Seconds until Ocean was ready again, with the old leaders still paused."""

    def run(self, count, progress):
        """They keep pace with the work, of which `progress` gives the share. One in four overlaps the one before."""
        deck, threads = [], []
        for number in range(count):
            deck = deck or self.random.sample(self.kinds, len(self.kinds))
            kind, seconds, pick = deck.pop(), self.random.uniform(0.5, self.longest), self.random.random()
            alone = kind == "pause the deciders"
            if alone or self.random.random() < 0.75:
                _join(threads)
                with suppress(AssertionError):
                    eventually(progress, lambda share, due=number / count: share >= due, self.longest * 2)
            threads.append(threading.Thread(target=self._strike, args=(kind, seconds, pick)))
            threads[-1].start()
            if alone:
                _join(threads)
        _join(threads)

    def _strike(self, kind, seconds, pick):
        print(f"{time.strftime('%X')} {kind}, {seconds:.1f} s", flush=True)
        with ExitStack() as undo:
            self._begin(undo, kind, pick)
            time.sleep(seconds)  # the fault's length
        self.done.append(kind)

    def _begin(self, undo, kind, pick):
        how, _, name = kind.partition(" ")
        if name in PARTS:
            copies = self.fleet.named(name)
            active = [part for part in copies if part.state == "active"] or copies
            _hit(undo, how, copies if pick > 0.7 else [active[int(pick * 100) % len(active)]])
        elif name == "kubelet":
            pid = int((self.fleet.cluster.state / f"node{1 + (pick > 0.5)}/kubelet.pid").read_text())
            _signal(pid, signal.SIGKILL if how == "kill" else signal.SIGSTOP)
            undo.callback(_signal, pid, signal.SIGCONT)
        elif name == "the API":
            self.fleet.api.cut(silently=how == "silence")
            undo.callback(self.fleet.api.mend)
        elif kind == "fill the disk":
            undo.callback((ballast := self.fleet.disk / "ballast").unlink, missing_ok=True)
            _fill(ballast)
        elif kind == "lose the bus's store":
            for part in self.fleet.named("nats"):
                undo.enter_context(part.lock)
            self.fleet.empty_the_bus()
        else:
            self._pause_deciders(undo)

    def _pause_deciders(self, undo):
        """Until their standbys have taken over. They then wake in the middle of whatever they were doing."""
        self.fleet.wait_until_whole()
        copies = [part for name in DECIDERS for part in self.fleet.named(name)]
        standbys, began = [part for part in copies if part.state == "standby"], time.monotonic()
        _hit(undo, "pause", [part for part in copies if part not in standbys])
        if standbys:
            eventually(lambda: all(part.state == "active" for part in standbys))
            eventually(partial(self.fleet.is_ready, self.fleet.url))
            self.failovers.append(time.monotonic() - began)


def _hit(undo, how, parts):
    for part in parts:
        undo.enter_context(part.lock)
        if how == "kill":
            part.kill()
        else:
            part.send(signal.SIGSTOP)
            undo.callback(part.send, signal.SIGCONT)


def _fill(ballast):
    with ballast.open("wb", buffering=0) as file, suppress(OSError):
        room = os.statvfs(ballast)
        os.posix_fallocate(file.fileno(), 0, max(1, room.f_bavail * room.f_frsize - 2**24))
        file.seek(0, os.SEEK_END)
        while file.write(bytes(2**16)):
            pass


def _signal(pid, number):
    with suppress(ProcessLookupError):  # a kubelet that was killed a moment ago
        os.kill(pid, number)


def _join(threads):
    while threads:
        threads.pop().join()
