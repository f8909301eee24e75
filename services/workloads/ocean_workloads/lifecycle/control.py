"""Steering a Job: its place in the queue, its time limit, and running it again."""

from contextlib import suppress

from sqlmodel import func, select

from ocean_shared.clock import now
from ocean_shared.contracts.messages import About, Caller, Ref
from ocean_shared.contracts.scheduling import NodeState
from ocean_shared.contracts.workloads import Gate, Job, JobChange, Status
from ocean_shared.problems import Refusal, conflict
from ocean_shared.store.transaction import Transaction
from ocean_workloads.groups import membership
from ocean_workloads.lifecycle import attempts, dependencies, jobs, queries, room, submission, sweeps, views
from ocean_workloads.tables import SweepRow, WorkloadRow


def change(tx: Transaction, caller: Caller, wanted: About[JobChange]) -> Job:
    row, given = jobs.load(tx, caller, wanted.id), wanted.body.given
    if row.status is Status.SUCCEEDED:
        raise conflict("already_ended", "This Job has succeeded already, so there is nothing to change.")
    if "time_limit" in given:
        submission.require_allowed_time(tx, caller, wanted.body.time_limit)
        submission.require_time_left([row], wanted.body.time_limit)
        if row.stopping:
            raise conflict("too_late", "This Job is already stopping. Change its time limit afterwards, and retry it.")
    row.sqlmodel_update(given)
    return _changed(tx, caller, row, "changed", submission.changes(given))


def hold(tx: Transaction, caller: Caller, ref: Ref) -> Job:
    row = _load_queued(tx, caller, ref.id)
    if not row.held:
        row.held = True
        attempts.regate(tx, row, caller)
        attempts.record(tx, row, "held", caller)
    return _view(tx, caller, row)


def release(tx: Transaction, caller: Caller, ref: Ref) -> Job:
    row = jobs.load(tx, caller, ref.id)
    if row.gate is Gate.HELD or row.fenced:
        row.held, row.fenced = False, row.fenced if row.gate is Gate.HELD else None  # a fence is lifted knowingly
        attempts.regate(tx, row, caller)
        attempts.record(tx, row, "released", caller)
        tx.touch(row.id)
    return _view(tx, caller, row)


def put_first(tx: Transaction, caller: Caller, ref: Ref) -> Job:
    row = _load_queued(tx, caller, ref.id)
    _raise_priority(tx, row)
    return _changed(tx, caller, row, "changed", submission.changes({"priority": row.priority}))


def bump(tx: Transaction, caller: Caller, ref: Ref) -> Job:
    row = _load_queued(tx, caller, ref.id)
    row.bumped_at = now()
    _raise_priority(tx, row)  # so that its sweep lets it in
    return _changed(tx, caller, row, "bumped")


def retry(tx: Transaction, caller: Caller, ref: Ref) -> Job:
    row = jobs.load(tx, caller, ref.id)
    if row.status not in (Status.FAILED, Status.CANCELLED):
        raise conflict("not_failed", "Only a Job that failed or was cancelled can be retried. Submit a new one.")
    submission.require_runnable(tx, row)
    if row.sweep:
        sweeps.reopen(tx, tx.get_one(SweepRow, row.sweep))
    else:
        room.require_for_job(tx, row.owner_id)
        dependencies.register(tx, row.owner_id, row.id, [] if row.runs else row.after)
    row.sqlmodel_update({**attempts.NEW_CHANCES, "group": membership.still_charged(tx, row.owner_id, row.group)})
    attempts.requeue(tx, row, "Queued again.", caller)
    attempts.record(tx, row, "retried", caller)
    return _view(tx, caller, row)


def retry_elsewhere(tx: Transaction, node: NodeState) -> None:
    """Jobs that failed on a node which the quota service suspects."""
    for failed in node.retry:
        row = queries.find(tx, failed.id)
        if not row or row.deleted or (row.attempt, row.status) != (failed.attempt, Status.FAILED):
            continue
        if node.name in row.avoid_nodes or (row.sweep and tx.get_one(SweepRow, row.sweep).cancelled):
            continue
        with suppress(Refusal):
            submission.require_runnable(tx, row)
            if row.sweep:
                sweeps.reopen(tx, tx.get_one(SweepRow, row.sweep))
            row.avoid_nodes = sorted({*row.avoid_nodes, node.name})
            attempts.requeue(tx, row, f"Jobs keep failing on node {node.name}, so this one runs again on another.")


def _raise_priority(tx: Transaction, row: WorkloadRow) -> None:
    others = select(func.max(WorkloadRow.priority)).where(queries.LIVE, WorkloadRow.id != row.id)
    highest = tx.exec(others.where(WorkloadRow.owner_id == row.owner_id)).one()
    if highest is not None and highest >= row.priority:
        row.priority = highest + 1


def _changed(tx: Transaction, caller: Caller, row: WorkloadRow, act: str, detail: str = "") -> Job:
    attempts.announce(tx, row, "updated", caller)
    attempts.record(tx, row, act, caller, detail)
    if row.status is Status.QUEUED:
        attempts.moved(tx)[row.id] = row
    return _view(tx, caller, row)


def _view(tx: Transaction, caller: Caller, row: WorkloadRow) -> Job:
    """As it is once its sweep has had its say."""
    dependencies.follow_up(tx)
    return views.job(tx, caller, row)


def _load_queued(tx: Transaction, caller: Caller, job_id: str) -> WorkloadRow:
    row = jobs.load(tx, caller, job_id)
    if row.status is not Status.QUEUED:
        raise conflict("not_queued", "This Job is no longer in the queue. Only a queued one can be held or moved.")
    return row
