"""Decides on the fronts of the queue's lines, so that a pass takes time by the kinds of work and not by its amount.

A line is one owner's waiting Jobs that differ in nothing that the policy looks at. Room only shrinks in a pass, so
once one of a line is refused, all behind it are, for the same reason.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace

from ocean_quota.scheduling import policy
from ocean_quota.scheduling.model import INSTANCE, Claim, Plan, Snapshot

FRONT = 2
_LONGER = 8


def line_of(claim: Claim, promised: bool) -> Hashable:
    """None for a claim that has to be looked at by itself."""
    if claim.placements or promised or claim.kind is INSTANCE or claim.bumped_at is not None:
        return None
    where = (claim.shape, claim.required_node, claim.avoid_nodes)
    return claim.owner_id, claim.group_id, claim.preemptible, claim.priority, claim.time_limit, where


class Lines:
    def __init__(self) -> None:
        self._lines: dict[Hashable, dict[str, Claim]] = defaultdict(dict)
        self._line_of: dict[str, Hashable] = {}

    def put(self, claim: Claim, promised: bool) -> None:
        self.drop(claim.id)
        self._line_of[claim.id] = line = line_of(claim, promised)
        self._lines[line][claim.id] = claim

    def drop(self, claim_id: str) -> None:
        if claim_id in self._line_of:
            line = self._line_of.pop(claim_id)
            del self._lines[line][claim_id]
            if not self._lines[line]:
                del self._lines[line]

    def decide(self, lab: Snapshot) -> Plan:
        """`lab` has no claims. Those behind the fronts come last in the plan's `waiting`."""
        lines = {key: sorted(line) for key, line in self._lines.items() if key is not None}
        lengths = dict.fromkeys(lines, FRONT)
        while True:
            plan = policy.decide(replace(lab, claims=list(self._fronts(lines, lengths))))
            cut = {key: ids[lengths[key] - 1] for key, ids in lines.items() if len(ids) > lengths[key]}
            if not (moving := [key for key, last in cut.items() if last in plan.admitted or last in plan.promised]):
                break
            for key in moving:
                lengths[key] *= _LONGER
        for key, last in cut.items():
            plan.waiting.update(dict.fromkeys(lines[key][lengths[key] :], plan.waiting[last]))
        return plan

    def _fronts(self, lines: dict[Hashable, list[str]], lengths: dict[Hashable, int]) -> Iterator[Claim]:
        yield from self._lines.get(None, {}).values()
        for key, ids in lines.items():
            yield from map(self._lines[key].__getitem__, ids[: lengths[key]])
