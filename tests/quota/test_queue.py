"""The queue as users see it, and how often it is worked out."""

import asyncio

import pytest

from ocean_quota.queue import handlers, survey, surveyor
from ocean_shared.contracts.messages import Paging
from ocean_shared.contracts.scheduling import ForecastQuery, InBacklog
from ocean_shared.contracts.sweeps import Backlog
from tests.quota.scheduled import ADMIN, HOUR, OTHER, OWNER, job, node

RUN = {"sweep": "swp-1", "likeness": "swp-1", "time_limit": HOUR}


@pytest.fixture
async def surveyed(quota):
    """On one GPU: a sweep with one run going, one waiting and 50 to come, and another's Job."""
    await quota.has(node("n", 1))
    await quota.follow(job("job-1", **RUN), job("job-1", 2, "running", started_at=quota.clock.now, **RUN))
    await quota.follow(job("job-2", **RUN), job("job-9", by=OTHER, time_limit=HOUR))
    await quota.wait(60)
    backlog = Backlog(next=job("job-3", gate="sweep", reason="Not yet.", **RUN), count=50, max_running=None)
    return survey.make(await quota.db.read(survey.read, quota.settings, [backlog]))


def test_a_backlog_is_one_entry_and_each_of_its_runs_has_a_forecast(surveyed):
    queue = handlers.queue(surveyed, ADMIN, Paging(), show_names=False)
    assert [(each.id, each.count, each.forecast.place) for each in queue.items] == [
        ("job-9", 1, 1),
        ("job-2", 1, 2),
        ("job-3", 50, 3),
    ]
    assert queue.waiting == 52 and all(each.reason and each.owner for each in queue.items)

    asked = {id: InBacklog(sweep="swp-1", ahead=ahead) for id, ahead in (("job-3", 0), ("job-5", 2), ("late", 50))}
    found = surveyed.forecasts(ForecastQuery(ids=["job-1", "job-2", "unknown"], in_backlogs=asked)).items
    assert {id: each.place for id, each in found.items()} == {"job-2": 2, "job-3": 3, "job-5": 5}
    assert (found["job-5"].start - found["job-3"].start).total_seconds() == pytest.approx(2 * HOUR, rel=0.05)
    assert found["job-5"].basis == "time_limits"


@pytest.mark.parametrize("show_names", [True, False])
def test_anothers_entry_has_no_id_or_name_and_an_owner_only_where_names_are_shown(surveyed, show_names):
    queue = handlers.queue(surveyed, OTHER, Paging(), show_names)
    owner = OWNER.person if show_names else None

    seen = [(each.id, each.name, each.sweep, each.owner) for each in queue.items]
    assert seen == [("job-9", "job-9", None, OTHER.person), (None, None, None, owner), (None, None, None, owner)]
    standings = [(each.owner, each.recent_use) for each in queue.standings]
    assert standings == [(OTHER.person, 0), (owner, pytest.approx(1 / 60, rel=0.01))]


def test_pages_follow_one_another_by_place(surveyed):
    first = handlers.queue(surveyed, OTHER, Paging(limit=2), show_names=True)
    second = handlers.queue(surveyed, OTHER, Paging(limit=2, after=first.next), show_names=True)

    assert [each.forecast.place for each in first.items + second.items] == [1, 2, 3]
    assert (first.next, second.next) == ("2", None)


@pytest.fixture
async def asked(quota, monkeypatch):
    """A running surveyor that no workloads service answers."""
    monkeypatch.setattr(surveyor, "_PATIENCE_SECONDS", 60)
    monkeypatch.setattr(surveyor, "_SHORT_REST_SECONDS", 60)
    one = surveyor.Surveyor(quota.service, quota.settings)
    task = asyncio.create_task(one.run())
    yield one
    task.cancel()


async def test_all_who_ask_share_one_survey_until_something_changes(quota, asked):
    await quota.follow(job("job-1"), job("job-2"))

    first, *others = await asyncio.gather(*(asked.current() for _ in range(20)))
    assert all(each is first for each in [*others, await asked.current()])

    await quota.follow(job("job-3"))
    assert list((await asked.current()).claims) == ["job-2", "job-3"]


async def test_a_survey_grows_stale_by_itself(asked):
    first = await asked.current()
    asked._stale_at -= surveyor.FRESH_SECONDS

    assert await asked.current() is not first


async def test_after_a_costly_survey_the_last_one_serves_for_a_while(quota, asked, monkeypatch):
    monkeypatch.setattr(surveyor, "_REST_PER_WORK", 10**9)
    first = await asked.current()

    await quota.follow(job("job-1"), job("job-2"))

    assert await asked.current() is first


async def test_on_a_long_queue_a_list_does_not_wait_for_the_next_survey(quota, asked, monkeypatch):
    monkeypatch.setattr(surveyor, "LONG_QUEUE", 2)
    monkeypatch.setattr(surveyor, "RECENT_SECONDS", 600)
    await quota.follow(job("job-1"), job("job-2"))
    await asked.recent()
    await quota.follow(job("job-3"))
    assert list((first := await asked.recent()).claims) == ["job-2", "job-3"]

    await quota.follow(job("job-4"))
    await quota.told()

    assert await asked.recent() is first
    while not await quota.told("cluster"):  # which has open pages ask again
        pass
    assert "job-4" in (await asked.recent()).claims
