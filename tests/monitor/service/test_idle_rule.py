"""When an idle Instance is warned and stopped: the rule, and what the workloads service makes of its verdicts."""

from datetime import timedelta

import pytest

from ocean_monitor.idle.rule import Lull, Notice, decide
from ocean_monitor.usage.tally import Tally
from ocean_shared.clock import now
from ocean_shared.contracts.efficiency import Idleness, IdleRule
from ocean_shared.contracts.workloads import Demand, Ending, Kind, Status, StopWarning
from ocean_workloads import tables
from ocean_workloads.lifecycle import idleness, views
from tests.lab.stores import database_of, open_migrated
from tests.monitor.service.makers import GAP, OWNER, T0, reading

RULE = IdleRule(after=600, warning=300)
WARNED = Notice(since=100, warned_at=700, stops_at=1000)


@pytest.mark.parametrize(
    ("rule", "lull", "kept_at", "standing", "at", "expected"),
    [
        pytest.param(IdleRule(), Lull(100, 9000), None, WARNED, 9000, None, id="off"),
        pytest.param(RULE, Lull(100, 699), None, None, 710, None, id="not measured for long enough"),
        pytest.param(RULE, Lull(100, 700), None, None, 700, WARNED, id="warned"),
        pytest.param(RULE, Lull(100, 9000), None, None, 9000, Notice(100, 9000, 9300), id="warned however long idle"),
        pytest.param(RULE, Lull(100, 995), None, WARNED, 1005, WARNED, id="not yet measured to the end"),
        pytest.param(RULE, Lull(100, 1005), None, WARNED, 995, WARNED, id="the node's clock is ahead"),
        pytest.param(RULE, Lull(100, 1000), None, WARNED, 1001, Notice(100, 700, 1000, True), id="due"),
        pytest.param(RULE, None, None, WARNED, 1001, None, id="used"),
        pytest.param(RULE, Lull(100, 1000), None, WARNED, 1100, None, id="readings stopped"),
        pytest.param(RULE, Lull(100, 1000), 900, WARNED, 1001, None, id="kept"),
        pytest.param(RULE, Lull(100, 1500), 900, None, 1500, Notice(900, 1500, 1800), id="idle again after a keep"),
        pytest.param(RULE, Lull(800, 1500), None, WARNED, 1500, Notice(800, 1500, 1800), id="used unseen by the rule"),
    ],
)
def test_the_rule(rule, lull, kept_at, standing, at, expected):
    assert decide(rule, lull, kept_at, standing, at, GAP) == expected


@pytest.mark.parametrize(
    ("held", "middle", "since"),
    [
        pytest.param(2, reading(20, 0, 0), 0, id="all idle"),
        pytest.param(2, reading(20, 0, 0.01), 20, id="one used"),
        pytest.param(2, reading(20, 0, None), 20, id="one unreadable"),
        pytest.param(2, reading(20, 0), 20, id="one absent"),
        pytest.param(2, reading(11, 0, 0), 40, id="a gap"),
        pytest.param(3, reading(20, 0, 0), None, id="one never seen"),
        pytest.param(0, reading(20), None, id="no GPUs"),
    ],
)
def test_idle_time_runs_only_while_every_gpu_is_measured_idle(held, middle, since):
    tally = Tally()
    for each in (reading(0, 0, 0), reading(10, 0, 0), middle, reading(40, 0, 0), reading(50, 0, 0)):
        tally.take(each, held, GAP)

    assert tally.idle_since == (None if since is None else T0 + since)


@pytest.fixture
async def db(store, tmp_path):
    db = database_of("workloads", tmp_path)
    open_migrated(db)
    fields = dict.fromkeys(["owner_id", "owner_name", "name", "type", "image"], "x")
    fields |= {"demand": Demand(cpus=1, memory="1Gi", gpus=1), "volumes": [], "volume_ids": [], "env": {}}
    await db.write(
        lambda tx: tx.add(tables.WorkloadRow(id="ins-1", kind=Kind.INSTANCE, status=Status.RUNNING, **fields))
    )
    yield db
    db.close()


def verdict(version, warning=None, due=False, attempt=1):
    """Warned long ago."""
    times = {"warned_at": None, "stops_at": None}
    if warning is not None:
        times = {"warned_at": (at := now() - timedelta(days=1)), "stops_at": at + timedelta(seconds=warning)}
    return Idleness(id="ins-1", version=version, attempt=attempt, owner=OWNER.person, reason="Idle.", due=due, **times)


async def after(db, *heard):
    await db.write(idleness.follow_all, ["ins-1"], list(heard))
    return await db.read(lambda tx: views.workload(tx.get_one(tables.WorkloadRow, "ins-1")))


async def test_a_warning_that_was_heard_late_still_stands_its_whole_time(db):
    due = verdict(2, 600, due=True)
    instance = await after(db, due)

    assert not instance.stopping and instance.warning.at > now() + timedelta(seconds=500)
    assert await after(db, due) == instance


async def test_one_whose_warning_has_stood_is_stopped_unless_it_was_kept_or_started_again(db):
    await db.write(idleness.lift, OWNER, verdict(3))
    assert not (await after(db, verdict(2, 0, due=True))).stopping
    assert not (await after(db, verdict(4, 0, due=True, attempt=0))).stopping

    instance = await after(db, verdict(5, 0, due=True))
    assert instance.stopping and instance.warning is None and "Idle." in instance.reason


async def test_the_earlier_of_two_warnings_shows_and_the_other_outlasts_it(db):
    lifetime = StopWarning(at=now() + timedelta(hours=1), ending=Ending.LIFETIME, reason="")
    await db.write(lambda tx: setattr(tx.get_one(tables.WorkloadRow, "ins-1"), "warning", lifetime))

    assert (await after(db, verdict(1, 7200))).warning == lifetime
    assert (await after(db, verdict(2, 600))).warning.ending is Ending.IDLE
    assert (await after(db)).warning == lifetime
