"""Replays a trace through the real policy on a simulated clock, and times a pass and a forecast."""

import gc
import random
import statistics
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from ocean_quota.scheduling import capacity
from ocean_quota.scheduling.forecast import foresee
from ocean_quota.scheduling.model import Admit, Backlog, Plan
from ocean_quota.scheduling.policy import decide
from ocean_shared.quantities import GIB
from tests.benchmarks import traces
from tests.benchmarks.figures import verdict
from tests.benchmarks.simulated_lab import SimulatedLab, Work
from tests.quota.scheduling.situations import HOUR, NOW, job, lab, node

JOBS = 1000
NODES = 8
QUOTA = 16
LOAD = 0.9
"""Arrivals are spread so that the work asked for is this part of what the GPUs could do."""
CHECKPOINT_SECONDS = 1800


def measure(folder):
    path = Path(sys.argv[2]) if sys.argv[2:] else None
    trace = traces.alibaba(path, JOBS) if path else traces.seeded(JOBS)
    yield f"{'Alibaba' if path else 'Seeded, made-up'} trace: {JOBS} Jobs on {NODES * 8} simulated GPUs"
    yield f"fixed quotas of {QUOTA}, in order: {replay(trace, 0, in_order)}"
    for name, share in (("none", 0), ("a fifth", 0.2), ("all", 1)):
        yield f"{name} preemptible: {replay(trace, share, decide)}"
    yield "target: with all preemptible, 95% in use when demand would fill the cluster"
    if not path:
        yield from timings()


def _nodes(count):
    return [node(f"n{n:04}", 8, cpus=128).model_copy(update={"memory_bytes": 1024 * GIB}) for n in range(count)]


def in_order(snapshot):
    """Fixed quotas: each user's Jobs start in the order they came, on the fullest node with room. Nothing is lent."""
    plan, held, blocked = Plan(), Counter(), set()
    holders = [claim for claim in snapshot.claims if claim.placements]
    rooms = capacity.rooms_left(snapshot.nodes, ((c.demand, each) for c in holders for each in c.placements))
    for claim in holders:
        held[claim.owner_id] += claim.demand.gpus * claim.demand.ranks
    for claim in sorted((claim for claim in snapshot.claims if not claim.placements), key=lambda claim: claim.id):
        demand, owner = claim.demand, claim.owner_id
        if owner in blocked or held[owner] + demand.gpus * demand.ranks > QUOTA:
            blocked.add(owner)
            continue
        fitting = sorted((room for room in rooms.values() if room.fits(demand)), key=lambda r: sum(r.gpus.values()))
        if len(fitting) < demand.ranks:
            blocked.add(owner)
            continue
        placements = tuple(capacity.placement_on(r.node.name, r.pool_for(demand)) for r in fitting[: demand.ranks])
        for placement in placements:
            rooms[placement.node].take(demand, placement)
        held[owner] += demand.gpus * demand.ranks
        plan.admitted[claim.id] = Admit(placements)
    return plan


def replay(trace, preemptible_share, policy):
    dice, total = random.Random(2), NODES * 8
    asked = sum(each.gpus * each.seconds for each in trace)
    span = asked / (LOAD * total)
    works = []
    for number, each in enumerate(trace):
        at = (each.at - trace[0].at) / (trace[-1].at - trace[0].at) * span
        claim = job(f"{number:05}", min(each.gpus, 8), f"u{each.user}", each.cpus, each.memory_gib, waited=-at)
        claim = replace(
            claim,
            demand=claim.demand.model_copy(update={"ranks": max(1, each.gpus // 8)}),
            time_limit=each.seconds * dice.uniform(1, 3),
            preemptible=dice.random() < preemptible_share,
        )
        works.append(Work(claim, each.seconds, CHECKPOINT_SECONDS))
    gpus = {work.claim.id: work.gpus for work in works}
    steps = []
    for snapshot, plan in SimulatedLab(lab(_nodes(NODES), quota=QUOTA), works, policy).passes():
        in_use = sum(gpus[claim.id] for claim in snapshot.claims if claim.placements or claim.id in plan.admitted)
        full = sum(gpus[claim.id] for claim in snapshot.claims) >= total
        steps.append((snapshot.now, in_use / total, full, full and _something_fits(snapshot, plan)))
    stretches = [(then[0] - step[0], *step) for step, then in pairwise(steps)]
    arriving = [(seconds, use) for seconds, at, use, _, _ in stretches if at < NOW + span]
    filling = [(seconds, use) for seconds, _, use, full, _ in stretches if full]
    kept = [(seconds, (1 - use) * fits) for seconds, _, use, full, fits in stretches if full]
    waits = [(work.finished - work.claim.queued_at - work.seconds) / 60 for work in works]
    large = [wait for wait, work in zip(waits, works, strict=True) if work.gpus >= 8] or [0]
    return (
        f"GPU use {_mean(arriving):.1%}, {_mean(filling):.1%} when demand would fill it "
        f"({_mean(kept):.1%} idle while a waiting Job fits); "
        f"wait median {statistics.median(waits):.0f} min, p95 {statistics.quantiles(waits, n=20)[-1]:.0f} min, "
        f"longest of 8 GPUs or more {max(large):.0f} min; "
        f"lost {sum(w.lost * w.gpus for w in works) / asked:.2%} in {sum(w.evictions for w in works)} evictions"
    )


def _something_fits(snapshot, plan):
    placed = [(c, plan.admitted[c.id].placements if c.id in plan.admitted else c.placements) for c in snapshot.claims]
    rooms = capacity.rooms_left(snapshot.nodes, ((c.demand, each) for c, placements in placed for each in placements))
    waiting = {claim.demand for claim, placements in placed if not placements}
    return any(sum(room.fits(demand) for room in rooms.values()) >= demand.ranks for demand in waiting)


def _mean(stretches):
    return sum(seconds * use for seconds, use in stretches) / sum(seconds for seconds, _ in stretches)


def crowded(scale):
    """5,000 Jobs of 100 users wait for 1,000 GPUs, times `scale`: on an empty lab, and on one that is full."""
    dice = random.Random(3)

    def claims(prefix, count):
        for number in range(count):
            gpus, owner = dice.choices([0, 1, 2, 4, 8], [5, 65, 15, 10, 5])[0], f"u{dice.randrange(100 * scale)}"
            size = (gpus, owner, max(gpus, 1) * dice.choice([4, 8]), max(gpus, 1) * dice.choice([16, 64]))
            limit, preemptible = dice.choice([1, 4, 12, 24]) * HOUR, dice.random() < 0.3
            yield job(f"{prefix}{number:06}", *size, time_limit=limit, preemptible=preemptible)

    nodes = _nodes(125 * scale)
    earlier = list(claims("a", 900 * scale))
    admitted = decide(lab(nodes, earlier, quota=12)).admitted
    held = [
        replace(claim, placements=admit.placements, admitted_at=(at := NOW - dice.randrange(HOUR)), started_at=at)
        for claim in earlier
        if (admit := admitted.get(claim.id))
    ]
    waiting = list(claims("b", 5000 * scale))
    use = {f"u{number}": dice.uniform(0, 1e6) for number in range(100 * scale)}
    empty, opened = (lab(nodes, each, quota=12, recent_use=use) for each in (waiting, held + waiting))
    # What fits beside the earlier Jobs starts, and as many again arrive.
    admitted = decide(opened).admitted
    held += [replace(c, placements=admitted[c.id].placements, admitted_at=NOW) for c in waiting if c.id in admitted]
    waiting = [*(claim for claim in waiting if claim.id not in admitted), *claims("c", len(admitted))]
    return empty, replace(opened, claims=held + waiting)


def _cpu_ms(action, times):
    samples = []
    for _ in range(times):
        gc.collect()
        began = time.process_time()
        action()
        samples.append(1000 * (time.process_time() - began))
    return statistics.median(samples)


def timings():
    (empty, full), (empty_10, full_10) = crowded(1), crowded(10)
    for name, small, large in (("a full lab", full, full_10), ("an empty lab", empty, empty_10)):
        turns = [(_cpu_ms(lambda s=small: decide(s), 3), _cpu_ms(lambda s=large: decide(s), 1)) for _ in range(9)]
        once, tenfold = (statistics.median(each) for each in zip(*turns, strict=True))
        yield f"a pass on {name}, 5,000 waiting, 1,000 GPUs: {once:.0f} ms CPU; target 100: {verdict(once < 100)}"
        growth = statistics.median(large_ms / small_ms for small_ms, large_ms in turns)
        yield f"  at ten times that: {tenfold:.0f} ms, {growth:.1f} times; n log n is 12.7: {verdict(growth <= 12.7)}"
    backlog = Backlog(job("d", 1, "u0", time_limit=HOUR), 10_000, None, frozenset())
    yield f"a forecast of those 5,000 and 10,000 runs: {_cpu_ms(lambda: foresee(full, [backlog]), 3):.0f} ms CPU"
