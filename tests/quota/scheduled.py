"""The quota service on its real database, with a clock that a test moves, and workloads' states to feed it."""

import json
from datetime import UTC, datetime, timedelta

from sqlmodel import select

from ocean_quota import app, claims, inventory, settings, usage
from ocean_quota.scheduler import Scheduler
from ocean_shared import clock
from ocean_shared.contracts.gpu_catalog import Inventory, Node, Pool
from ocean_shared.contracts.messages import Caller, Nothing, Ref
from ocean_shared.contracts.workloads import Run, Workload
from ocean_shared.store.columns import OUTBOX
from tests.lab.stores import open_migrated

OWNER = Caller(id="usr-1", name="Owner", approved=True)
OTHER = Caller(id="usr-2", name="Other", approved=True)
ADMIN = Caller(id="usr-0", name="Admin", approved=True, admin=True)
HOUR = 3600


def job(id, version=1, status="queued", attempt=1, gpus=1, ranks=1, by=OWNER, **more):
    unset = {name: None for name, field in Workload.model_fields.items() if field.is_required()}
    fields = {"id": id, "version": version, "status": status, "attempt": attempt, "kind": "job", "owner": by.person}
    fields |= {"demand": {"cpus": 1, "memory": "1Gi", "gpus": gpus, "ranks": ranks}, "volumes": []}
    fields |= dict.fromkeys(["type", "image", "reason"], "") | dict.fromkeys(
        ["stopping", "simulated", "deleted"], False
    )
    return Workload(**unset | fields | {"name": id, "created_at": clock.now()} | more)


def run(node, seconds=1, exit_code=0, attempt=1, ending="own"):
    """One that ends now."""
    now = clock.now()
    times = {"started_at": None if seconds is None else now - timedelta(seconds=seconds), "ended_at": now}
    failed_on = None if exit_code == 0 else node
    return Run(
        attempt=attempt, nodes=[node], failed_on=failed_on, ending=ending, exit_code=exit_code, reason="", **times
    )


def node(name, gpus=8, weight=1):
    pool = Pool(product="T4", name="T4", model="T4", memory_gb=16, count=gpus, weight=weight)
    return Node(name=name, millicpus=64_000, memory_bytes=2**40, gpus=[pool])


class Clock:
    def __init__(self, monkeypatch):
        self.now = datetime(2030, 6, 1, tzinfo=UTC)
        monkeypatch.setattr(clock, "datetime", type("datetime", (), {"now": lambda zone: self.now}))

    def after(self, seconds):
        return self.now + timedelta(seconds=seconds)


class Quota:
    def __init__(self, folder, clock=None, default_gpus=1):
        self.clock = clock
        self.settings = settings.Settings(
            data=folder, nats_url="nats://unused", nats_password="", timezone="Asia/Seoul", default_gpus=default_gpus
        )
        self.service = service = app.build(self.settings)
        service.require_ready = lambda: None  # it has no other service to catch up with
        self.db, self.scheduler = service.db, Scheduler(service, self.settings)
        open_migrated(self.db)

    async def has(self, *nodes):
        version = (await self.db.read(inventory.latest)).version + 1
        await self.db.write(inventory.record, Inventory(version=version, nodes=list(nodes)))

    async def decide(self):
        """Gives the seconds until it would look again."""
        return await self.db.write(self.scheduler.admit) - clock.now().timestamp()

    async def follow(self, *states):
        for state in states:
            await self.db.write(claims.follow, state)
            await self.decide()

    async def act(self, handler, body, by=ADMIN):
        answer = await self.db.write(handler, by, body)
        await self.decide()
        return answer

    async def wait(self, seconds):
        self.clock.now = self.clock.after(seconds)
        return await self.decide()

    async def quota(self, user=OWNER):
        return await self.db.read(lambda tx: usage.quota(self.settings, tx, user, Ref(id=user.id)))

    async def cluster(self):
        return await self.db.read(usage.cluster, OWNER, Nothing())

    async def rows(self, table):
        return await self.db.read(lambda tx: tx.exec(select(table).order_by(*table.__table__.primary_key)).all())

    async def told(self, noun="admission"):
        """The verb and state of each event on that noun since the last call. The others are dropped."""

        def take(tx):
            rows = tx.connection().execute(OUTBOX.select().order_by(OUTBOX.c.id)).all()
            tx.connection().execute(OUTBOX.delete())
            return rows

        events = [(row.subject.split(".")[-2:], json.loads(row.event)["object"]) for row in await self.db.write(take)]
        return [(verb, state) for (about, verb), state in events if about == noun]
