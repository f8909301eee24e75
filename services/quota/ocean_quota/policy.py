"""Who starts now, and why each of the others waits: a pure function of a snapshot."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ocean_quota import capacity
from ocean_quota.grants import Allowance
from ocean_shared.contracts.gpu_catalog import Node
from ocean_shared.contracts.quota import Placement
from ocean_shared.contracts.workloads import Demand, Kind
from ocean_shared.quantities import counted

ASK_FOR_MORE = "ask for more: `ocean quota request`."


@dataclass(frozen=True)
class Claim:
    id: str
    """Ids sort by time of submission."""
    kind: Kind
    name: str
    owner_id: str
    demand: Demand
    required_node: str | None = None
    placement: Placement | None = None
    """None while it waits."""


@dataclass(frozen=True)
class Snapshot:
    nodes: Sequence[Node]
    claims: Sequence[Claim]
    allowance: Callable[[str], Allowance]

    def rooms(self) -> dict[str, capacity.Room]:
        return capacity.rooms_left(self.nodes, ((c.demand, c.placement) for c in self.claims if c.placement))


def decide(snapshot: Snapshot) -> Iterator[tuple[Claim, Placement | str]]:
    """Gives every waiting claim a placement or a reason."""
    rooms = snapshot.rooms()
    held: Counter[str] = Counter()
    promised: Counter[str] = Counter()  # to Instances that wait for room: their owner's Jobs must not take it
    for claim in snapshot.claims:
        held[claim.owner_id] += claim.demand.gpus if claim.placement else 0
    for claim in _in_turn(snapshot.claims):
        owner, gpus = claim.owner_id, claim.demand.gpus
        if gpus and held[owner] + promised[owner] + gpus > (allowance := snapshot.allowance(owner)).gpus:
            yield claim, _why_over_quota(gpus, allowance)
            continue
        candidates = [room for name, room in rooms.items() if claim.required_node in (None, name)]
        if placement := capacity.place(claim.demand, candidates):
            rooms[placement.node].take(claim.demand, placement)
            held[owner] += gpus
            yield claim, placement
        else:
            promised[owner] += gpus if claim.kind is Kind.INSTANCE else 0
            yield claim, _why_no_room(claim, candidates)


def why_no_instance(snapshot: Snapshot, owner_id: str, gpus: int) -> str | None:
    """An Instance is for someone who is waiting at a keyboard, so beyond the quota it is refused, not queued."""
    quota = snapshot.allowance(owner_id).gpus
    counting = [
        claim
        for claim in snapshot.claims
        if claim.owner_id == owner_id and claim.demand.gpus and (claim.placement or claim.kind is Kind.INSTANCE)
    ]
    held = sum(claim.demand.gpus for claim in counting)
    if not gpus or held + gpus <= quota:
        return None
    if gpus > quota:
        return f"This needs {counted(gpus, 'GPU')} and your quota is {quota}. Choose a smaller type, or {ASK_FOR_MORE}"
    names = ", ".join(f'{claim.kind.title()} "{claim.name}"' for claim in counting[:3])
    more = f" and {len(counting) - 3} more" if len(counting) > 3 else ""
    stop = "Stop it" if len(counting) == 1 else "Stop one"
    return f"You hold {held} of your {counted(quota, 'GPU')} ({names}{more}). {stop}, or {ASK_FOR_MORE}"


def _in_turn(claims: Sequence[Claim]) -> list[Claim]:
    """Instances first. Then users take turns, from whoever runs least; each user's own go oldest first."""
    ahead = Counter(claim.owner_id for claim in claims if claim.placement)
    turns = []
    for claim in sorted((claim for claim in claims if not claim.placement), key=lambda claim: claim.id):
        turns.append((claim.kind is not Kind.INSTANCE, ahead[claim.owner_id], claim.id, claim))
        ahead[claim.owner_id] += 1
    return [turn[-1] for turn in sorted(turns, key=lambda turn: turn[:-1])]


def _why_no_room(claim: Claim, rooms: Sequence[capacity.Room]) -> str:
    if not (node := claim.required_node):
        return capacity.why_no_room(claim.demand, rooms)
    if capacity.beyond_hardware(claim.demand, [room.node for room in rooms]):
        return f"Waiting for node {node}, which has its Volume and is gone or too small. Use a new Volume."
    return f"{capacity.why_no_room(claim.demand, rooms)} Its Volume is on {node}, so it can only run there."


def _why_over_quota(gpus: int, allowance: Allowance) -> str:
    """It leaves out how many are held, or each start and end would tell the whole queue anew."""
    if gpus <= allowance.gpus:
        return (
            f"Waiting for your quota of {counted(allowance.gpus, 'GPU')}: this needs {gpus}, and your other work "
            f"leaves too few. It starts when that ends, or {ASK_FOR_MORE}"
        )
    needs = f"this needs {counted(gpus, 'GPU')} and your quota is {allowance.gpus}"
    if day := allowance.next_day_with(gpus):
        return f"Waiting for your grant that begins on {day}: {needs}."
    return f"Waiting for a grant: {needs}. Cancel it, or {ASK_FOR_MORE}"
