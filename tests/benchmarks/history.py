"""Home and the lists in many open browsers, after a long history and after none: `history [JOBS]`."""

import asyncio
import itertools
import math
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.benchmarks.browsers import Browser, browse
from tests.benchmarks.figures import cpu_seconds, megabytes, timed, verdict
from tests.lab.history import Past
from tests.lab.lab import Lab

JOBS = 1_000_000
USERS = 1000
BROWSERS = 200
ADMINS = 4
WORKERS = 4
OPENING_SECONDS = 20
IDLE_SECONDS = 30  # one round of the resyncs
SETTLING_SECONDS = 10
TARGET_MS = 100
SLOWEST = 8


@dataclass(frozen=True)
class Day:
    """Mean seconds on a page, seconds between Jobs, and how long it is measured."""

    stay: float
    admins_stay: float
    between_jobs: float
    seconds: float


CALM = Day(stay=300, admins_stay=15, between_jobs=10, seconds=120)
RUSH = Day(stay=30, admins_stay=4, between_jobs=1, seconds=30)
RESTLESS, RESTLESS_STAY = 2, 1.5  # the users with the most Jobs, who give a calm day its samples


@dataclass
class Ocean:
    lab: Lab
    tokens: list[str]
    start_seconds: float

    @property
    def pids(self):
        return self.lab.server.process.pid, self.lab.server.nats_pid()


@contextmanager
def ocean_after(folder, users, jobs):
    folder.mkdir()
    with Lab(folder).running() as lab:
        past = Past(lab)
        lab.server.interrupt()
        tokens = past.add_users(users)
        past.add_jobs(jobs)
        yield Ocean(lab, tokens, timed(lab.server.start))


@contextmanager
def jobs_running(ocean, seconds_between):
    """A few of those who have a browser open take turns to submit one."""
    users, done = [ocean.lab.visitor(token) for token in ocean.tokens[:WORKERS]], threading.Event()

    def submit():
        for user in itertools.cycle(users):
            user.job("sleep 2", type="gpu1", volumes=["data"])
            if done.wait(seconds_between):
                return

    (thread := threading.Thread(target=submit)).start()
    try:
        yield
        assert thread.is_alive()
    finally:
        done.set()
        thread.join()


def browsed(ocean, day):
    """The browsers are those of the users with the most Jobs."""
    url = ocean.lab.url
    browsers = [Browser(url, ocean.lab.admin.sign_in().token, True, day.admins_stay) for _ in range(ADMINS)]
    for number, token in enumerate(ocean.tokens[: BROWSERS - ADMINS]):
        browsers.append(Browser(url, token, False, RESTLESS_STAY if number < RESTLESS else day.stay))
    with jobs_running(ocean, day.between_jobs):
        before = cpu_seconds(*ocean.pids)
        timings = asyncio.run(browse(browsers, OPENING_SECONDS, day.seconds))
        return timings, (cpu_seconds(*ocean.pids) - before) / (OPENING_SECONDS + day.seconds)


def idle_shares(oceans):
    time.sleep(SETTLING_SECONDS)
    before = [cpu_seconds(*ocean.pids) for ocean in oceans]
    time.sleep(IDLE_SECONDS)
    return [(cpu_seconds(*ocean.pids) - was) / IDLE_SECONDS for ocean, was in zip(oceans, before, strict=True)]


def percentile(samples, part):
    return sorted(samples)[math.ceil(len(samples) * part) - 1] * 1000 if samples else math.nan


def row(what, long, short, judged=False):
    figures = "; ".join(
        f"{name} p50 {percentile(samples, 0.5):.1f} ms, p99 {percentile(samples, 0.99):.1f} ms (n={len(samples)})"
        for name, samples in (("with history", long), ("without", short))
    )
    target = f"; target p99 {TARGET_MS} ms: {verdict(percentile(long, 0.99) < TARGET_MS)}"
    return f"{what}: {figures}{target * judged}"


def measure(folder):
    jobs = int(sys.argv[2]) if sys.argv[2:] else JOBS
    with ExitStack() as stack:
        old = stack.enter_context(ocean_after(folder / "old", USERS, jobs))
        new = stack.enter_context(ocean_after(folder / "new", BROWSERS, 0))
        idle = idle_shares([old, new])
        names = f"{jobs:,} Jobs and {USERS:,} users", f"no history and {BROWSERS} users"
        for name, ocean, share in zip(names, (old, new), idle, strict=True):
            size = f"{megabytes(*ocean.pids):.0f} MB with NATS"
            yield f"{name}: ready in {ocean.start_seconds:.1f} s; idle, {size} and {share:.1%} of a core"
        for name, day in (("On a calm day", CALM), ("In a rush", RUSH)):
            (long, long_share), (short, short_share) = browsed(old, day), browsed(new, day)
            yield f"{name}, simulated browsers take {long_share:.0%} of a core, and {short_share:.0%} without history"
            yield from rows(long, short)


def rows(long, short):
    for (path, status), count in (long.refusals + short.refusals).items():
        yield f"GET {path} got {status} {count} times; target none: MISSED"
    for path in sorted(long.requests, key=lambda path: -percentile(long.requests[path], 0.5))[:SLOWEST]:
        yield row(f"  GET {path}", long.requests[path], short.requests[path])
    yield row("every request", *([*itertools.chain(*each.requests.values())] for each in (long, short)), judged=True)
    yield row("Home as a whole", long.pages["/"], short.pages["/"], judged=True)
