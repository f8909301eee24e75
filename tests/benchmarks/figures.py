"""Timing, and how a figure is shown."""

import re
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

from tests.lab.waiting import eventually


@dataclass
class Figure:
    what: str
    samples: list[float]
    floor_name: str
    floor_samples: list[float]
    target: float
    above_floor: bool = False
    unit: str = "s"

    def __str__(self):
        value, floor = statistics.median(self.samples), statistics.median(self.floor_samples)
        met = value <= self.target + (floor if self.above_floor else 0)
        return (
            f"{self.what}: {value:.3g} {self.unit} ({min(self.samples):.3g} to {max(self.samples):.3g}, "
            f"n={len(self.samples)}); {value / floor:.2f} times {self.floor_name} ({floor:.3g} {self.unit}); "
            f"target {'floor + ' * self.above_floor}{self.target:g} {self.unit}: {verdict(met)}"
        )


def timed(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def to_first_line(lab, user, **fields):
    """From the HTTP request that submits a Job to its first byte at a follower."""
    began = time.perf_counter()
    job = user.job(["echo", "hello"], **fields)
    with user.http.stream("GET", f"/jobs/{job['id']}/logs?follow=true") as stream:
        assert next(stream.iter_bytes()).startswith(b"h")
        took = time.perf_counter() - began
    lab.wait_until_removed(job)
    return took


def cpu_seconds(*pids):
    """To the nanosecond, of every thread that is alive."""
    tasks = (task for pid in pids for task in Path(f"/proc/{pid}/task").iterdir())
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def megabytes(*pids):
    sizes = (re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1] for pid in pids)
    return sum(map(int, sizes)) * 1024 / 1e6


def until_calm(lab):
    """Until all that follows from what was asked has been done."""

    def busy():
        before = cpu_seconds(lab.server.process.pid)
        time.sleep(0.5)
        return cpu_seconds(lab.server.process.pid) - before > 0.05

    eventually(lambda: not busy(), seconds=600)


def verdict(met):
    return "met" if met else "MISSED"
