"""Chooses the processes and the tool for each, and joins what the tools saw."""

import math
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from ocean_monitor.agent.errors import Unanswerable
from ocean_monitor.agent.profiling import perf, py_spy
from ocean_monitor.agent.profiling.bounds import bounded
from ocean_monitor.agent.profiling.targets import Target, busiest_first
from ocean_shared.contracts.readings import Sampled

MAX_PYTHON = 8
MAX_NATIVE = 24
MAX_AT_ONCE = 3
_RATE = 49  # not a round number, so as not to keep step with a program's timers
_MAX_NATIVE_SAMPLES = 6000  # perf copies 8 KB of stack for each

_under_way: list[set[int]] = []
_lock = threading.Lock()


def profile(pids: list[int], seconds: int) -> Sampled:
    """With 0 seconds, only the present stacks."""
    with _turn(set(pids)), tempfile.TemporaryDirectory(prefix="ocean-profile-") as folder:
        targets = busiest_first(pids)
        if not targets:
            raise Unanswerable("It has no running process to profile.")
        return bounded(_sample(targets, seconds, Path(folder)))


def _sample(targets: list[Target], seconds: int, folder: Path) -> Sampled:
    pythons: list[Target] = []
    natives: list[Target] = []
    for target in targets:
        (pythons if target.runs_python() else natives).append(target)
    pythons, natives = pythons[:MAX_PYTHON], natives[:MAX_NATIVE]
    native_cores = sum(target.cores for target in natives)
    # One rate for both tools, so that a sample stands for the same time in each.
    rate = max(1, min(_RATE, _MAX_NATIVE_SAMPLES // max(1, math.ceil(native_cores * seconds))))
    with ThreadPoolExecutor(MAX_PYTHON + 1, "profile") as pool:
        runs = [pool.submit(py_spy.sample, target, seconds, rate, folder) for target in pythons]
        if natives:
            runs.append(pool.submit(perf.sample, natives, seconds, rate, folder, not pythons or native_cores > 0))
        found = [run.result() for run in runs]
    folded = sum((each.folded for each in found), Counter[str]())
    notes = [note for each in found for note in each.notes]
    if seconds and not folded and not notes:
        notes.append("It hardly ran in that time, so there is no flame graph. The stacks show where it waits.")
    if (count := len(pythons) + len(natives)) < (total := len(targets)):
        notes.append(f"Only the busiest {count} of its {total} processes were profiled.")
    order = {target.inner_pid: place for place, target in enumerate(targets)}
    stacks = sorted((stack for each in found for stack in each.stacks), key=lambda stack: order[stack.pid])
    return Sampled(sorted({each.tool for each in found if each.tool}), folded, stacks, notes)


@contextmanager
def _turn(pids: set[int]) -> Iterator[None]:
    with _lock:
        if any(pids & others for others in _under_way):
            raise Unanswerable("It is being profiled already. Try again when that has ended.")
        if len(_under_way) >= MAX_AT_ONCE:
            raise Unanswerable("Its node is taking as many profiles as it can at once. Try again in a minute.")
        _under_way.append(pids)
    try:
        yield
    finally:
        with _lock:
            _under_way.remove(pids)
