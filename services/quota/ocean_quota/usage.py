"""What a user holds against their quota, and who holds the cluster's GPUs."""

from collections import defaultdict
from datetime import UTC, datetime

from sqlmodel import col, select

from ocean_quota import groups, inventory, snapshots
from ocean_quota.changes import announce_cluster
from ocean_quota.nodes import states, windows
from ocean_quota.scheduling import capacity, parts
from ocean_quota.settings import Settings
from ocean_quota.tables import ClaimRow, ClusterRow, Stage
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller, Nothing, Person, Ref
from ocean_shared.contracts.quota import Cluster, ClusterChange, GroupUse, Holder, ModelUse, NodeUse, PoolUse, Quota
from ocean_shared.problems import not_found
from ocean_shared.store import acts
from ocean_shared.store.queries import count
from ocean_shared.store.transaction import Transaction

Holders = dict[tuple[str, str | None], list[Holder]]


def quota(settings: Settings, tx: Transaction, caller: Caller, user: Ref) -> Quota:
    if not caller.may_see(user.id):
        raise not_found("user")
    allowance = snapshots.allowances(tx, settings)(user.id)
    return Quota(
        gpus=allowance.gpus,
        gpus_in_use=_gpus_held(tx, owner_id=user.id),
        gpus_lent=_gpus_held(tx, owner_id=user.id, lent=True),
        groups=[
            GroupUse(**dict(group), gpus_in_use=_gpus_held(tx, group_id=group.id, lent=False))
            for group in groups.of(tx, user.id)
        ],
        default_gpus=allowance.default_gpus,
        grants=sorted(allowance.grants, key=lambda grant: grant.start),
        today=allowance.today,
        timezone=str(settings.timezone),
    )


def cluster(tx: Transaction, caller: Caller, _: Nothing) -> Cluster:
    """Every open page asks after each change, and most get the same answer."""
    sees_all = caller.admin or caller.service or tx.recall(shows_names)
    return tx.recall(_cluster, None if sees_all else caller.id)


def _cluster(tx: Transaction, only_named: str | None) -> Cluster:
    """It can be remembered in spite of the clock, as a maintenance window's row is written when it begins and ends."""
    held = []
    holders: Holders = defaultdict(list)
    for claim in tx.exec(select(ClaimRow).filter_by(stage=Stage.HOLDING).order_by(col(ClaimRow.admitted_at))):
        assert claim.placements and claim.admitted_at
        named = only_named in (None, claim.owner_id)
        owner = Person(id=claim.owner_id, name=claim.owner_name) if named else None
        since = datetime.fromtimestamp(claim.admitted_at, UTC)
        holder = Holder(owner=owner, kind=claim.kind, gpus=claim.demand.gpus, since=since, lent=claim.lent)
        for placement in claim.placements.root:
            held.append((claim.demand, placement))
            holders[placement.node, placement.gpu_product].append(holder)
    closed = states.closures(tx) | windows.closures(tx)
    rooms = capacity.rooms_left(states.marked(inventory.nodes(tx), closed), held)
    nodes = [_node_use(room, holders, closed[name][1] if name in closed else "") for name, room in rooms.items()]
    waiting = count(tx, select(ClaimRow.id).where(ClaimRow.stage == Stage.WAITING))
    return Cluster(gpus=_by_model(nodes), nodes=nodes, waiting=waiting, show_names=shows_names(tx))


def change_cluster(tx: Transaction, caller: Caller, wanted: ClusterChange) -> Cluster:
    if wanted.show_names != shows_names(tx):
        tx.merge(ClusterRow(show_names=wanted.show_names))
        announce_cluster(tx)
        acts.record(tx, caller, AuditAction.NAMES_SHOWN if wanted.show_names else AuditAction.NAMES_HIDDEN)
    return cluster(tx, caller, Nothing())


def shows_names(tx: Transaction) -> bool:
    return (tx.get(ClusterRow, 1) or ClusterRow()).show_names


def _gpus_held(tx: Transaction, **whose: object) -> int | float:
    claims = tx.exec(select(col(ClaimRow.demand), col(ClaimRow.placements)).filter_by(stage=Stage.HOLDING, **whose))
    return parts.in_gpus(sum(parts.held(demand.gpus, placements.root) for demand, placements in claims if placements))


def _node_use(room: capacity.Room, holders: Holders, note: str) -> NodeUse:
    node = room.node

    def offered(amount: int) -> int:
        return 0 if node.unavailable else max(amount, 0)

    pools = [
        PoolUse(
            model=pool.name,
            total=pool.count,
            free=offered(room.gpus[pool.product]),
            foreign=pool.foreign,
            simulated=pool.simulated,
            holders=holders[node.name, pool.product],
        )
        for pool in node.gpus
    ]
    return NodeUse(
        name=node.name,
        unavailable=node.unavailable,
        note=note,
        cpus=node.millicpus / 1000,
        free_cpus=offered(room.millicpus) / 1000,
        memory_bytes=node.memory_bytes,
        free_memory_bytes=offered(room.memory_bytes),
        gpus=pools,
    )


def _by_model(nodes: list[NodeUse]) -> list[ModelUse]:
    pools = defaultdict(list)
    for node in nodes:
        for pool in node.gpus:
            pools[pool.model, pool.simulated].append(pool)
    return [
        ModelUse(model=model, simulated=simulated, total=sum(p.total for p in alike), free=sum(p.free for p in alike))
        for (model, simulated), alike in sorted(pools.items())
    ]
