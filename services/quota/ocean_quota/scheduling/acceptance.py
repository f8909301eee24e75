"""What is refused outright, and what would become of a workload that was asked for now."""

from dataclasses import replace

from ocean_quota.scheduling import capacity, parts, policy
from ocean_quota.scheduling.caps import instance_parts
from ocean_quota.scheduling.holds import Hold
from ocean_quota.scheduling.model import Claim, Snapshot
from ocean_quota.scheduling.reasons import ASK_FOR_MORE
from ocean_shared.contracts.offer import Outlook, Outlooks, Start
from ocean_shared.contracts.quota import Wish
from ocean_shared.contracts.workloads import Kind
from ocean_shared.problems import Refusal, conflict, invalid
from ocean_shared.quantities import counted, format_size

_NEWEST = "~"  # sorts after every id


def require_for_job(snapshot: Snapshot, wish: Wish) -> None:
    _require_hardware(snapshot, wish)
    _require_user_caps(snapshot, wish)
    if wish.preemptible:
        return
    gpus = _gpus(snapshot, wish)
    if gpus > (most := snapshot.allowance(wish.owner_id).most_to_come):
        needs = f"This Job needs {counted(gpus, 'GPU')} and you may hold {most} at most."
        raise conflict("over_quota", f"{needs} Choose a smaller type, or {ASK_FOR_MORE}", "type")
    _require_group_cap(snapshot, wish)


def require_for_instance(snapshot: Snapshot, wish: Wish) -> None:
    """An Instance is for someone who is waiting at a keyboard, so beyond the quota it is refused, not queued."""
    _require_hardware(snapshot, wish)
    _require_user_caps(snapshot, wish)
    if not (gpus := _gpus(snapshot, wish)):
        return
    if why := _why_over_quota(snapshot, wish):
        raise conflict("over_quota", why, "type")
    _require_group_cap(snapshot, wish)
    if gpus > (most := parts.in_gpus(instance_parts(snapshot))):
        needs = f"This needs {counted(gpus, 'GPU')}, and all Instances together may hold {most}."
        raise conflict("over_instance_share", f"{needs} Choose a smaller type, or run a Job.", "type")


def outlooks(snapshot: Snapshot, wish: Wish) -> Outlooks:
    firm, preemptible = (wish.model_copy(update={"preemptible": each}) for each in (False, True))
    return Outlooks(
        job=_outlook(snapshot, Kind.JOB, firm),
        preemptible_job=_outlook(snapshot, Kind.JOB, preemptible),
        instance=_outlook(snapshot, Kind.INSTANCE, firm),
    )


def _outlook(snapshot: Snapshot, kind: Kind, wish: Wish) -> Outlook:
    try:
        (require_for_job if kind is Kind.JOB else require_for_instance)(snapshot, wish)
    except Refusal as refused:
        return Outlook(start=Start.NEVER, reason=str(refused))
    new = Claim(_NEWEST, kind, "", wish.owner_id, wish.demand, wish.required_node)
    new = replace(new, group_id=wish.group_id, preemptible=wish.preemptible, queued_at=snapshot.now)
    plan = policy.decide(replace(snapshot, claims=[*snapshot.claims, new]))
    if _NEWEST in plan.admitted or _NEWEST in plan.promised:
        return Outlook(start=Start.NOW, reason="")
    return Outlook(start=Start.LATER, reason=plan.waiting[_NEWEST])


def _gpus(snapshot: Snapshot, wish: Wish) -> float:
    return parts.in_gpus(snapshot.asked[capacity.Shape.of(wish.demand)])


def _why_over_quota(snapshot: Snapshot, wish: Wish) -> str | None:
    owner_id, asked = wish.owner_id, snapshot.asked[capacity.Shape.of(wish.demand)]
    quota = snapshot.allowance(owner_id).gpus
    firm = (claim for claim in snapshot.claims if claim.owner_id == owner_id and not claim.preemptible)
    counting = [claim for claim in firm if claim.demand.gpus and (claim.placements or claim.kind is Kind.INSTANCE)]
    taken = sum(Hold.of(claim, snapshot).parts for claim in counting)
    if taken + asked <= quota * parts.WHOLE:
        return None
    held, gpus = parts.in_gpus(taken), parts.in_gpus(asked)
    if gpus > quota:
        return f"This needs {counted(gpus, 'GPU')} and your quota is {quota}. Choose a smaller type, or {ASK_FOR_MORE}"
    names = ", ".join(f'{claim.kind.title()} "{claim.name}"' for claim in counting[:3])
    more = f" and {len(counting) - 3} more" if len(counting) > 3 else ""
    stop = "Stop it" if len(counting) == 1 else "Stop one"
    return f"You hold {held} of your {counted(quota, 'GPU')} ({names}{more}). {stop}, or {ASK_FOR_MORE}"


def _require_group_cap(snapshot: Snapshot, wish: Wish) -> None:
    gpus, group = _gpus(snapshot, wish), snapshot.groups.get(wish.group_id or "")
    if group and gpus > group.gpus:
        needs = f'This needs {counted(gpus, "GPU")} and group "{group.name}" may hold {group.gpus}.'
        raise conflict("over_group_cap", f"{needs} Choose a smaller type, or ask an admin to raise its cap.", "type")


def _require_user_caps(snapshot: Snapshot, wish: Wish) -> None:
    demand, rules = wish.demand, snapshot.rules
    millicpus, memory = demand.millicpus * demand.ranks, demand.memory * demand.ranks
    if rules.cpus_per_user is not None and millicpus > round(rules.cpus_per_user * 1000):
        needs = f"This needs {counted(millicpus / 1000, 'CPU')} and one user may hold {rules.cpus_per_user:g}."
    elif rules.memory_per_user is not None and memory > rules.memory_per_user:
        needs = (
            f"This needs {format_size(memory)} of memory and one user may hold {format_size(rules.memory_per_user)}."
        )
    else:
        return
    raise conflict("over_user_cap", f"{needs} Choose a smaller type, or ask an admin to raise the cap.", "type")


def _require_hardware(snapshot: Snapshot, wish: Wish) -> None:
    demand, required_node, nodes = wish.demand, wish.required_node, snapshot.nodes
    shape = capacity.Shape.of(demand)
    if demand.ranks == 1 and not required_node and any(capacity.large_enough(node, shape) for node in nodes):
        return  # as most do, and at the first node
    if why := capacity.beyond_hardware(demand, nodes):
        detail = f"No node can run this. {why} Choose another instance type: `ocean types`."
        raise invalid("beyond_hardware", detail, "type")
    if capacity.beyond_hardware(demand, [node for node in nodes if required_node in (None, node.name)]):
        detail = (
            f"Its Volume is on node {required_node}, which cannot run this. "
            "Choose an instance type that fits that node, or use a new Volume."
        )
        raise conflict("volume_on_other_node", detail, "volumes")
    if (ranks := demand.ranks) == 1:
        return
    if len(nodes) == 1:
        raise invalid(
            "beyond_hardware", f"This lab has one node, so a Job cannot run on {ranks}. Ask for one.", "nodes"
        )
    if (able := sum(capacity.large_enough(node, shape) for node in nodes)) < ranks:
        detail = f"This needs {ranks} nodes, and the lab has {able} that can run it. Ask for fewer, or a smaller type."
        raise invalid("beyond_hardware", detail, "nodes")
    if required_node:
        detail = f"Its Volume can be mounted on node {required_node} only. Ask for one node, or use another Volume."
        raise conflict("volume_on_other_node", detail, "volumes")
