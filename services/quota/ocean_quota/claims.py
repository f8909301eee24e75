"""Follows workloads into the queue and out of it, and keeps the ledger of holds."""

from sqlmodel import col, select, update

from ocean_quota import snapshots
from ocean_quota.tables import ClaimRow, HoldRow, InventoryRow, Stage
from ocean_shared.clock import now
from ocean_shared.contracts.gpu_catalog import Inventory
from ocean_shared.contracts.messages import Caller, Ids, Nothing, Page, Person
from ocean_shared.contracts.quota import ADMISSION, CLUSTER, HOLD, Admission, Hold, Placement
from ocean_shared.contracts.workloads import Kind, Workload
from ocean_shared.store.database import Transaction
from ocean_shared.telemetry import current_trace

QUEUE = "queue"
"""Touched by whatever may let a waiting claim start."""


def follow(tx: Transaction, workload: Workload) -> None:
    claim = tx.get(ClaimRow, workload.id)
    if claim and claim.workload_version >= workload.version:
        return
    if not claim or claim.attempt < workload.attempt:
        claim = _enqueue(tx, workload, claim)
    claim.workload_version = workload.version
    if workload.status.ended and claim.stage is not Stage.DONE:
        _release(tx, claim)


def follow_all(tx: Transaction, workloads: list[Workload]) -> None:
    for workload in workloads:
        follow(tx, workload)


def live_ids(tx: Transaction, owner_id: str | None) -> list[str]:
    query = select(ClaimRow.id).where(snapshots.LIVE)
    return list(tx.exec(query.where(ClaimRow.owner_id == owner_id) if owner_id else query))


def grant(tx: Transaction, claim: ClaimRow, placement: Placement) -> None:
    claim.stage, claim.placement, claim.reason = Stage.HOLDING, placement, ""
    tx.add(
        HoldRow(
            workload_id=claim.id,
            attempt=claim.attempt,
            owner_id=claim.owner_id,
            node=placement.node,
            gpu_model=placement.gpu_model,
            gpus=claim.demand.gpus,
            millicpus=claim.demand.millicpus,
            memory_bytes=claim.demand.memory,
        )
    )
    _announce(tx, claim, "granted")


def defer(tx: Transaction, claim: ClaimRow, reason: str) -> None:
    claim.reason = reason
    _announce(tx, claim, "deferred")


def admissions(tx: Transaction, caller: Caller, wanted: Ids) -> Page[Admission]:
    decided = select(ClaimRow).where(col(ClaimRow.id).in_(wanted.ids), snapshots.LIVE)
    return Page(items=[_admission(claim) for claim in tx.exec(decided) if claim.placement or claim.reason])


def record_inventory(tx: Transaction, inventory: Inventory) -> None:
    if inventory.version > snapshots.inventory(tx).version:
        tx.merge(InventoryRow(inventory=inventory))
        announce_cluster(tx)
        tx.touch(QUEUE)


def announce_cluster(tx: Transaction) -> None:
    """Once a transaction, which may move a thousand claims."""
    if not tx.info.get(CLUSTER):
        tx.info[CLUSTER] = True
        tx.emit(CLUSTER, "changed", Nothing())


def _enqueue(tx: Transaction, workload: Workload, earlier: ClaimRow | None) -> ClaimRow:
    if earlier:
        _release(tx, earlier)
    tx.touch(QUEUE)
    announce_cluster(tx)
    claim = ClaimRow(
        **workload.model_dump(include={"id", "attempt", "kind", "name", "required_node"}),
        workload_version=workload.version,
        version=earlier.version if earlier else 0,
        stage=Stage.WAITING,
        owner_id=workload.owner.id,
        owner_name=workload.owner.name,
        demand=workload.demand,
        placement=None,
        reason="",
        trace=current_trace(),
    )
    return tx.merge(claim)


def _release(tx: Transaction, claim: ClaimRow) -> None:
    claim.stage = Stage.DONE
    if claim.placement:
        closing = update(HoldRow).filter_by(workload_id=claim.id, ended_at=None).values(ended_at=now())
        if tx.exec(closing).rowcount:
            hold = Hold(**dict(_admission(claim)), gpus=claim.demand.gpus)
            tx.emit(HOLD, "closed", hold, trace=claim.trace)
    else:
        announce_cluster(tx)
    if claim.placement or claim.kind is Kind.INSTANCE:  # a waiting Job keeps nothing from another
        tx.touch(QUEUE)


def _announce(tx: Transaction, claim: ClaimRow, verb: str) -> None:
    claim.version += 1
    tx.emit(ADMISSION, verb, _admission(claim), trace=claim.trace)


def _admission(claim: ClaimRow) -> Admission:
    return Admission(**dict(claim), owner=Person(id=claim.owner_id, name=claim.owner_name))
