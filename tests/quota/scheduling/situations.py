"""Short ways to write down a lab and its queue."""

from dataclasses import replace
from datetime import UTC, date, datetime

from ocean_quota.grants import Allowance
from ocean_quota.scheduling.model import Claim, Snapshot
from ocean_quota.scheduling.policy import decide
from ocean_shared.contracts.gpu_catalog import Node, Pool
from ocean_shared.contracts.quota import Grant, Placement
from ocean_shared.contracts.scheduling import Scheduling
from ocean_shared.contracts.workloads import Demand, Kind
from ocean_shared.quantities import GIB

NOW = datetime(2030, 6, 15, 12, tzinfo=UTC).timestamp()
HOUR = 3600
MIDNIGHT = NOW + 12 * HOUR


def node(name, gpus=4, model="A100", cpus=8, foreign=0, weight=1, **fields):
    pool = Pool(
        product=model, name=f"{model}-80GB", model=model, memory_gb=80, count=gpus, foreign=foreign, weight=weight
    )
    return Node(name=name, millicpus=cpus * 1000, memory_bytes=64 * GIB, gpus=[pool] if gpus else [], **fields)


def job(id, gpus=1, owner="a", cpus=1, memory=1, model=None, ranks=1, on=None, ran=60, waited=0, **fields):
    """`on` names the nodes that it has held for `ran` seconds."""
    demand = Demand(cpus=cpus, memory=memory * GIB, gpus=gpus, gpu_model=model, ranks=ranks)
    if on:
        product = (model or "A100") if gpus else None
        placements = tuple(Placement(node=name, gpu_product=product) for name in on.split())
        fields |= {"placements": placements, "admitted_at": NOW - ran, "started_at": NOW - ran}
    return Claim(id, Kind.JOB, id, owner, demand, queued_at=NOW - waited, **fields)


def instance(*args, **fields):
    return replace(job(*args, **fields), kind=Kind.INSTANCE)


def borrower(id, gpus=1, **fields):
    """Its owner has no quota."""
    return job(id, gpus, **{"owner": "guest", "preemptible": True} | fields)


def grant(gpus, first, last):
    return Grant(id="g", gpus=gpus, start=date(2030, 6, first), end=date(2030, 6, last))


def lab(nodes, claims=(), quota=100, grants=(), rules=None, now=NOW, **fields):
    today = datetime.fromtimestamp(now, UTC).date()

    def allowance(owner):
        return Allowance(0, [], today) if owner == "guest" else Allowance(quota, grants, today)

    return Snapshot(now, nodes, claims, allowance, rules=Scheduling(**rules or {}), **fields)


def outcomes(*args, **fields):
    """The nodes of each claim that starts, and the reason of each that waits."""
    plan = decide(lab(*args, **fields))
    return {id: " ".join(each.node for each in admit.placements) for id, admit in plan.admitted.items()} | plan.waiting
