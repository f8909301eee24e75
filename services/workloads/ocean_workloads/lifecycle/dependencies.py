"""Jobs and sweeps that wait for the success of others, and all else that follows when a Job moves."""

from sqlalchemy import bindparam
from sqlmodel import delete, select

from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.workloads import Kind, Status
from ocean_shared.problems import Refusal, conflict, invalid
from ocean_shared.store.transaction import Transaction
from ocean_workloads.groups import membership
from ocean_workloads.lifecycle import attempts, bulk, feeding, room, submission
from ocean_workloads.tables import AwaitRow, SweepRow, WorkloadRow

Work = WorkloadRow | SweepRow
_WAITS = select(AwaitRow).filter_by(awaited=bindparam("id"), broken=bindparam("broken"))
_RETURNS = "It returns to the queue when all that did not succeed is run again."


def register(tx: Transaction, owner_id: str, waiter: str, after: list[str]) -> None:
    """What is awaited exists already, so there can be no circle."""
    if after:
        tx.exec(delete(AwaitRow).filter_by(waiter=waiter))
    for awaited_id in dict.fromkeys(after):
        awaited = _find(tx, awaited_id)
        if not awaited or awaited.deleted or awaited.owner_id != owner_id:
            detail = "You have no such Job or sweep to come after. Give the id of one from `ocean job list`."
            raise invalid("unknown_dependency", detail, "after")
        if not awaited.ended_at:
            tx.add(AwaitRow(waiter=waiter, awaited=awaited_id))
        elif not _succeeded(tx, awaited):
            detail = f'It comes after "{awaited.name}", which did not succeed. Run that again first.'
            raise conflict("dependency_failed", detail, "after")


def follow_up(tx: Transaction) -> None:
    """Before each commit, so that a run's end and the next run's entry reach the quota service together."""
    moved = attempts.moved(tx)
    while moved:
        jobs = list(moved.values())
        moved.clear()
        sweeps: dict[str, SweepRow] = {}
        for job in jobs:
            if job.sweep:
                sweeps[job.sweep] = sweeps.get(job.sweep) or tx.get_one(SweepRow, job.sweep)
                _judge_canary(sweeps[job.sweep], job)
        _pass_on(tx, [job for job in jobs if job.status.ended or job.status is Status.QUEUED])
        for sweep in sweeps.values():
            refresh(tx, sweep)


def refresh(tx: Transaction, sweep: SweepRow, verb: str | None = None, by: Caller | None = None) -> None:
    feeding.refresh(tx, sweep, verb, by)
    _pass_on(tx, [sweep])


def give_up(tx: Transaction, work: Work, reason: str, by: Caller | None = None) -> bool:
    """Keeps what another's failure cancelled from coming back. False if it would not have."""
    if not _has_broken_wait(tx, work):
        return False
    tx.exec(delete(AwaitRow).filter_by(waiter=work.id))
    if isinstance(work, SweepRow):
        bulk.restate(tx, work, reason)
    else:
        work.reason = reason
        attempts.announce(tx, work, "updated", by)
    return True


def _judge_canary(sweep: SweepRow, job: WorkloadRow) -> None:
    if sweep.on_trial and job.status is Status.SUCCEEDED:
        sweep.on_trial, sweep.held, sweep.halted = False, sweep.held and not sweep.halted, False
    elif sweep.on_trial and job.status.ended and job.admitted_at:
        sweep.held = sweep.halted = True


def _pass_on(tx: Transaction, moved: list[Work]) -> None:
    """A list and not recursion, as a chain of sweeps may be long."""
    while moved:
        awaited = moved.pop()
        ended = bool(awaited.ended_at)
        if not (waits := tx.exec(_WAITS, params={"id": awaited.id, "broken": not ended}).all()):
            continue
        succeeded = ended and _succeeded(tx, awaited)
        for wait in waits:
            waiter = _find(tx, wait.waiter)
            if not waiter or waiter.deleted or (waiter.ended_at and not _has_broken_wait(tx, waiter)):
                tx.delete(wait)
                continue
            if succeeded:
                tx.delete(wait)
            elif ended:
                wait.broken = True
                _cancel(tx, waiter, awaited)
            else:
                _mend(tx, wait, waiter)
            if isinstance(waiter, SweepRow):
                feeding.refresh(tx, waiter)
                moved.append(waiter)
            else:
                attempts.regate(tx, waiter)


def _cancel(tx: Transaction, waiter: Work, awaited: Work) -> None:
    reason = f'It came after "{awaited.name}", which did not succeed.'
    if not awaited.deleted:
        reason = f"{reason} {_RETURNS}"
    if isinstance(waiter, SweepRow):
        bulk.cancel(tx, waiter, reason)
    else:
        attempts.stop(tx, waiter, reason)


def _mend(tx: Transaction, wait: AwaitRow, waiter: Work) -> None:
    """What it waits for is run again."""
    if isinstance(waiter, SweepRow):
        job = tx.exec(select(WorkloadRow).filter_by(sweep=waiter.id).limit(1)).one()
    else:
        job = waiter
    try:
        submission.require_runnable(tx, job)
        if isinstance(waiter, SweepRow):
            room.require_for_sweep(tx, waiter.owner_id, waiter.size)
        else:
            room.require_for_job(tx, waiter.owner_id)
    except Refusal as refused:
        give_up(tx, waiter, f"It did not start. {refused}")
        return
    wait.broken = False
    if _has_broken_wait(tx, waiter):
        return
    group = membership.still_charged(tx, job.owner_id, job.group)
    if isinstance(waiter, SweepRow):
        bulk.revive(tx, waiter, group)
    else:
        waiter.group = group
        attempts.requeue(tx, waiter, "Queued again.")


def _has_broken_wait(tx: Transaction, waiter: Work) -> bool:
    return tx.exec(select(AwaitRow.awaited).filter_by(waiter=waiter.id, broken=True)).first() is not None


def _succeeded(tx: Transaction, work: Work) -> bool:
    if isinstance(work, SweepRow):
        return set(tx.exec(select(WorkloadRow.status).filter_by(sweep=work.id).distinct())) == {Status.SUCCEEDED}
    return work.status is Status.SUCCEEDED


def _find(tx: Transaction, work_id: str) -> Work | None:
    if work_id.startswith("swp-"):
        return tx.get(SweepRow, work_id)
    row = tx.get(WorkloadRow, work_id)
    return row if row and row.kind is Kind.JOB else None
