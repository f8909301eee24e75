"""The quota service on its real database, as events and days go by."""

import random
from datetime import UTC, date, datetime

import pytest
from sqlmodel import select

from ocean_quota import app, claims, requests, settings, usage
from ocean_quota.scheduler import Scheduler
from ocean_quota.tables import ClaimRow, HoldRow
from ocean_shared.contracts.auth import Verdict
from ocean_shared.contracts.gpu_catalog import Inventory, Node, Pool
from ocean_shared.contracts.messages import About, Caller, Ref
from ocean_shared.contracts.quota import NewQuotaRequest, Wish
from ocean_shared.contracts.workloads import Workload
from ocean_shared.problems import Refusal

OWNER = Caller(id="usr-1", name="Owner", approved=True)


def job(id, version=1, status="queued", attempt=1, gpus=1):
    unset = dict.fromkeys(Workload.model_fields)
    fields = {"id": id, "version": version, "status": status, "attempt": attempt, "kind": "job", "owner": OWNER.person}
    fields |= {"demand": {"cpus": 1, "memory": "1Gi", "gpus": gpus}, "volumes": [], "created_at": datetime.now(UTC)}
    fields |= dict.fromkeys(["name", "type", "image", "reason"], "") | dict.fromkeys(
        ["stopping", "simulated", "deleted"], False
    )
    return Workload(**unset | fields)


class Quota:
    def __init__(self, folder):
        self.settings = settings.Settings(
            data=folder, nats_url="nats://unused", nats_password="", timezone="Asia/Seoul"
        )
        self.service = service = app.build(self.settings)
        self.db, self.scheduler = service.db, Scheduler(service, self.settings)
        self.db.open()

    async def follow(self, *states):
        for state in states:
            await self.db.write(claims.follow, state)
            await self.db.write(self.scheduler.admit)

    async def quota(self):
        return await self.db.read(lambda tx: usage.quota(self.settings, tx, OWNER, Ref(id=OWNER.id)))

    async def rows(self, table):
        return await self.db.read(lambda tx: tx.exec(select(table)).all())


@pytest.fixture
async def quota(tmp_path):
    quota = Quota(tmp_path)
    pool = Pool(product="T4", name="T4", model="T4", memory_gb=16, count=8)
    node = Node(name="n", millicpus=64_000, memory_bytes=2**40, gpus=[pool])
    await quota.db.write(claims.record_inventory, Inventory(version=1, nodes=[node]))
    yield quota
    quota.db.close()


async def test_the_quota_rises_for_the_period_and_falls_after_its_last_day_in_the_labs_zone(quota, monkeypatch):
    async def at(*utc):
        monkeypatch.setattr(settings, "now", lambda: datetime(2030, 6, *utc, tzinfo=UTC))
        await quota.follow(job("job-1", gpus=2))
        return (await quota.quota()).gpus

    await at(1)
    new = NewQuotaRequest(gpus=2, start=date(2030, 6, 10), end=date(2030, 6, 11), reason="A deadline")
    request = await quota.db.write(lambda tx: requests.submit(quota.settings, tx, OWNER, new))
    await quota.db.write(lambda tx: requests.approve(quota.settings, tx, OWNER, About(id=request.id, body=Verdict())))

    assert (await at(9, 14, 59), (await quota.quota()).gpus_in_use) == (1, 0)
    assert (await at(9, 15, 0), (await quota.quota()).gpus_in_use) == (2, 2)
    assert await at(11, 14, 59) == 2
    assert await at(11, 15, 0) == 1


@pytest.mark.parametrize("seed", range(10))
async def test_repeated_and_reordered_events_leave_no_hold_open(quota, seed):
    life = [("queued", 1), ("starting", 1), ("queued", 2), ("starting", 2), ("running", 2), ("succeeded", 2)]
    events = [job(id, version, *step) for id in ("job-1", "job-2") for version, step in enumerate(life, 1)] * 2
    random.Random(seed).shuffle(events)

    for event in events:
        await quota.follow(event)
        assert (await quota.quota()).gpus_in_use <= 1

    assert all(hold.ended_at for hold in await quota.rows(HoldRow))
    assert [claim.stage for claim in await quota.rows(ClaimRow)] == ["done", "done"]


async def test_an_older_copy_of_the_service_can_no_longer_decide(quota, tmp_path):
    newer = Quota(tmp_path)

    with pytest.raises(Refusal, match="taken over"):
        await quota.follow(job("job-1"))

    assert await newer.rows(HoldRow) == []
    await newer.follow(job("job-1"))
    assert len(await newer.rows(HoldRow)) == 1
    newer.db.close()


async def test_a_job_whose_volume_is_on_a_node_that_cannot_run_it_is_refused(quota):
    wish = Wish(owner_id=OWNER.id, demand=job("job-1").demand, required_node="another")
    quota.service.require_ready = lambda: None

    with pytest.raises(Refusal, match="Its Volume is on node another"):
        await quota.db.read(quota.scheduler.check_job, OWNER, wish)
