"""Gives a Lab on SQLite a past: the rows of a few real workloads, copied over many users and a year."""

import itertools
import random
import secrets
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

from ocean_auth.audit_log import MAX_ENTRIES
from ocean_auth.hashing import digest
from ocean_notifications.inbox import MAX_PER_USER
from tests.lab.waiting import eventually

DAY = 86400
OUTCOMES = {"succeeded": 80, "failed": 17, "cancelled": 3}
SWEEP_SIZES = {1: 20_000, 10: 300, 100: 70, 1000: 7, 10_000: 0.3}
"""How common each is. Size 1 is a separate Job, and those are about half of all."""
INSTANCES_PER_JOB = 0.01

_OWNED = {"owner_id": "p.owner_id", "owner_name": "p.owner_name"}
_WORK = _OWNED | {"id": "p.id", "name": "p.name", "sweep": "p.sweep", "likeness": "coalesce(p.sweep, p.name)"}
_DATES = dict.fromkeys(["created_at", "admitted_at", "started_at", "at"], "p.began") | {"ended_at": "p.ended"}
_SECONDS = dict.fromkeys(["queued_at", "admitted_at", "started_at"], "p.start") | {"ended_at": "p.end"}
_RECENT = f"end > strftime('%s') - {90 * DAY}"
_ACTS = f"(SELECT * FROM past WHERE coalesce(place, 0) = 0 ORDER BY rowid DESC LIMIT {MAX_ENTRIES}) ORDER BY id"
_TOLD = f"""(SELECT *, row_number() OVER (PARTITION BY owner_id ORDER BY id DESC) AS age FROM past
    WHERE sweep IS NULL AND {_RECENT}) WHERE age <= {MAX_PER_USER}"""


class Past:
    """Make it while the Lab runs, and add to the Lab while it does not."""

    def __init__(self, lab):
        self._lab, self._user = lab, lab.researcher()
        self._models = _real_workloads(lab, self._user)
        self._plan = lab.folder / "past.sqlite"

    def add_users(self, count):
        """Gives their tokens. The first are those with the most Jobs."""
        tokens = [f"ocean_{secrets.token_hex(24)}" for _ in range(count)]
        stem = _stem(time.time() - 366 * DAY)
        self._people = [(f"usr-{stem}{number:08}", f"Colleague {number}") for number in range(count)]
        with closing(sqlite3.connect(self._plan)) as plan, plan:
            plan.execute("CREATE TABLE people (owner_id, owner_name, digest)")
            rows = [(*person, digest(token)) for person, token in zip(self._people, tokens, strict=True)]
            plan.executemany("INSERT INTO people VALUES (?, ?, ?)", rows)
        user, named = f"= '{self._user.id}'", {"id": "p.owner_id", "name": "p.owner_name"}
        named["email"] = "p.owner_id || '@example.org'"
        token = {"id": _id("tok", "owner_id"), "user_id": "p.owner_id", "digest": "p.digest"}
        volume = _OWNED | {"id": _id("vol", "owner_id"), "name": "'data'", "changed": "0"}
        for service, table, model, values in [
            ("auth", "users", f"id {user}", named),
            ("auth", "tokens", f"user_id {user}", token),
            ("workloads", "owners", f"id {user}", named),
            ("workloads", "volumes", f"owner_id {user}", volume),
            ("notifications", "recipients", f"id {user}", named),
            ("quota", "recent_use", f"owner_id {user}", _OWNED),
        ]:
            self._copy(service, table, values, "people", model=model)
        return tokens

    def add_jobs(self, count):
        with closing(sqlite3.connect(self._plan)) as plan, plan:
            plan.execute(
                "CREATE TABLE past (id, model, owner_id, owner_name, name, sweep, place, start, end, began, ended)"
            )
            plan.executemany(f"INSERT INTO past VALUES ({', '.join('?' * 11)})", self._year(count))
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(lambda copy: self._copy(*copy), self._copies()))

    def _copies(self):
        """Each service keeps as much as its own rules of retention would have."""
        sweeps = "(SELECT *, count(*) AS size FROM past WHERE sweep IS NOT NULL GROUP BY sweep)"
        days = "(SELECT *, date(began) AS day FROM past GROUP BY day, owner_id)"
        acted = {"id": _id("act"), "actor_id": "p.owner_id", "actor_name": "p.owner_name", "object_name": "p.name"}
        acted["object_id"] = "coalesce(p.sweep, p.id)"
        told = {"id": _id("ntf"), "path": "'/jobs/' || p.id", "read": "p.age > 3"}
        return [
            ("workloads", "workloads", _WORK | _DATES | {"index": "p.place", "ssh_port": "NULL"}, "past", "id"),
            ("quota", "claims", _WORK | _SECONDS, "past", "id"),
            ("monitor", "workloads", _WORK | _SECONDS | {"samples": "0"}, "past", "id"),
            ("logs", "logs", _WORK | _DATES | {"expired_to": f"NOT {_RECENT}"}, "past", "id"),
            ("quota", "holds", _WORK | _DATES | {"workload_id": "p.id"}, "past", "workload_id"),
            ("auth", "audit", _OWNED | _DATES | acted, _ACTS, None, "action = 'job.submitted'"),
            ("monitor", "parts", _WORK | _SECONDS, "past", "id"),
            ("logs", "parts", _WORK, "past", "id"),
            ("notifications", "notifications", _OWNED | _DATES | told, _TOLD, None, "occasion = 'end'"),
            ("workloads", "sweeps", _WORK | _DATES | {"id": "p.sweep", "size": "p.size"}, sweeps),
            ("monitor", "days", _OWNED | {"day": "p.day"}, days),
        ]

    def _copy(self, service, table, values, plan, key=None, model="1"):
        """A row for each of the plan's: like its model's row by `key`, or else like the first that `model` fits."""
        with closing(sqlite3.connect(self._lab.data / service / f"{service}.sqlite", timeout=600)) as db:
            db.executescript(f"PRAGMA synchronous=OFF; PRAGMA cache_size=-500000; ATTACH '{self._plan}' AS plan")
            db.execute(f"CREATE TEMP TABLE models AS SELECT * FROM {table} WHERE {model} LIMIT {-1 if key else 1}")
            assert db.execute("SELECT 1 FROM models").fetchone(), f"{service}.{table} has nothing to copy"
            columns = [values.get(row[1], f'm."{row[1]}"') for row in db.execute(f"PRAGMA table_info({table})")]
            pairs = f"(SELECT * FROM {plan}) p CROSS JOIN models m" + (f" ON m.{key} = p.model" if key else "")
            with db:
                db.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {pairs}")

    def _year(self, jobs):
        """The n-th user has 1/n as much as the first."""
        dice, year_ago, made = random.Random(0), time.time() - 366 * DAY, 0
        shares = list(itertools.accumulate(1 / rank for rank in range(1, len(self._people) + 1)))
        sizes = {size: weight for size, weight in SWEEP_SIZES.items() if size <= jobs / 50}
        outcomes = [self._models[outcome] for outcome, weight in OUTCOMES.items() for _ in range(weight)]
        with_instance = set()
        while made < jobs:
            [person] = dice.choices(self._people, cum_weights=shares)
            size = min(dice.choices(list(sizes), sizes.values())[0], jobs - made)
            start = year_ago + 365 * DAY * made / jobs
            end, stem = start + dice.uniform(10, 3600), _stem(start)
            name, times = f"experiment-{made}", (start, end, _date(start), _date(end))
            sweep = f"swp-{stem}{made:08}" if size > 1 else None
            for place in range(size):
                yield (
                    f"job-{stem}{made + place:08}",
                    dice.choice(outcomes),
                    *person,
                    name,
                    sweep,
                    sweep and place,
                    *times,
                )
            made += size
            if dice.random() < 2 * INSTANCES_PER_JOB:
                model = self._models["deleted" if person in with_instance else "stopped"]
                with_instance.add(person)
                yield f"{model[:3]}-{stem}z{made:07}", model, *person, name, None, None, *times


def _real_workloads(lab, user):
    """Gives their ids, by how they ended."""
    made = {"succeeded": user.job("true", type="gpu1"), "failed": user.job("false", type="gpu1")}
    sweep = user.create("/sweeps", **user.workload_body(command="true", type="gpu1"), repeat=1)
    [run] = user.items("/jobs", sweep=sweep["id"])
    user.wait(run, "succeeded")
    made["cancelled"] = user.wait(user.job("sleep 600", type="gpu1"), "running")
    user.act(f"/jobs/{made['cancelled']['id']}/cancel")
    made |= {"stopped": user.instance(), "deleted": user.instance()}
    user.act(f"/instances/{user.wait(made['stopped'], 'running')['id']}/stop")
    user.delete(f"/instances/{user.wait(made['deleted'], 'running')['id']}")
    for service, unfinished in [
        ("workloads", "workloads WHERE NOT settled"),
        ("quota", "holds WHERE ended_at IS NULL"),
        ("logs", "logs WHERE stage = 'open'"),
        ("monitor", "parts WHERE NOT settled"),
    ]:
        with closing(sqlite3.connect(lab.data / service / f"{service}.sqlite")) as db:
            eventually(lambda query=f"SELECT 1 FROM {unfinished}": not db.execute(query).fetchall())
    return {outcome: workload["id"] for outcome, workload in made.items()}


def _id(prefix, like="id"):
    return f"'{prefix}' || substr(p.{like}, 4)"


def _stem(seconds):
    """The first ten digits of an id from that time."""
    milliseconds = int(seconds * 1000)
    return "".join("0123456789abcdefghjkmnpqrstvwxyz"[milliseconds >> shift & 31] for shift in range(45, -1, -5))


def _date(seconds):
    return datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None).isoformat(" ", "microseconds")
