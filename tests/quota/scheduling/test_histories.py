"""What holds at every pass of any history. The checks count for themselves, and use nothing of the policy's."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from ocean_quota.scheduling.forecast import foresee
from ocean_quota.scheduling.lines import Lines
from ocean_quota.scheduling.model import GroupCap, Window
from ocean_quota.scheduling.policy import decide
from ocean_shared.contracts.workloads import Ending, Kind
from tests.benchmarks.simulated_lab import SimulatedLab, Work
from tests.quota.scheduling.situations import HOUR, NOW, grant, instance, job, lab, node

histories = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
SEEDS = st.integers(0, 2**32)


def random_lab(dice):
    pick = dice.choice
    nodes = [
        node(f"n{n}", pick([2, 4, 4, 8]), pick(["A100", "A100", "H100"]), pick([8, 16])) for n in range(pick([1, 2, 3]))
    ]
    snapshot = lab(
        nodes,
        quota=pick([1, 2, 4, 8]),
        grants=pick([[], [grant(8, 1, 15)], [grant(6, 16, 16)]]),
        groups=pick([{}, {"g": GroupCap("team", pick([2, 5]))}]),
        windows=pick([[], [Window("n0", NOW + 5 * HOUR, NOW + 7 * HOUR)]]),
        rules={
            "cpus_per_user": pick([None, None, 8]),
            "instance_share": pick([1, 0.5]),
            "instance_lifetime": pick([None, 4 * HOUR]),
        },
    )
    works = []
    for number, at in enumerate(sorted(pick([0, dice.randrange(14 * HOUR)]) for _ in range(dice.randrange(5, 30)))):
        owner, seconds = pick("abc"), dice.randrange(60, 6 * HOUR)
        common = {"waited": -at, "model": pick([None, None, None, "A100"]), "group_id": "g" if owner != "c" else None}
        size = (f"{number:03}", pick([0, 1, 1, 1, 2, 4]), owner, pick([1, 1, 2, 6]), pick([1, 1, 30]))
        if dice.random() < 0.15:
            claim = instance(*size, **common)
        else:
            options = {"preemptible": dice.random() < 0.5, "time_limit": pick([None, seconds, 2 * seconds])}
            claim = job(*size, ranks=pick([1, 1, 1, 1, 2]), priority=pick([0, 0, 1]), **options, **common)
        works.append(Work(claim, seconds))
    return SimulatedLab(snapshot, works)


def gpus(claims):
    return sum(claim.demand.gpus * claim.demand.ranks for claim in claims)


def holders(snapshot, placed):
    claims = (replace(claim, placements=placed.get(claim.id, claim.placements)) for claim in snapshot.claims)
    return [claim for claim in claims if claim.placements]


def after(snapshot, plan):
    return holders(snapshot, {id: admit.placements for id, admit in plan.admitted.items()})


def node_holds(where, demands):
    return (
        sum(demand.gpus for demand in demands) <= where.gpus[0].count
        and all(where.gpus[0].is_a(demand.gpu_model) for demand in demands if demand.gpus)
        and sum(demand.millicpus for demand in demands) <= where.millicpus
        and sum(demand.memory for demand in demands) <= where.memory_bytes
    )


def on(where, claims):
    return [claim.demand for claim in claims for placement in claim.placements if placement.node == where.name]


def within_nodes(snapshot, claims):
    return all(node_holds(where, on(where, claims)) for where in snapshot.nodes)


def within_limits(snapshot, claims, claim):
    """The limits that bear on `claim`, which is among `claims`."""
    own, rules = [each for each in claims if each.owner_id == claim.owner_id], snapshot.rules
    if sum(each.demand.cpus * each.demand.ranks for each in own) > (rules.cpus_per_user or 1e9):
        return False
    if claim.preemptible or not claim.demand.gpus:
        return True
    group = snapshot.groups.get(claim.group_id)
    share = rules.instance_share * sum(where.gpus[0].count for where in snapshot.nodes)
    return (
        gpus(each for each in own if not each.preemptible) <= snapshot.allowance(claim.owner_id).gpus
        and (not group or gpus(c for c in claims if c.group_id == claim.group_id and not c.preemptible) <= group.gpus)
        and (claim.kind is Kind.JOB or gpus(each for each in claims if each.kind is Kind.INSTANCE) <= share)
    )


@histories
@given(SEEDS)
def test_nothing_goes_beyond_a_node_nor_beyond_a_quota_unless_lent(seed):
    for snapshot, plan in random_lab(random.Random(seed)).passes():
        held = after(snapshot, plan)
        assert within_nodes(snapshot, held)
        for claim in (claim for claim in held if claim.id in plan.admitted):
            nodes = {placement.node for placement in claim.placements}
            assert len(nodes) == claim.demand.ranks and within_limits(snapshot, held, claim)
            assert not any(w.node in nodes and w.start <= snapshot.now < w.end for w in snapshot.windows)
        leaving = plan.lent | plan.warned.keys() | plan.evicted.keys()
        kept = [claim for claim in held if claim.id not in leaving and not claim.ending]
        assert all(gpus(c for c in kept if c.owner_id == owner) <= snapshot.allowance(owner).gpus for owner in "abc")
        assert all(gpus(c for c in kept if c.group_id == id) <= group.gpus for id, group in snapshot.groups.items())


@histories
@given(SEEDS)
def test_nothing_that_fits_waits_without_a_stated_rule(seed):
    for snapshot, plan in random_lab(random.Random(seed)).passes():
        waiting = {claim.id: claim for claim in snapshot.claims if not claim.placements}
        assert sorted([*plan.admitted, *plan.waiting]) == sorted(waiting)
        held = holders(snapshot, {id: admit.placements for id, admit in plan.admitted.items()} | plan.promised)
        closed = {window.node for window in snapshot.windows if window.start <= snapshot.now < window.end}
        for id in plan.waiting.keys() - plan.promised.keys():
            claim, reason = waiting[id], plan.waiting[id]
            roomy = [n for n in snapshot.nodes if n.name not in closed and node_holds(n, [*on(n, held), claim.demand])]
            if len(roomy) < claim.demand.ranks or not within_limits(snapshot, [*held, claim], claim):
                continue
            if "maintenance to pass" in reason:
                limit = claim.time_limit or 24 * HOUR
                assert not claim.preemptible and any(0 < w.start - snapshot.now < limit for w in snapshot.windows)
            else:
                assert "is kept for" in reason and len(plan.waiting) > 1, reason


@histories
@given(SEEDS)
def test_every_eviction_is_needed_and_the_next_pass_adds_none(seed):
    for snapshot, plan in random_lab(random.Random(seed)).passes():
        claims = {claim.id: claim for claim in snapshot.claims}
        preempted = {id for id, each in plan.evicted.items() if each.ending is not Ending.MAINTENANCE}
        if not (victims := {id for id in preempted if claims[id].kind is Kind.JOB}):
            continue
        placed = {id: admit.placements for id, admit in plan.admitted.items()} | plan.promised
        held = [claim for claim in holders(snapshot, placed) if not claim.ending]
        staying = [claim for claim in held if claim.id not in plan.evicted]
        assert within_nodes(snapshot, staying)
        for id in victims:
            assert claims[id].preemptible or id in plan.lent
            assert not within_nodes(snapshot, [*staying, claims[id]])
        applied = [
            replace(claim, placements=admit.placements, admitted_at=snapshot.now, yields_from=admit.yields_from)
            if (admit := plan.admitted.get(id))
            else replace(claim, ending=claim.ending or id in plan.evicted)
            for id, claim in claims.items()
        ]
        again = decide(replace(snapshot, claims=applied, promised=plan.promised))
        assert not again.evicted and plan.promised.keys() <= again.promised.keys() | again.admitted.keys()


def with_long_lines(snapshot, dice):
    jobs = [claim for claim in snapshot.claims if not claim.placements and claim.kind is Kind.JOB]
    copies = [replace(job, id=f"{job.id}-{n:02}") for job in jobs for n in range(dice.choice([0, 2, 5, 30]))]
    lines = Lines()
    for claim in (claims := [*snapshot.claims, *copies]):
        lines.put(claim, claim.id in snapshot.promised)
    return decide(replace(snapshot, claims=claims)), lines.decide(replace(snapshot, claims=()))


@settings(histories, max_examples=15)
@given(SEEDS)
def test_deciding_on_the_fronts_of_the_lines_starts_and_evicts_what_deciding_on_all_does(seed):
    dice = random.Random(seed)
    for snapshot, _ in random_lab(dice).passes():
        whole, fronts = with_long_lines(snapshot, dice)
        assert (fronts.admitted, fronts.evicted, fronts.promised) == (whole.admitted, whole.evicted, whole.promised)
        assert fronts.waiting.keys() == whole.waiting.keys()


@settings(histories, max_examples=15)
@given(SEEDS)
def test_the_order_of_claims_and_nodes_in_a_snapshot_changes_nothing(seed):
    dice = random.Random(seed)
    for snapshot, plan in random_lab(dice).passes():
        claims, nodes = (dice.sample(list(each), len(each)) for each in (snapshot.claims, snapshot.nodes))
        other = decide(replace(snapshot, claims=claims, nodes=nodes))
        assert other == plan and list(other.waiting) == list(plan.waiting)


@settings(histories, max_examples=15)
@given(SEEDS)
def test_a_forecast_gives_each_waiting_claim_a_place_of_its_own_and_no_time_in_the_past(seed):
    for snapshot, plan in random_lab(random.Random(seed)).passes():
        prospects = foresee(snapshot, []).claims
        assert sorted(prospects, key=lambda id: prospects[id].place)[len(plan.admitted) :] == list(plan.waiting)
        assert all(prospects[id].start == snapshot.now for id in plan.admitted)
        assert all(prospects[id].start is None or prospects[id].start > snapshot.now for id in plan.waiting)


@histories
@given(SEEDS)
def test_all_that_could_run_finishes_and_none_is_evicted_again_and_again(seed):
    simulated = random_lab(random.Random(seed))
    *_, (snapshot, _) = simulated.passes()

    for work in simulated.works:
        able = sum(node_holds(where, [work.claim.demand]) for where in snapshot.nodes) >= work.claim.demand.ranks
        assert work.finished or not (able and within_limits(snapshot, [work.claim], work.claim))
        assert work.evictions < len(simulated.works)


@pytest.mark.parametrize(
    ("stream_owners", "preemptible", "limits"),
    [
        ("bcd", False, {}),
        ("abc", False, {"quota": 4}),
        ("a", False, {"quota": 4}),
        ("a", False, {"rules": {"cpus_per_user": 4}}),
        ("bc", False, {"groups": {"g": GroupCap("team", 4)}}),
        ("bcd", True, {"quota": 0}),
        ("a", True, {"quota": 0}),
    ],
)
@settings(histories, max_examples=3)
@given(seed=SEEDS)
def test_a_large_job_of_the_heaviest_user_starts_while_small_ones_keep_coming(stream_owners, preemptible, limits, seed):
    dice, common = random.Random(seed), {"group_id": "g", "preemptible": preemptible}
    works = [Work(job("0030~", 4, cpus=4, ranks=1, waited=-5 * HOUR, time_limit=HOUR, **common), HOUR)]
    for number in range(150):
        limit = dice.randrange(HOUR, 3 * HOUR)
        at = number * 600 if number > 10 else 0
        small = job(f"{number:04}", owner=dice.choice(stream_owners), waited=-at, time_limit=limit, **common)
        works.append(Work(small, limit * dice.uniform(0.6, 1)))

    def with_heavy_past(snapshot):
        return decide(replace(snapshot, recent_use=Counter(snapshot.recent_use) + Counter(a=1e9)))

    simulated = SimulatedLab(lab([node("n1"), node("n2")], **limits), works, with_heavy_past)
    next(plan for _, plan in simulated.passes() if "0030~" in plan.admitted)

    assert sum(work.first_start is None for work in works) > 20
