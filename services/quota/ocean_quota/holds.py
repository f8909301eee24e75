"""Writes the ledger of holds."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlmodel import col, update

from ocean_quota import recent_use
from ocean_quota.tables import ClaimRow, HoldRow
from ocean_shared.clock import now
from ocean_shared.contracts.gpu_catalog import Node
from ocean_shared.contracts.quota import Placement
from ocean_shared.contracts.workloads import Run
from ocean_shared.store.columns import UtcTime
from ocean_shared.store.functions import greatest
from ocean_shared.store.transaction import Transaction

_CHANGE = update(HoldRow).filter_by(workload_id=sa.bindparam("of"), attempt=sa.bindparam("number"))
_NOT_BEFORE_ITS_START = greatest(col(HoldRow.started_at), sa.bindparam("end", type_=UtcTime()))
_CLOSE = _CHANGE.values(ended_at=_NOT_BEFORE_ITS_START).returning(*recent_use.OF_A_HOLD)
_REPORT = _CHANGE.where(~col(HoldRow.reported)).values(reported=True)


def open_for(tx: Transaction, claim: ClaimRow, placements: Sequence[Placement], nodes: dict[str, Node]) -> None:
    started_at = now()
    for rank, placement in enumerate(placements):
        pools = nodes[placement.node].gpus
        hold = HoldRow(
            workload_id=claim.id,
            attempt=claim.attempt,
            rank=rank,
            kind=claim.kind,
            name=claim.name,
            owner_id=claim.owner_id,
            owner_name=claim.owner_name,
            group_id=claim.group_id,
            group_name=claim.group_name,
            node=placement.node,
            gpu_model=placement.gpu_model,
            gpus=claim.demand.gpus,
            fraction=placement.fraction,
            weight=next((pool.weight for pool in pools if pool.product == placement.gpu_product), 1),
            simulated=placement.simulated,
            lent=claim.lent,
            millicpus=claim.demand.millicpus,
            memory_bytes=claim.demand.memory,
            started_at=started_at,
        )
        tx.add(hold)


def mark_lent(tx: Transaction, claim: ClaimRow) -> None:
    tx.exec(update(HoldRow).filter_by(workload_id=claim.id, attempt=claim.attempt).values(lent=True))


def close(tx: Transaction, claim: ClaimRow, run: Run | None) -> None:
    """At the end of its run where that is known, so that nobody pays for the time that this service was down."""
    moment = now()
    ended_at = min(run.ended_at, moment) if run and run.attempt == claim.attempt else moment
    tx.flush()
    closed = tx.connection().execute(_CLOSE, {"of": claim.id, "number": claim.attempt, "end": ended_at}).all()
    recent_use.add_closed(tx, claim.owner_id, closed, moment.timestamp())


def first_report(tx: Transaction, workload_id: str, attempt: int) -> bool:
    """True once for each attempt that was admitted."""
    tx.flush()
    return bool(tx.connection().execute(_REPORT, {"of": workload_id, "number": attempt}).rowcount)
