"""What users do with Jobs and sweeps."""

from collections import Counter
from typing import Any

from sqlmodel import select

from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import About, Caller, Nothing, Page, Person, Ref
from ocean_shared.contracts.quota import CHECK_JOB, Wish
from ocean_shared.contracts.workloads import Job, JobFilter, Kind, NewJob, NewSweep, Status, Stop, Sweep
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, not_found
from ocean_shared.service import Service
from ocean_shared.store import acts, receipts
from ocean_shared.store.database import Transaction
from ocean_shared.store.queries import count, matching, page
from ocean_workloads.lifecycle import attempts, queries, submission, views
from ocean_workloads.lifecycle.patience import Patience
from ocean_workloads.tables import SweepRow, WorkloadRow

MAX_LIVE_JOBS = 5000


async def submit(service: Service, caller: Caller, new: NewJob) -> Job:
    await _check_with_quota(service, caller, new)

    def store(tx: Transaction) -> Job:
        if earlier := receipts.find(tx, caller, new):
            return get(tx, caller, Ref(id=earlier))
        [row] = _add(tx, caller, new, [{}])
        receipts.keep(tx, caller, new, row.id)
        attempts.record(tx, row, "submitted", caller, row.type)
        return views.job(caller, row)

    return await service.db.write(store)


async def submit_sweep(service: Service, caller: Caller, new: NewSweep) -> Sweep:
    await _check_with_quota(service, caller, new)

    def store(tx: Transaction) -> Sweep:
        if not (sweep_id := receipts.find(tx, caller, new)):
            sweep_id = new_id("swp")
            tx.add(SweepRow(id=sweep_id, owner_id=caller.id, owner_name=caller.name, name=new.name))
            _add(tx, caller, new, [{"sweep": sweep_id, "index": index} for index in range(new.repeat)])
            receipts.keep(tx, caller, new, sweep_id)
            detail = f"{new.repeat} x {new.type}"
            acts.record(tx, caller, AuditAction.SWEEP_SUBMITTED, sweep_id, new.name, caller.person, detail)
        return get_sweep(tx, caller, Ref(id=sweep_id))

    return await service.db.write(store)


def get(tx: Transaction, caller: Caller, ref: Ref) -> Job:
    return views.job(caller, queries.load(tx, caller, Kind.JOB, ref.id))


def list_jobs(tx: Transaction, caller: Caller, wanted: JobFilter) -> Page[Job]:
    query = matching(queries.listed(caller, Kind.JOB, wanted), sweep=wanted.sweep)
    return page(tx, query, wanted, lambda row: views.job(caller, row))


async def cancel(service: Service, patience: Patience, caller: Caller, stop: About[Stop]) -> Job:
    def mark(tx: Transaction) -> None:
        row = queries.load(tx, caller, Kind.JOB, stop.id)
        if row.status in (Status.SUCCEEDED, Status.FAILED):
            raise conflict("already_ended", f"This Job has {row.status} already, so there is nothing to cancel.")
        if attempts.stop(tx, row, submission.stop_reason("Cancelled", caller, row, stop.body), caller):
            attempts.record(tx, row, "cancelled", caller, stop.body.reason)

    await service.db.write(mark)
    return views.job(caller, await patience.until_ended(stop.id))


async def delete(service: Service, patience: Patience, caller: Caller, ref: Ref) -> Nothing:
    await service.db.write(lambda tx: attempts.delete(tx, queries.load(tx, caller, Kind.JOB, ref.id), caller))
    await patience.until_ended(ref.id)
    return Nothing()


def get_sweep(tx: Transaction, caller: Caller, ref: Ref) -> Sweep:
    row = _load_sweep(tx, caller, ref.id)
    statuses = Counter(tx.exec(select(WorkloadRow.status).filter_by(sweep=row.id, deleted=False)))
    return Sweep(**dict(row), owner=Person(id=row.owner_id, name=row.owner_name), jobs=statuses)


def cancel_sweep(tx: Transaction, caller: Caller, stop: About[Stop]) -> Sweep:
    sweep = _load_sweep(tx, caller, stop.id)
    cancelled = False
    # Last first, or cancelling each running Job would admit one that is about to be cancelled.
    for row in sorted(tx.exec(select(WorkloadRow).filter_by(sweep=sweep.id)), key=lambda row: row.id, reverse=True):
        cancelled |= attempts.stop(tx, row, submission.stop_reason("Cancelled", caller, row, stop.body), caller)
    state = get_sweep(tx, caller, Ref(id=sweep.id))
    if cancelled:
        acts.record(tx, caller, AuditAction.SWEEP_CANCELLED, state.id, state.name, state.owner, stop.body.reason)
    return state


def require_room(tx: Transaction, caller: Caller, more: int) -> None:
    if count(tx, select(WorkloadRow.id).where(queries.LIVE).filter_by(owner_id=caller.id)) + more > MAX_LIVE_JOBS:
        raise conflict("too_many_jobs", f"You may have {MAX_LIVE_JOBS} Jobs waiting or running. Let some end first.")


async def _check_with_quota(service: Service, caller: Caller, new: NewJob) -> None:
    def wish(tx: Transaction) -> Wish | None:
        """None for a request that was accepted before, whatever has changed since."""
        return None if receipts.find(tx, caller, new) else Wish(**submission.resolve(tx, caller, new))

    if wished := await service.db.read(wish):
        await service.bus.ask(CHECK_JOB, wished)


def _add(tx: Transaction, caller: Caller, new: NewJob, runs: list[dict[str, Any]]) -> list[WorkloadRow]:
    fields = submission.resolve(tx, caller, new) | new.model_dump(include={"command", "preemptible"})
    require_room(tx, caller, len(runs))
    rows = [WorkloadRow(id=new_id("job"), kind=Kind.JOB, **fields, **run) for run in runs]
    tx.add_all(rows)
    for row in rows:
        attempts.announce(tx, row, "submitted", caller)
    return rows


def _load_sweep(tx: Transaction, caller: Caller, sweep_id: str) -> SweepRow:
    row = tx.get(SweepRow, sweep_id)
    if not row or not caller.may_see(row.owner_id):
        raise not_found("sweep")
    return row
