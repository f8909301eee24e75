"""What a user holds against their quota, and who holds the cluster's GPUs."""

from collections import defaultdict

from sqlmodel import col, select

from ocean_quota import capacity, claims, snapshots
from ocean_quota.settings import Settings
from ocean_quota.tables import ClaimRow, ClusterRow, HoldRow, Stage
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller, Nothing, Person, Ref
from ocean_shared.contracts.quota import Cluster, ClusterChange, Holder, ModelUse, NodeUse, PoolUse, Quota
from ocean_shared.problems import not_found
from ocean_shared.store import acts
from ocean_shared.store.database import Transaction
from ocean_shared.store.queries import count

_OPEN = col(HoldRow.ended_at).is_(None)
Holders = dict[tuple[str, str | None], list[Holder]]


def quota(settings: Settings, tx: Transaction, caller: Caller, user: Ref) -> Quota:
    if not caller.may_see(user.id):
        raise not_found("user")
    allowance = snapshots.allowances(tx, settings)(user.id)
    return Quota(
        gpus=allowance.gpus,
        gpus_in_use=sum(tx.exec(select(HoldRow.gpus).where(_OPEN, HoldRow.owner_id == user.id))),
        default_gpus=allowance.default_gpus,
        grants=sorted(allowance.grants, key=lambda grant: grant.start),
        today=allowance.today,
        timezone=str(settings.timezone),
    )


def cluster(tx: Transaction, caller: Caller, _: Nothing) -> Cluster:
    show_names = _shows_names(tx)
    held = []
    holders: Holders = defaultdict(list)
    open_holds = (
        select(ClaimRow, HoldRow.started_at).join(HoldRow, col(HoldRow.workload_id) == ClaimRow.id).where(_OPEN)
    )
    for claim, since in tx.exec(open_holds.order_by(col(HoldRow.started_at))):
        assert claim.placement
        held.append((claim.demand, claim.placement))
        named = show_names or caller.may_see(claim.owner_id)
        owner = Person(id=claim.owner_id, name=claim.owner_name) if named else None
        holder = Holder(owner=owner, kind=claim.kind, gpus=claim.demand.gpus, since=since)
        holders[claim.placement.node, claim.placement.gpu_product].append(holder)
    nodes = [_node_use(room, holders) for room in capacity.rooms_left(snapshots.inventory(tx).nodes, held).values()]
    waiting = count(tx, select(ClaimRow.id).where(ClaimRow.stage == Stage.WAITING))
    return Cluster(gpus=_by_model(nodes), nodes=nodes, waiting=waiting, show_names=show_names)


def change_cluster(tx: Transaction, caller: Caller, wanted: ClusterChange) -> Cluster:
    if wanted.show_names != _shows_names(tx):
        tx.merge(ClusterRow(show_names=wanted.show_names))
        claims.announce_cluster(tx)
        acts.record(tx, caller, AuditAction.NAMES_SHOWN if wanted.show_names else AuditAction.NAMES_HIDDEN)
    return cluster(tx, caller, Nothing())


def _shows_names(tx: Transaction) -> bool:
    return (tx.get(ClusterRow, 1) or ClusterRow()).show_names


def _node_use(room: capacity.Room, holders: Holders) -> NodeUse:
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
