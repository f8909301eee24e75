"""A light, steady load on `local`, and what has grown under it: `soak [MINUTES]`."""

import asyncio
import json
import os
import secrets
import sqlite3
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import nats

from tests.benchmarks.figures import cpu_seconds, megabytes, verdict
from tests.e2e.page import listening
from tests.lab.lab import Lab
from tests.lab.pages import PAGES

ROUND_SECONDS = 24
QUIET_SECONDS = 4
# Bounded caches are still filling: SQLite's pages, and the newest 8 MB block of events, which Go's collector doubles.
SLACK = {"MB of Ocean": 6, "MB of NATS": 16}
HISTORY = "the history of workloads; a deleted one leaves a mark against late events"
# The most that may stay of each workload, and why. All else must stay flat.
KEPT = {
    "rows of workloads.workloads": (1, HISTORY),
    "rows of quota.claims": (1, HISTORY),
    "rows of logs.logs": (1, HISTORY),
    "rows of monitor.workloads": (1, HISTORY),
    "rows of monitor.parts": (1, "each attempt's usage, until its workload is deleted"),
    "rows of monitor.samples": (5, "usage over time, for 90 days and a million at most"),
    "rows of quota.holds": (1, "the ledger, for accounting"),
    "rows of quota.durations": (2, "how long like Jobs took, for 200 names and commands of each user"),
    "rows of logs.parts": (1, "each attempt's output, until its Job is deleted"),
    "files in logs/output": (3, "output, for 90 days"),
    "rows of workloads.receipts": (1, "idempotency keys, for a day"),
    "rows of auth.audit": (2, "the audit log, for a year"),
    "rows of notifications.notifications": (1, "inboxes, for 90 days"),
    "rows of notifications.marks": (2, "what has been told, for 90 days"),
    "messages in OCEAN_EVENTS": (20, "events, for 7 days or 1 GiB"),
    "files in nats/jetstream": (0.02, "those events' blocks"),
}


def succeeds(lab, user):
    user.wait(user.job("echo done", type="gpu1"), "succeeded")


def fails(lab, user):
    user.wait(user.job("echo broken; exit 3"), "failed")


def is_cancelled(lab, user):
    user.act(f"/jobs/{user.wait(user.job('sleep 600', type='gpu1'), 'running')['id']}/cancel")


def is_followed_and_left(lab, user):
    job = user.job("seq 1000; sleep 1; seq 1000")
    with user.http.stream("GET", f"/jobs/{job['id']}/logs?follow=true") as stream:
        next(stream.iter_bytes())
    assert user.output(job).count(b"\n") == 2000


def is_sent_twice_and_deleted(lab, user):
    request = {"json": user.workload_body(command="echo once"), "headers": {"Idempotency-Key": secrets.token_hex()}}
    job, again = (user.send("POST", "/jobs", 201, **request) for _ in range(2))
    assert job["id"] == again["id"]
    user.delete(f"/jobs/{user.wait(job, 'succeeded')['id']}")


def is_logged_in_to(lab, user):
    instance = user.wait(user.instance(), "running")
    assert user.ssh(instance, "echo in") == "in\n"
    user.delete(f"/instances/{instance['id']}")


STORIES = (is_logged_in_to, succeeds, fails, is_cancelled, is_followed_and_left, is_sent_twice_and_deleted)


async def streams(data):
    login = json.loads((data / "nats/credentials.json").read_text())
    async with await nats.connect(f"nats://127.0.0.1:{login['port']}", user="ocean", password=login["password"]) as bus:
        found = await bus.jetstream().streams_info()
    return {
        "streams": len(found),
        "consumers": sum(each.state.consumer_count for each in found),
        **{f"messages in {each.config.name}": each.state.messages for each in found},
    }


def sample(lab):
    seen = Counter(asyncio.run(streams(lab.data)))
    for name, pid in {"Ocean": lab.server.process.pid, "NATS": lab.server.nats_pid()}.items():
        seen[f"MB of {name}"] = megabytes(pid)
        seen[f"open files of {name}"] = len(list(Path(f"/proc/{pid}/fd").iterdir()))
        seen[f"threads of {name}"] = len(list(Path(f"/proc/{pid}/task").iterdir()))
    for file in lab.data.glob("*/*.sqlite"):
        with closing(sqlite3.connect(f"file:{file}?mode=ro", uri=True)) as db:
            for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                seen[f"rows of {file.parent.name}.{table}"] = db.execute(f'SELECT count(*) FROM "{table}"').fetchone()[
                    0
                ]
    for folder, folders, files in os.walk(lab.data):
        place = "/".join(os.path.relpath(folder, lab.data).split("/")[:2])
        seen[f"files in {place}"] += len(folders) + len(files)
    return seen


def fill_pools(user):
    """A pool starts a thread when it first needs one, which a light load may take an hour to bring about."""
    succeeds(None, user)  # which makes their Volume
    paths = [path for page in PAGES.values() for query in page for path in query.paths]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(user.get, sorted(paths * 16)))
        for story in (succeeds, is_followed_and_left):
            list(pool.map(partial(story, None), [user] * 4))


def verdicts(samples):
    """The last quarter against the second, when caches and pools have filled. A passing rise is no growth."""
    quarter = len(samples) // 4
    early, late = samples[-3 * quarter : -2 * quarter], samples[-quarter:]
    workloads, flat, missed = 2 * quarter * len(STORIES), [], []
    for name in sorted(set().union(*samples)):
        before, after = max(each[name] for each in early), min(each[name] for each in late)
        if name in KEPT:
            most, why = KEPT[name]
            growth = (late[-1][name] - early[-1][name]) / workloads
            met = growth <= most
            line = f"kept on purpose: {name}, {growth:.2f} a workload ({why}); at most {most:g}"
        else:
            slack = SLACK.get(name, 0)
            met = after <= before + slack
            line = f"must stay flat{f' within {slack}' * bool(slack)}: {name}, {before:.4g} and then {after:.4g}"
            if met and name.startswith(("rows", "files")):
                flat.append(name)
                continue
        missed += [name] * (not met)
        yield f"{line}: {verdict(met)}"
    yield f"{len(flat)} other tables and folders stayed flat"
    yield f"no growth beyond what is kept on purpose: {'MISSED by ' + ', '.join(missed) if missed else 'met'}"


def measure(folder):
    minutes = float(sys.argv[2]) if sys.argv[2:] else 60
    with Lab(folder).running() as lab:
        users, samples = [lab.researcher() for _ in range(2)], []
        for user in users:
            user.add_key()
            fill_pools(user)
        pids = lab.server.process.pid, lab.server.nats_pid()
        began, cpu = time.monotonic(), cpu_seconds(*pids)
        while len(samples) < 4 or time.monotonic() - began < minutes * 60:
            user = users[len(samples) % len(users)]
            for story in STORIES:
                until = time.monotonic() + (ROUND_SECONDS - QUIET_SECONDS) / len(STORIES)
                with listening(lab, user):
                    story(lab, user)
                    user.get("/jobs")
                time.sleep(max(until - time.monotonic(), 0))
            time.sleep(QUIET_SECONDS)
            samples.append(sample(lab))
        took = time.monotonic() - began
        yield (
            f"{len(samples) * len(STORIES)} workloads in {took / 60:.0f} minutes, "
            f"on {(cpu_seconds(*pids) - cpu) / took:.1%} of a core"
        )
    yield from sorted(verdicts(samples), key=lambda line: not line.startswith("kept"))
