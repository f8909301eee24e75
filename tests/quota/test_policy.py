"""Who starts, and why the others wait."""

from collections import Counter
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocean_quota import policy
from ocean_quota.grants import Allowance
from ocean_quota.policy import Claim, Snapshot
from ocean_shared.contracts.gpu_catalog import Node, Pool
from ocean_shared.contracts.quota import Grant, Placement
from ocean_shared.contracts.workloads import Demand, Kind
from ocean_shared.quantities import GIB

TODAY = date(2030, 6, 15)


def node(name, gpus=4, model="A100", cpus=8, foreign=0, **fields):
    pool = Pool(product=model, name=f"{model}-80GB", model=model, memory_gb=80, count=gpus, foreign=foreign)
    return Node(name=name, millicpus=cpus * 1000, memory_bytes=64 * GIB, gpus=[pool] if gpus else [], **fields)


def claim(id, gpus=1, owner="a", cpus=1, memory=1, model=None, on=None, kind=Kind.JOB, tied_to=None):
    demand = Demand(cpus=cpus, memory=memory * GIB, gpus=gpus, gpu_model=model)
    return Claim(id, kind, id, owner, demand, tied_to, on and Placement(node=on, gpu_product="A100" if gpus else None))


def decide(nodes, claims, quota=100):
    snapshot = Snapshot(nodes, claims, lambda owner: Allowance(quota, [], TODAY))
    return {claim.id: getattr(decision, "node", decision) for claim, decision in policy.decide(snapshot)}


@pytest.mark.parametrize(
    ("nodes", "claims", "expected"),
    [
        ([node("n1"), node("n2")], [claim("held", on="n2"), claim("x")], "n2"),
        ([node("gpu"), node("cpu", gpus=0)], [claim("x", gpus=0)], "cpu"),
        ([node("n1"), node("n2", model="H100")], [claim("x", model="h100")], "n2"),
        ([node("n1"), node("n2")], [claim("x", tied_to="n2")], "n2"),
        ([node("n1", foreign=4)], [claim("x")], "Waiting for 1 GPU to be free."),
        ([node("n1", foreign=2), node("n2", foreign=2)], [claim("x", 4)], "Waiting for 4 GPUs to be free on one node."),
        ([node("n1", unavailable="cordoned")], [claim("x")], "Waiting for node n1, which is cordoned."),
        ([node("n1", foreign_millicpus=7500)], [claim("x", gpus=0)], "Waiting for 1 CPU to be free."),
        (
            [node("n1")],
            [claim("held", gpus=0, memory=60, on="n1"), claim("x", memory=8)],
            "Waiting for 8Gi of memory to be free on a node with free GPUs.",
        ),
        (
            [node("n1")],
            [claim("x", model="A10")],
            "Waiting for a node that is large enough. It needs 1 A10 GPU, and no node has any.",
        ),
    ],
)
def test_where_a_claim_goes_or_why_it_waits(nodes, claims, expected):
    assert decide(nodes, claims)["x"] == expected


def test_a_reason_does_not_change_with_what_others_hold():
    reasons = {decide([node("n")], [claim("held", held, on="n"), claim("x", 2)], quota=3)["x"] for held in (2, 3)}

    assert len(reasons) == 1


def test_a_claim_tied_to_a_node_that_cannot_run_it_is_told_so():
    for nodes in ([node("gpu")], [node("gpu"), node("cpu", gpus=0)]):
        assert "node cpu, which has its Volume" in decide(nodes, [claim("x", tied_to="cpu")])["x"]


def test_users_take_turns_whoever_queued_more():
    decided = decide([node("n", gpus=2)], [claim("1"), claim("2"), claim("3"), claim("4", owner="b")])

    assert [id for id, decision in decided.items() if decision == "n"] == ["1", "4"]


def test_a_waiting_instance_keeps_its_share_of_the_quota_from_its_owners_jobs():
    claims = [claim("1"), claim("2", kind=Kind.INSTANCE, model="H100")]

    decided = decide([node("n1"), node("n2", model="H100", foreign=4)], claims, quota=1)

    assert "your quota" in decided["1"] and "H100" in decided["2"]


@pytest.mark.parametrize(("day", "gpus"), [(9, 1), (10, 4), (12, 8), (13, 8), (14, 4), (20, 4), (21, 1)])
def test_the_quota_is_the_largest_grant_of_the_day_with_both_ends_included(day, gpus):
    grants = [
        Grant(id="long", gpus=4, start=date(2030, 6, 10), end=date(2030, 6, 20)),
        Grant(id="short", gpus=8, start=date(2030, 6, 12), end=date(2030, 6, 13)),
    ]

    assert Allowance(1, grants, date(2030, 6, day)).gpus == gpus


NODES = st.lists(st.tuples(st.integers(0, 8), st.sampled_from(["A100", "H100"]), st.integers(1, 16)), max_size=4)
DEMANDS = st.tuples(
    st.integers(0, 4), st.sampled_from("abc"), st.integers(1, 4), st.integers(1, 40), st.sampled_from([None, "H100"])
)


@settings(derandomize=True, deadline=None, database=None)
@given(NODES, st.lists(DEMANDS, max_size=25), st.integers(0, 6))
def test_nothing_goes_beyond_a_node_or_a_quota_and_nothing_that_fits_waits(shapes, demands, quota):
    nodes = [node(f"n{number}", *shape) for number, shape in enumerate(shapes)]
    claims = [claim(f"{number:03}", *demand) for number, demand in enumerate(demands)]

    decided = decide(nodes, claims, quota)

    def within_limits(placed):
        held, used = Counter(), Counter()
        for each, where in placed:
            if each.demand.gpus and not any(pool.is_a(each.demand.gpu_model) for pool in where.gpus):
                return False
            held[each.owner_id] += each.demand.gpus
            used.update({(where.name, "gpus"): each.demand.gpus, (where.name, "cpus"): each.demand.millicpus})
            used[where.name, "memory"] += each.demand.memory
        return max(held.values(), default=0) <= quota and all(
            used[n.name, "gpus"] <= sum(pool.count for pool in n.gpus)
            and used[n.name, "cpus"] <= n.millicpus
            and used[n.name, "memory"] <= n.memory_bytes
            for n in nodes
        )

    placed = [(each, where) for each in claims for where in nodes if decided[each.id] == where.name]
    waiting = [each for each in claims if decided[each.id].startswith("Waiting for")]
    assert len(placed) + len(waiting) == len(claims)
    assert within_limits(placed)
    assert not any(within_limits([*placed, (each, where)]) for each in waiting for where in nodes)
