"""Follows workloads into the queue and out of it."""

from datetime import datetime
from typing import Any

from sqlmodel import col, select

from ocean_quota import admissions, durations, holds
from ocean_quota.changes import DECIDED, QUEUE, announce_cluster
from ocean_quota.nodes import suspects
from ocean_quota.tables import LIVE, ClaimRow, Stage
from ocean_shared.clock import now
from ocean_shared.contracts.quota import HOLD, Hold
from ocean_shared.contracts.workloads import Kind, Run, Workload
from ocean_shared.store.transaction import Transaction


def follow(tx: Transaction, workload: Workload) -> None:
    claim = tx.get(ClaimRow, workload.id)
    if claim and claim.workload_version >= workload.version:
        return
    if not claim or claim.attempt < workload.attempt:
        claim = _renew(tx, workload, claim)
    if workload.status.ended:
        _release(tx, claim, workload.last_run)
    elif claim.stage is not Stage.DONE:
        _update(tx, claim, workload)
    claim.workload_version = workload.version
    if workload.last_run and holds.first_report(tx, workload.id, workload.last_run.attempt):
        durations.learn(tx, workload)
        suspects.hear_of_run(tx, workload)


def follow_all(tx: Transaction, workloads: list[Workload]) -> None:
    # One query for all, as a resync brings thousands that have not changed.
    known = select(ClaimRow.id, ClaimRow.workload_version).where(col(ClaimRow.id).in_([each.id for each in workloads]))
    versions = dict(tx.exec(known).all())
    for workload in workloads:
        if workload.version > versions.get(workload.id, -1):
            follow(tx, workload)
    admissions.repeat_grants(tx, [each.id for each in workloads if each.gate])


def in_doubt(tx: Transaction, waiting: dict[str, int], owner_id: str | None) -> set[str]:
    """All that are live here or wait there, but for those that wait there in a version known here."""
    live = select(ClaimRow.id, ClaimRow.workload_version).where(LIVE)
    known = dict(tx.connection().execute(live.filter_by(owner_id=owner_id) if owner_id else live).all())
    return {id for id, version in waiting.items() if known.get(id, -1) < version} | (known.keys() - waiting.keys())


def facts(workload: Workload) -> dict[str, Any]:
    """What a claim takes from its workload."""
    return {
        "kind": workload.kind,
        "name": workload.name,
        "owner_id": workload.owner.id,
        "owner_name": workload.owner.name,
        "demand": workload.demand,
        "required_node": workload.required_node,
        "avoid_nodes": " ".join(workload.avoid_nodes),
        "group_id": workload.group.id if workload.group else None,
        "group_name": workload.group.name if workload.group else None,
        "sweep": workload.sweep,
        "likeness": workload.likeness,
        "preemptible": workload.preemptible,
        "priority": workload.priority,
        "bumped_at": _seconds(workload.bumped_at),
        "time_limit": workload.time_limit,
        "started_at": _seconds(workload.started_at),
        "stopping": workload.stopping,
        "trace": workload.trace,
    }


def _renew(tx: Transaction, workload: Workload, earlier: ClaimRow | None) -> ClaimRow:
    """A claim for a new attempt, which is not in the queue yet."""
    # One that was admitted and could not be started has waited all along.
    queued_at = earlier.queued_at if earlier and earlier.stage is Stage.HOLDING and not earlier.started_at else 0
    if earlier:
        _release(tx, earlier, workload.last_run)
    claim = ClaimRow(
        **facts(workload),
        id=workload.id,
        attempt=workload.attempt,
        workload_version=workload.version,
        version=earlier.version if earlier else 0,
        queued_at=0 if workload.gate else queued_at,
        stage=Stage.GATED,
    )
    if earlier:
        return tx.merge(claim)
    tx.add(claim)
    return claim


def _update(tx: Transaction, claim: ClaimRow, workload: Workload) -> None:
    changed = {name: value for name, value in facts(workload).items() if getattr(claim, name) != value}
    if changed:
        claim.sqlmodel_update(changed)
    stage = Stage.GATED if workload.gate or workload.stopping else Stage.WAITING
    if claim.stage not in (stage, Stage.HOLDING):
        claim.stage, claim.reason, claim.promised = stage, "", None
        claim.queued_at = 0 if stage is Stage.GATED else claim.queued_at or now().timestamp()
        announce_cluster(tx)
        tx.touch(QUEUE)
    elif claim.stage is Stage.WAITING and _lost_its_reason(claim, workload):
        claim.reason = ""
        tx.touch(QUEUE)
    elif changed and claim.stage is not Stage.GATED:
        announce_cluster(tx)
        only_began = changed.keys() == {"started_at"} and claim.kind is Kind.JOB and not claim.time_limit
        tx.touch(DECIDED if only_began else QUEUE)  # with no end to count to, its start frees and promises nothing


def _lost_its_reason(claim: ClaimRow, workload: Workload) -> bool:
    """It may have been gated and let in again by the states that were skipped, which wrote over its reason."""
    return workload.version > claim.workload_version + 1 and claim.reason not in workload.reason


def _release(tx: Transaction, claim: ClaimRow, last_run: Run | None) -> None:
    if claim.stage is Stage.HOLDING:
        holds.close(tx, claim, last_run)
        hold = Hold(**dict(admissions.view(claim)), gpus=claim.demand.gpus * claim.demand.ranks)
        tx.emit(HOLD, "closed", hold, trace=claim.trace)
    elif claim.stage is Stage.WAITING:
        announce_cluster(tx)
    if claim.stage in (Stage.HOLDING, Stage.WAITING):
        tx.touch(QUEUE)
    claim.stage = Stage.DONE


def _seconds(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None
