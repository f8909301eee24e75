"""What is refused outright, and what would become of a workload that was asked for now."""

from collections.abc import Sequence
from dataclasses import replace

from ocean_quota import capacity, policy
from ocean_quota.grants import Allowance
from ocean_quota.policy import Claim, Snapshot
from ocean_shared.contracts.gpu_catalog import Node
from ocean_shared.contracts.offer import Outlook, Outlooks, Start
from ocean_shared.contracts.quota import Placement, Wish
from ocean_shared.contracts.workloads import Kind
from ocean_shared.problems import Refusal, conflict, invalid
from ocean_shared.quantities import counted

_NEWEST = "~"  # sorts after every id


def require_for_job(nodes: Sequence[Node], allowance: Allowance, wish: Wish) -> None:
    _require_hardware(nodes, wish)
    if wish.demand.gpus > (most := allowance.most_to_come):
        needs = f"This Job needs {counted(wish.demand.gpus, 'GPU')} and you may hold {most} at most."
        raise conflict("over_quota", f"{needs} Choose a smaller type, or {policy.ASK_FOR_MORE}", "type")


def require_for_instance(snapshot: Snapshot, wish: Wish) -> None:
    _require_hardware(snapshot.nodes, wish)
    if why := policy.why_no_instance(snapshot, wish.owner_id, wish.demand.gpus):
        raise conflict("over_quota", why, "type")


def outlooks(snapshot: Snapshot, wish: Wish) -> Outlooks:
    return Outlooks(job=_outlook(snapshot, Kind.JOB, wish), instance=_outlook(snapshot, Kind.INSTANCE, wish))


def _outlook(snapshot: Snapshot, kind: Kind, wish: Wish) -> Outlook:
    try:
        if kind is Kind.JOB:
            require_for_job(snapshot.nodes, snapshot.allowance(wish.owner_id), wish)
        else:
            require_for_instance(snapshot, wish)
    except Refusal as refused:
        return Outlook(start=Start.NEVER, reason=str(refused))
    new = Claim(_NEWEST, kind, "", wish.owner_id, wish.demand, wish.required_node)
    decisions = policy.decide(replace(snapshot, claims=[*snapshot.claims, new]))
    decision = next(decision for claim, decision in decisions if claim is new)
    if isinstance(decision, Placement):
        return Outlook(start=Start.NOW, reason="")
    return Outlook(start=Start.LATER, reason=decision)


def _require_hardware(nodes: Sequence[Node], wish: Wish) -> None:
    demand, required_node = wish.demand, wish.required_node
    if why := capacity.beyond_hardware(demand, nodes):
        detail = f"No node can run this. {why} Choose another instance type: `ocean types`."
        raise invalid("beyond_hardware", detail, "type")
    if capacity.beyond_hardware(demand, [node for node in nodes if required_node in (None, node.name)]):
        detail = (
            f"Its Volume is on node {required_node}, which cannot run this. "
            "Choose an instance type that fits that node, or use a new Volume."
        )
        raise conflict("volume_on_other_node", detail, "volumes")
