"""Submitting, reading and ending Jobs."""

from ocean_shared.contracts.messages import About, Caller, Nothing, Page, Ref
from ocean_shared.contracts.workloads import Job, JobFilter, Kind, NewJob, Status, Stop
from ocean_shared.problems import Refusal, conflict
from ocean_shared.service import Service
from ocean_shared.store import receipts
from ocean_shared.store.queries import page
from ocean_shared.store.transaction import Transaction
from ocean_workloads.keeper.tasks import AskKeeper
from ocean_workloads.lifecycle import attempts, dependencies, gates, queries, room, submission, views
from ocean_workloads.lifecycle.patience import Patience
from ocean_workloads.tables import WorkloadRow


async def submit(ask_keeper: AskKeeper, service: Service, caller: Caller, new: NewJob) -> Job:
    await submission.check(service, ask_keeper, caller, new)

    def store(tx: Transaction) -> Job | Refusal:
        try:
            if earlier := receipts.find(tx, caller, new):
                return get(tx, caller, Ref(id=earlier))
            row = submission.new_job(tx, caller, new)
            room.require_for_job(tx, caller.id)
        except Refusal as refused:
            return refused  # nothing is written yet, so the others of its batch need not be undone
        receipts.keep(tx, caller, new, row.id)
        return add(tx, caller, row)

    if isinstance(outcome := await service.batches.write(store), Refusal):
        raise outcome
    return outcome


def add(tx: Transaction, caller: Caller, row: WorkloadRow) -> Job:
    dependencies.register(tx, caller.id, row.id, row.after)
    row.gate = gates.gate_of(tx, row)
    row.reason = gates.reason(row.gate)
    tx.add(row)
    attempts.announce(tx, row, "submitted", caller)
    attempts.record(tx, row, "submitted", caller, row.type)
    return views.job(tx, caller, row)


def get(tx: Transaction, caller: Caller, ref: Ref) -> Job:
    return views.job(tx, caller, load(tx, caller, ref.id))


def list_jobs(tx: Transaction, caller: Caller, wanted: JobFilter) -> Page[Job]:
    query = queries.listed_jobs(caller, wanted)
    return page(tx, query, wanted, lambda row: views.job(tx, caller, row, in_full=False), wanted.oldest_first)


async def cancel(service: Service, patience: Patience, caller: Caller, stop: About[Stop]) -> Job:
    def mark(tx: Transaction) -> None:
        row = load(tx, caller, stop.id)
        if row.status in (Status.SUCCEEDED, Status.FAILED):
            raise conflict("already_ended", f"This Job has {row.status} already, so there is nothing to cancel.")
        reason = submission.stop_reason("Cancelled", caller, row.owner_id, stop.body)
        if attempts.stop(tx, row, reason, caller) or dependencies.give_up(tx, row, reason, caller):
            attempts.record(tx, row, "cancelled", caller, stop.body.reason)

    await service.db.write(mark)
    return await service.db.read(views.job, caller, await patience.until_ended(stop.id))


async def delete(service: Service, patience: Patience, caller: Caller, ref: Ref) -> Nothing:
    await service.db.write(lambda tx: attempts.delete(tx, load(tx, caller, ref.id), caller))
    await patience.until_ended(ref.id)
    return Nothing()


def load(tx: Transaction, caller: Caller, job_id: str) -> WorkloadRow:
    return queries.load(tx, caller, Kind.JOB, job_id)
