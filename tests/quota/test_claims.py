"""The quota service on its real database, as events and days go by."""

import random
from collections import Counter
from datetime import UTC, date, datetime
from functools import partial

import pytest

from ocean_quota import admissions, claims, groups
from ocean_quota.nodes import windows
from ocean_quota.requests import handlers as requests
from ocean_quota.tables import ClaimRow, HoldRow
from ocean_shared.contracts.groups import Group
from ocean_shared.contracts.messages import About, Ids, Ref
from ocean_shared.contracts.quota import Wish, Wishes
from ocean_shared.contracts.requests import Approval, NewQuotaRequest
from ocean_shared.contracts.scheduling import NewWindow
from ocean_shared.problems import Refusal
from ocean_shared.telemetry import Telemetry
from tests.quota.scheduled import ADMIN, HOUR, OTHER, OWNER, Quota, job, node


async def verbs(quota):
    return [(verb, state["id"]) for verb, state in await quota.told()]


async def test_the_quota_rises_for_the_period_and_falls_after_its_last_day_in_the_labs_zone(quota):
    async def at(*utc):
        quota.clock.now = datetime(2030, 6, *utc, tzinfo=UTC)
        await quota.follow(job("job-1", gpus=2))
        return (await quota.quota()).gpus

    await at(1)
    new = NewQuotaRequest(gpus=2, start=date(2030, 6, 10), end=date(2030, 6, 11), reason="A deadline")
    request = await quota.act(partial(requests.submit, quota.settings), new, OWNER)
    await quota.act(partial(requests.approve, quota.settings), About(id=request.id, body=Approval()))

    assert (await at(9, 14, 59), (await quota.quota()).gpus_in_use) == (1, 0)
    assert (await at(9, 15, 0), (await quota.quota()).gpus_in_use) == (2, 2)
    assert await at(11, 14, 59) == 2
    assert await at(11, 15, 0) == 1


def life(id, chance):
    """The states of a Job that is gated, requeued and retried at random, and may stop anywhere."""
    ranks, attempt, states = chance.choice([1, 2]), 0, []
    while not states or chance.random() < 0.6:
        attempt += 1
        steps = [("queued", chance.choice([None, "held", "sweep"])) for _ in range(chance.randint(1, 3))]
        steps += [("starting", None), ("running", None)][: chance.randint(0, 2)]
        steps += [(chance.choice(["failed", "cancelled", "succeeded"]), None)][: chance.randint(0, 1)]
        for status, gate in steps:
            fields = {"ranks": ranks, "gate": gate, "priority": chance.randint(0, 9)}
            states.append(job(id, len(states) + 1, status, attempt, **fields))
    return states


@pytest.mark.parametrize("seed", range(12))
async def test_repeated_and_reordered_events_end_as_the_latest_state_says(quota, seed):
    quota.settings.default_gpus = 3
    await quota.has(node("a", 2), node("b", 2))
    chance = random.Random(seed)
    lives = [life(f"job-{number}", chance) for number in range(4)]
    events = [state for states in lives for state in states] * 2
    chance.shuffle(events)

    for event in events:
        await quota.follow(event)
        held = Counter(hold.node for hold in await quota.rows(HoldRow) if not hold.ended_at)
        assert held.total() <= 3 and all(gpus <= 2 for gpus in held.values())

    by_id, holds = {claim.id: claim for claim in await quota.rows(ClaimRow)}, await quota.rows(HoldRow)
    for *_, last in lives:
        claim = by_id[last.id]
        assert claim.attempt == last.attempt
        if last.status.ended:
            assert claim.stage == "done"
        else:
            assert claim.stage in ("holding", "gated" if last.gate else "waiting") and claim.priority == last.priority
        open_ranks = sorted(
            (each.attempt, each.rank) for each in holds if each.workload_id == last.id and not each.ended_at
        )
        assert open_ranks == [(last.attempt, rank) for rank in range(last.demand.ranks) if claim.stage == "holding"]
    granted = [(state["id"], state["attempt"]) for verb, state in await quota.told() if verb == "granted"]
    assert len(granted) == len(set(granted))

    await quota.follow(*chance.sample(events, 10))
    assert await quota.told() == [] and await quota.rows(HoldRow) == holds


async def test_a_gated_job_is_not_in_the_queue_and_hears_its_reason_anew_when_it_is_let_in(quota):
    await quota.follow(job("job-1"), job("job-2"), job("job-3", gpus=0, gate="held"))
    assert await verbs(quota) == [("granted", "job-1"), ("deferred", "job-2")]
    assert (await quota.cluster()).waiting == 1

    await quota.follow(job("job-2", 2, gate="held"), job("job-1", 2, gate="held"))
    assert (await quota.cluster()).waiting == 0 and (await quota.quota()).gpus_in_use == 1

    await quota.follow(job("job-2", 3))
    assert await verbs(quota) == [("deferred", "job-2")]

    await quota.follow(job("job-2", 5), job("job-2", 4, gate="held"))
    assert await verbs(quota) == [("deferred", "job-2")]


async def test_a_grant_that_crossed_a_hold_is_told_again_at_a_resync(quota):
    await quota.follow(job("job-1"), held := job("job-1", 2, gate="held"))
    await quota.told()

    await quota.db.write(claims.follow_all, [held])

    assert [(verb, bool(state["placement"])) for verb, state in await quota.told()] == [("updated", True)]


async def test_a_job_that_ended_comes_back_as_a_later_attempt(quota):
    await quota.follow(job("job-1"), job("job-1", 2, "failed"), job("job-1", 3, attempt=2))

    assert [(state["attempt"], state["version"]) for _, state in await quota.told()] == [(1, 1), (2, 2)]
    assert [bool(hold.ended_at) for hold in await quota.rows(HoldRow)] == [True, False]


async def test_each_rank_is_placed_and_has_its_line_in_the_ledger(quota):
    quota.settings.default_gpus = 4
    await quota.has(node("a", weight=2.5), node("b", weight=2.5))

    await quota.follow(job("job-1", gpus=2, ranks=2, group={"id": "grp-1", "name": "vision"}))

    [(_, granted)] = await quota.told()
    assert sorted(each["node"] for each in granted["placements"]) == ["a", "b"]
    assert granted["placement"] == granted["placements"][0]
    lines = [(each.rank, each.gpus, each.weight, each.group_name) for each in await quota.rows(HoldRow)]
    assert lines == [(0, 2, 2.5, "vision"), (1, 2, 2.5, "vision")]
    assert (await quota.quota()).gpus_in_use == 4
    assert [each.gpus[0].free for each in (await quota.cluster()).nodes] == [6, 6]


async def test_lent_gpus_are_taken_back_once_and_the_eviction_stands(quota):
    await quota.has(node("n", 2))
    await quota.follow(job("job-1"), job("job-2", preemptible=True))
    assert [state["lent"] for _, state in await quota.told()] == [False, True]
    assert (await quota.quota()).gpus_lent == 1
    assert [holder.lent for holder in (await quota.cluster()).nodes[0].gpus[0].holders] == [False, True]

    await quota.follow(job("job-3", by=OTHER))
    assert await verbs(quota) == [("revoked", "job-2"), ("deferred", "job-3")]

    await quota.follow(job("job-3", 2, "cancelled", by=OTHER))
    assert await verbs(quota) == []
    [standing] = (await quota.db.read(admissions.decided, ADMIN, Ids(ids=["job-2"]))).items
    assert (standing.eviction.ending, standing.eviction.grace_seconds) == ("preempted", 60)


async def test_a_job_is_no_longer_lent_when_its_owners_other_work_ends_and_the_ledger_remembers(quota):
    await quota.follow(job("job-1"), job("job-2", preemptible=True))
    await quota.told()

    await quota.follow(job("job-1", 2, "succeeded"))

    assert [(verb, state["id"], state["lent"]) for verb, state in await quota.told()] == [("updated", "job-2", False)]
    assert [hold.lent for hold in await quota.rows(HoldRow)] == [False, True]


async def test_an_instance_is_warned_and_evicted_by_the_clock_while_nothing_waits(quota):
    await quota.follow(
        job("ins-1", kind="instance"), job("ins-1", 2, "running", kind="instance", started_at=quota.clock.now)
    )
    await quota.told()
    new = NewWindow(node="n", start=quota.clock.after(600), end=quota.clock.after(HOUR))

    window = await quota.act(windows.announce, new)
    [(verb, warned)] = await quota.told()
    assert (verb, warned["warning"]["ending"]) == ("updated", "maintenance")
    await quota.wait(5)
    assert await quota.told() == []

    await quota.act(windows.cancel, Ref(id=window.id))
    assert [state["warning"] for _, state in await quota.told()] == [None]

    await quota.act(windows.announce, new)
    while not (revoked := [state for verb, state in await quota.told() if verb == "revoked"]):
        assert quota.clock.now < new.start
        await quota.wait(await quota.decide())
    assert revoked[0]["eviction"]["ending"] == "maintenance"


async def test_a_long_queue_hears_its_reasons_a_few_at_a_time_from_the_front(quota):
    await quota.db.write(claims.follow_all, [job(f"job-{number:02}", priority=number) for number in range(51)])

    assert await quota.decide() < 1
    assert await verbs(quota) == [("granted", "job-50"), *(("deferred", f"job-{n:02}") for n in range(49, 41, -1))]
    assert await quota.decide() < 1
    assert await verbs(quota) == [("deferred", f"job-{number:02}") for number in range(41, 9, -1)]
    assert await quota.decide() > 1
    assert await verbs(quota) == [("deferred", f"job-{number:02}") for number in range(9, -1, -1)]


async def test_a_resync_asks_only_about_what_differs_from_the_versions_of_those_that_wait(quota):
    await quota.follow(job("runs"), job("same", version=2), job("changed"), job("gone"), job("theirs", by=OTHER))
    waiting = {"same": 2, "changed": 2, "unheard-of": 1, "theirs": 1}

    assert await quota.db.read(claims.in_doubt, waiting, None) == {"runs", "changed", "gone", "unheard-of"}
    assert await quota.db.read(claims.in_doubt, {}, OTHER.id) == {"theirs"}


async def test_a_pass_that_is_rolled_back_leaves_nothing_in_the_schedulers_memory(quota):
    def decide_and_fail(tx):
        quota.scheduler.admit(tx)
        tx.flush()
        raise RuntimeError

    await quota.db.write(claims.follow_all, [job("first"), job("second")])
    with pytest.raises(RuntimeError):
        await quota.db.write(decide_and_fail)

    await quota.decide()
    assert await verbs(quota) == [("granted", "first"), ("deferred", "second")]


async def test_a_groups_cap_holds_its_members_back_until_it_is_lifted(quota):
    def group(version, gpus, deleted=False):
        fields = {"members": [OWNER.person, OTHER.person], "storage": None, "created_at": quota.clock.now}
        return Group(id="grp-1", version=version, name="vision", gpus=gpus, deleted=deleted, **fields)

    await quota.db.write(groups.follow_all, [group(2, 1), group(1, 5)])
    assert await quota.told("caps") == [("changed", {})]
    ours = {"id": "grp-1", "name": "vision"}
    await quota.follow(job("job-1", group=ours), job("job-2", by=OTHER, group=ours))

    assert await verbs(quota) == [("granted", "job-1"), ("deferred", "job-2")]
    assert [dict(use) for use in (await quota.quota(OTHER)).groups] == [ours | {"gpus": 1, "gpus_in_use": 1}]
    assert (await quota.quota(ADMIN)).groups == []

    await quota.db.write(groups.follow, group(3, 1, deleted=True))
    await quota.decide()
    assert await verbs(quota) == [("granted", "job-2")] and (await quota.quota()).groups == []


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

    with pytest.raises(Refusal, match="Its Volume is on node another"):
        await quota.scheduler.check_job(OWNER, wish)


async def test_an_outlook_knows_of_the_reservation_that_a_new_job_would_wait_behind(quota):
    quota.settings.default_gpus = 8
    await quota.follow(job("job-1", time_limit=HOUR), job("job-2", gpus=8, by=OTHER))
    await quota.wait(60)

    wishes = Wishes(owner_id=OWNER.id, demands=[job("job-3").demand])
    [outlooks] = (await quota.db.read(quota.scheduler.foresee, OWNER, wishes)).items

    assert outlooks.job.start == "later" and "reservation" in outlooks.job.reason


@pytest.mark.parametrize("callers", [None, f"00-{'3' * 32}-{'4' * 16}-01"])
async def test_a_claim_is_in_its_jobs_latest_trace_whoever_brings_the_news(quota, callers):
    for digit in "12":  # a sweep's Job gets its own when it leaves the backlog
        trace = f"00-{digit * 32}-{'5' * 16}-01"
        with Telemetry("quota").span("catch up", callers):
            await quota.db.write(claims.follow_all, [job("job-1", trace=trace, version=int(digit))])
        assert await quota.db.read(lambda tx: tx.get_one(ClaimRow, "job-1").trace) == trace
