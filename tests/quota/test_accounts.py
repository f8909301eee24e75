"""Accounts of a ledger, on the real database."""

import random
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from ocean_quota import app, settings
from ocean_quota.accounting import ledger
from ocean_quota.tables import HoldRow
from ocean_shared.contracts.accounting import AccountQuery, RunQuery
from ocean_shared.contracts.messages import Caller
from ocean_shared.problems import Refusal
from tests.lab.stores import open_migrated

NOW = datetime(2030, 11, 20, 12, tzinfo=UTC)
ADMIN = Caller(id="usr-0", name="Admin", approved=True, admin=True)


def hold(number, started_at, ended_at, **fields):
    usual = {"workload_id": f"job-{number:06}", "attempt": 1, "owner_id": "usr-1", "node": "n", "gpu_model": "T4"}
    usual |= {"gpus": 1, "millicpus": 1000, "memory_bytes": 2**30}
    return HoldRow(**usual | fields, started_at=started_at, ended_at=ended_at)


class Books:
    def __init__(self, folder):
        options = {"nats_url": "nats://unused", "nats_password": "", "timezone": "America/Toronto"}
        self.settings = settings.Settings(data=folder, **options)
        self.db = app.build(self.settings).db
        open_migrated(self.db)

    async def enter(self, holds):
        await self.db.write(lambda tx: tx.add_all(holds))

    async def account(self, **query):
        return await self.db.read(ledger.account, self.settings, AccountQuery(**query))

    async def runs(self, **query):
        page = await self.db.read(ledger.runs, self.settings, ADMIN, RunQuery(**query, limit=17))
        return page.items + (await self.runs(**query | {"after": page.next}) if page.next else [])


@pytest.fixture
async def books(store, tmp_path, monkeypatch):
    for module in (settings, ledger):
        monkeypatch.setattr(module, "now", lambda: NOW)
    books = Books(tmp_path)
    yield books
    books.db.close()


async def test_a_day_has_as_many_hours_as_the_labs_clocks_give_it(books):
    await books.enter([hold(1, datetime(2030, 1, 1, tzinfo=UTC), None, gpus=2, weight=4.8, lent=True)])

    spring = await books.account(start="2030-03-09", end="2030-03-11")
    autumn = await books.account(start="2030-11-02", end="2030-11-04")

    assert (spring.series, autumn.series) == ([48, 46, 48], [48, 50, 48])
    assert (spring.gpu_hours, spring.lent_hours, spring.weighted_hours) == (142, 142, pytest.approx(142 * 4.8))


async def test_an_open_hold_counts_up_to_now_and_one_without_gpus_not_at_all(books):
    await books.enter([hold(1, NOW - timedelta(hours=2), None), hold(2, NOW - timedelta(hours=2), None, gpus=0)])

    account = await books.account()

    assert (account.start, account.end, account.gpu_hours) == (date(2030, 10, 22), date(2030, 11, 20), 2)
    assert [line.runs for line in account.items] == [1]
    assert (await books.account(start="2030-11-21")).items == []


async def test_weeks_begin_on_monday_and_months_on_the_first(books):
    period = {"start": "2030-01-31", "end": "2030-02-11"}

    assert [day.day for day in (await books.account(**period, step="week")).steps] == [31, 4, 11]
    assert [day.day for day in (await books.account(**period, step="month")).steps] == [31, 1]
    with pytest.raises(Refusal, match="at most 800 steps"):
        await books.account(start="2020-01-01", step="day")


@pytest.mark.parametrize("seed", range(8))
async def test_the_totals_equal_the_sum_of_the_runs(books, seed):
    chance = random.Random(seed)
    holds = []
    for number in range(120):
        started_at = NOW - timedelta(days=chance.uniform(0, 90))
        ended_at = started_at + timedelta(seconds=10 ** chance.uniform(-1, 7))
        model, weight = chance.choice([("T4", 1.3), ("H100-80GB", 12.2)])
        fields = {"attempt": number % 6 // 2 + 9, "rank": number % 2, "gpus": chance.randrange(9)}
        fields |= {"owner_id": chance.choice("abc"), "group_id": chance.choice([None, "x", "y"])}
        fields |= {"gpu_model": model, "weight": weight, "lent": chance.random() < 0.3}
        holds.append(hold(number // 6, started_at, ended_at if ended_at < NOW else None, **fields))
    await books.enter(holds)
    start = NOW.date() - timedelta(chance.randrange(20, 80))
    period = {"start": start, "end": start + timedelta(chance.randrange(10, 70))}
    period |= chance.choice([{}, {"user": "a"}, {"group": "x"}])
    runs = await books.runs(**period)
    assert runs and len({(run.workload_id, run.attempt, run.rank) for run in runs}) == len(runs)

    lines = {"user": lambda run: run.owner.id, "group": lambda run: run.group.id if run.group else ""}
    for by, line_of in (lines | {"model": lambda run: run.gpu_model}).items():
        account = await books.account(**period, by=by, step=chance.choice(["day", "week", "month"]))

        assert {line.id: line.runs for line in account.items} == Counter(map(line_of, runs))
        for sums, its_runs in [(account, runs)] + [
            (line, [run for run in runs if line_of(run) == line.id]) for line in account.items
        ]:
            assert sum(sums.series) == pytest.approx(sums.gpu_hours, rel=1e-12)
            for hours in ("gpu_hours", "weighted_hours", "lent_hours"):
                assert getattr(sums, hours) == pytest.approx(sum(getattr(run, hours) for run in its_runs), rel=1e-12)

    whole = await books.account(start="2030-01-01")
    held = sum(each.gpus * ((each.ended_at or NOW) - each.started_at).total_seconds() for each in holds)
    assert whole.gpu_hours == pytest.approx(held / 3600, rel=1e-12)


async def test_the_largest_account_fits_in_a_message_and_keeps_its_total(books):
    fields = {"owner_name": "🌊" * 63, "gpus": 7, "weight": 1 / 3, "lent": True}
    await books.enter(
        [hold(n, NOW - timedelta(900 / (1 + n // 20)), None, owner_id=f"usr-{n}", **fields) for n in range(2000)]
    )

    account = await books.account(start=NOW.date() - timedelta(799), step="day")

    assert len(account.model_dump_json().encode()) < 1_000_000
    assert account.items[-1].id == "others" and sum(line.runs for line in account.items) == 2000
    assert sum(line.gpu_hours for line in account.items) == pytest.approx(account.gpu_hours)


@pytest.mark.parametrize("hours", [2, 48])
async def test_slices_count_as_their_part_of_a_card(books, hours):
    began = NOW - timedelta(days=5)
    await books.enter([hold(1, began, began + timedelta(hours=hours), gpus=3, fraction=0.25, weight=2)])

    account, [run] = await books.account(), await books.runs()

    for each in (account, run):
        assert (each.gpu_hours, each.weighted_hours) == (0.75 * hours, 6 * hours)
    assert sum(account.series) == pytest.approx(0.75 * hours)
