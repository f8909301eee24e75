"""The approval rule, the calendar and what is told of a grant, on the real database as days go by."""

import json
import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from ocean_quota import app, inventory, settings
from ocean_quota.nodes.tables import WindowRow
from ocean_quota.requests import approval, calendar, handlers, passing, records
from ocean_quota.requests.promises import Promise, by_day
from ocean_shared.contracts.auth import Verdict
from ocean_shared.contracts.gpu_catalog import Inventory, Node, Pool
from ocean_shared.contracts.messages import About, Caller, Ref
from ocean_shared.contracts.requests import (
    Amendment,
    Approval,
    ApprovalRule,
    CalendarQuery,
    NewQuotaRequest,
    RequestStatus,
)
from ocean_shared.problems import Refusal
from ocean_shared.store.columns import OUTBOX
from tests.lab.stores import open_migrated

SEOUL = ZoneInfo("Asia/Seoul")
OWNER, OTHER = (Caller(id=id, name=id, approved=True) for id in ("usr-1", "usr-2"))
ADMIN = Caller(id="usr-3", name="Admin", approved=True, admin=True)


def day(number):
    return date(2030, 6, 1) + timedelta(number)


class Lab:
    """Two nodes of 4 GPUs. It is 9 in the morning of day 0."""

    def __init__(self, folder):
        self.settings = settings.Settings(data=folder, nats_url="nats://unused", nats_password="", timezone=SEOUL)
        self.now = datetime(2030, 6, 1, 9, tzinfo=SEOUL)
        self.db = None
        self.start()

    def start(self):
        if self.db:
            self.db.close()
        self.db = app.build(self.settings).db
        open_migrated(self.db)

    async def call(self, handler, caller, body):
        return await self.db.write(lambda tx: handler(self.settings, tx, caller, body))

    async def set_rule(self, **limits):
        await self.db.write(approval.set_rule, ADMIN, ApprovalRule(**limits))

    async def ask(self, first, last, gpus=2, by=OWNER, **fields):
        new = NewQuotaRequest(gpus=gpus, start=day(first), end=day(last), reason="A deadline", **fields)
        return await self.call(handlers.submit, by, new)

    async def grant(self, *period, **fields):
        request = await self.ask(*period, **fields)
        return await self.call(handlers.approve, ADMIN, About(id=request.id, body=Approval()))

    async def amend(self, grant, **fields):
        await self.call(handlers.amend, ADMIN, About(id=grant.id, body=Amendment(**fields)))

    async def revoke(self, grant):
        verdict = About(id=grant.id, body=Verdict())
        await self.db.write(lambda tx: handlers.decide(self.settings, RequestStatus.REVOKED, tx, ADMIN, verdict))

    async def events(self, grant):
        rows = await self.db.read(lambda tx: tx.connection().execute(OUTBOX.select().order_by("id")).all())
        told = [(row.subject.rpartition(".")[2], json.loads(row.event)["object"]) for row in rows]
        return [(verb, state["version"]) for verb, state in told if state.get("id") == grant.id]

    async def news(self, grant, number, hour=0, minute=0):
        """What is told of the grant when the clock moves on to then."""
        before = await self.events(grant)
        self.now = datetime(2030, 6, 1, hour, minute, tzinfo=SEOUL) + timedelta(number)
        await self.db.write(passing.tell_what_is_due, self.settings, self.now)
        return [verb for verb, _ in (await self.events(grant))[len(before) :]]


@pytest.fixture
async def lab(store, tmp_path, monkeypatch):
    lab = Lab(tmp_path)
    for module in (settings, records, approval):
        monkeypatch.setattr(module, "now", lambda: lab.now.astimezone(UTC))
    pool = Pool(product="T4", name="T4", model="T4", memory_gb=16, count=4)
    nodes = [Node(name=name, millicpus=64_000, memory_bytes=2**40, gpus=[pool]) for name in "ab"]
    await lab.db.write(inventory.record, Inventory(version=1, nodes=nodes))
    yield lab
    lab.db.close()


async def test_a_grants_beginning_warning_and_end_are_each_told_once_across_restarts(lab):
    grant = await lab.grant(2, 20)

    assert await lab.news(grant, 1, 23, 59) == []
    assert await lab.news(grant, 2) == ["began"]
    assert await lab.news(grant, 17, 23, 59) == []
    assert await lab.news(grant, 18) == ["expiring"]
    lab.start()
    assert await lab.news(grant, 20, 23, 59) == []
    assert await lab.news(grant, 21) == ["expired"]
    lab.start()
    assert await lab.news(grant, 22) == []
    assert [version for _, version in await lab.events(grant)] == [1, 2, 3, 4, 5]
    with pytest.raises(Refusal, match="nothing left to take back"):
        await lab.revoke(grant)


async def test_an_admin_does_not_approve_what_the_owner_amended_after_it_was_read(lab):
    read = await lab.ask(0, 9)
    amended = await lab.call(handlers.amend, OWNER, About(id=read.id, body=Amendment(gpus=8)))

    with pytest.raises(Refusal, match="amended this request meanwhile"):
        await lab.call(handlers.approve, ADMIN, About(id=read.id, body=Approval(version=read.version)))

    approval = About(id=read.id, body=Approval(version=amended.version))
    grant, repeated = [await lab.call(handlers.approve, ADMIN, approval) for _ in range(2)]
    assert (grant.status, grant.gpus, repeated) == ("approved", 8, grant)


async def test_a_short_grant_is_warned_halfway_and_not_at_its_approval(lab):
    grant = await lab.grant(-5, 0)

    assert await lab.news(grant, 0, 16, 29) == []
    assert await lab.news(grant, 0, 16, 30) == ["expiring"]


async def test_a_new_end_is_warned_of_and_told_anew(lab):
    grant = await lab.grant(0, 9)
    assert await lab.news(grant, 7) == ["expiring"]
    await lab.amend(grant, gpus=3)
    assert await lab.news(grant, 9) == []
    assert await lab.news(grant, 10) == ["expired"]

    await lab.amend(grant, end=day(19))

    assert await lab.news(grant, 16) == []
    assert await lab.news(grant, 17) == ["expiring"]
    assert await lab.news(grant, 20) == ["expired"]


@pytest.mark.parametrize(
    ("first", "fields", "news"),
    [
        (10, {"gpus": 2, "storage": "1Ti"}, []),
        (5, {"gpus": 4, "storage": "2Ti"}, []),
        (11, {"gpus": 2, "storage": "1Ti"}, ["expiring"]),
        (10, {"gpus": 1, "storage": "1Ti"}, ["expiring"]),
        (10, {"gpus": 2}, ["expiring"]),
        (10, {"gpus": 2, "storage": "1Ti", "by": OTHER}, ["expiring"]),
    ],
)
async def test_there_is_no_warning_while_as_large_a_grant_follows_on(lab, first, fields, news):
    grant = await lab.grant(0, 9, storage="1Ti")
    following = await lab.grant(first, 30, **fields)

    assert await lab.news(grant, 7) == news
    await lab.revoke(following)
    assert news + await lab.news(grant, 8) == ["expiring"]


@pytest.mark.parametrize(
    ("days", "periods", "approved"),
    [
        (3, [(0, 3), (0, 2)], [False, True]),
        (3, [(-100, 2)], [True]),
        (3, [(0, 2), (3, 3), (29, 29), (30, 32)], [True, False, False, True]),
        (3, [(0, 2), (2, 4), (0, 2)], [True, False, False]),
        (3, [(0, 0), (10, 10), (20, 20), (15, 15)], [True, True, True, False]),
        (3, [(40, 42), (11, 13), (10, 12)], [True, False, True]),
        (40, [(0, 39), (40, 79), (41, 80)], [True, False, True]),
    ],
)
async def test_requests_do_not_chain_past_the_rule(lab, days, periods, approved):
    await lab.set_rule(gpus=2, days=days)

    assert [(await lab.ask(*period)).by_rule for period in periods] == approved


async def test_the_rule_approves_nothing_beyond_its_sizes_or_until_it_is_set(lab):
    assert not (await lab.ask(0, 0, gpus=1)).by_rule
    assert not (await lab.ask(0, 0, gpus=None, storage="1Mi")).by_rule
    await lab.set_rule(gpus=2, storage="1Ti")

    assert not (await lab.ask(0, 0, gpus=3)).by_rule
    assert not (await lab.ask(0, 0, storage="2Ti")).by_rule
    assert await lab.events(await lab.ask(0, 0, storage="1Ti")) == [("approved", 1)]


async def test_giving_a_grant_back_frees_only_the_days_to_come(lab):
    await lab.set_rule(gpus=2, days=3)
    grant = await lab.ask(0, 2)
    await lab.news(grant, 1)

    await lab.call(handlers.withdraw, OWNER, Ref(id=grant.id))

    assert [(await lab.ask(5, last)).by_rule for last in (6, 5)] == [False, True]


async def test_the_rule_does_not_give_back_what_an_admin_revoked(lab):
    await lab.set_rule(gpus=2, days=3)
    await lab.revoke(await lab.ask(0, 0))

    assert not (await lab.ask(0, 0)).by_rule


async def test_the_rule_never_promises_more_than_the_lab_has_on_any_day(lab):
    await lab.grant(2, 2, gpus=7, by=OTHER)
    await lab.set_rule(gpus=2, storage="1Ti", days=10)

    assert not (await lab.ask(0, 2)).by_rule
    assert (await lab.ask(0, 2, gpus=1)).by_rule
    assert (await lab.ask(0, 2, gpus=None, storage="1Ti")).by_rule


async def test_a_node_under_maintenance_is_not_owned_on_those_days(lab):
    midnight = datetime(2030, 6, 1, tzinfo=SEOUL).astimezone(UTC)
    windows = [
        WindowRow(
            id=f"win-{n}", node=node, start=midnight + timedelta(since), end=midnight + timedelta(until), reason=""
        )
        for n, (node, since, until) in enumerate([("a", 1.25, 3), ("a", 1, 1.25), ("b", 2.5, 2.75), ("gone", 0, 1)])
    ]
    await lab.db.write(lambda tx: tx.add_all(windows))
    await lab.set_rule(gpus=2)

    days = (await lab.call(calendar.get, OWNER, CalendarQuery())).days

    assert (len(days), [each.owned for each in days[:4]]) == (60, [8, 4, 0, 8])
    assert [(await lab.ask(0, last)).by_rule for last in (2, 1)] == [False, True]


async def test_a_calendar_of_five_years_and_long_reasons_fits_in_a_message(lab):
    for _ in range(90):
        new = NewQuotaRequest(gpus=1, start=day(0), end=day(5 * 365), reason="🌊" * 2000)
        request = await lab.call(handlers.submit, OWNER, new)
        await lab.call(handlers.approve, ADMIN, About(id=request.id, body=Approval(note="🌊" * 2000)))

    answer = await lab.call(calendar.get, ADMIN, CalendarQuery(request=request.id))

    assert (answer.days[0].day, answer.days[-1].day) == (day(-7), day(5 * 365 + 7))
    assert answer.grants and len(answer.model_dump_json().encode()) < 1_000_000


@pytest.mark.parametrize("seed", range(20))
def test_what_is_promised_is_the_sum_of_each_users_largest_grant(seed):
    chance = random.Random(seed)
    promises = [
        Promise(chance.choice("abc"), chance.randrange(9), day(first), day(first + chance.randrange(15)))
        for first in chance.choices(range(-20, 40), k=20)
    ]

    def largest(owner, on):
        return max((p.gpus for p in promises if p.owner_id == owner and p.start <= on <= p.end), default=0)

    assert by_day(promises, day(0), day(29)) == [sum(largest(owner, day(n)) for owner in "abc") for n in range(30)]
