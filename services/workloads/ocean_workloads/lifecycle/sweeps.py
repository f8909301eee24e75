"""What users do with sweeps."""

from sqlmodel import col, select

from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import About, Caller, Nothing, Page, Person, Ref
from ocean_shared.contracts.sweeps import NewSweep, Sweep, SweepChange, SweepFilter
from ocean_shared.contracts.workloads import Gate, Status, Stop
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, not_found
from ocean_shared.service import Service
from ocean_shared.store import acts, receipts
from ocean_shared.store.queries import page
from ocean_shared.store.transaction import Transaction
from ocean_workloads.groups import membership
from ocean_workloads.keeper.tasks import AskKeeper
from ocean_workloads.lifecycle import bulk, dependencies, feeding, gates, queries, room, submission
from ocean_workloads.tables import SweepRow, WorkloadRow


async def submit(ask_keeper: AskKeeper, service: Service, caller: Caller, new: NewSweep) -> Sweep:
    await submission.check(service, ask_keeper, caller, new)

    def store(tx: Transaction) -> Sweep:
        if earlier := receipts.find(tx, caller, new):
            return get(tx, caller, Ref(id=earlier))
        first = submission.new_job(tx, caller, new)
        own = first.model_dump(include={"owner_id", "owner_name", "time_limit"})
        sweep = SweepRow(**dict(new) | own, id=new_id("swp"), size=new.runs, on_trial=new.canary)
        receipts.keep(tx, caller, new, sweep.id)
        return add(tx, caller, sweep, first)

    return await service.db.write(store)


def add(tx: Transaction, caller: Caller, sweep: SweepRow, first: WorkloadRow) -> Sweep:
    room.require_for_sweep(tx, caller.id, sweep.size)
    tx.add(sweep)
    dependencies.register(tx, caller.id, sweep.id, sweep.after)
    first.sqlmodel_update({"sweep": sweep.id, "index": 0, "likeness": sweep.id, "command": None, "env": {}})
    first.sqlmodel_update({"after": [], "held": False, "gate": Gate.SWEEP, "reason": gates.reason(Gate.SWEEP)})
    first.folder = first.folder and submission.folder_of(sweep.name, sweep.id)
    bulk.add(tx, first, sweep.size)
    return _done(tx, caller, sweep, AuditAction.SWEEP_SUBMITTED, f"{sweep.size} x {sweep.type}", "submitted")


def get(tx: Transaction, caller: Caller, ref: Ref) -> Sweep:
    return _view(tx, caller, load(tx, caller, ref.id))


def list_sweeps(tx: Transaction, caller: Caller, wanted: SweepFilter) -> Page[Sweep]:
    return page(tx, queries.listed_sweeps(caller, wanted), wanted, lambda row: _view(tx, Caller(), row))


def change(tx: Transaction, caller: Caller, wanted: About[SweepChange]) -> Sweep:
    sweep, given = load(tx, caller, wanted.id), wanted.body.given
    if "time_limit" in given:
        submission.require_allowed_time(tx, caller, wanted.body.time_limit)
        submission.require_time_left(bulk.followed(tx, sweep), wanted.body.time_limit)
    sweep.sqlmodel_update(given)
    if of_jobs := {name: value for name, value in given.items() if name != "max_running"}:
        bulk.change(tx, sweep, of_jobs, caller)
    return _done(tx, caller, sweep, AuditAction.SWEEP_CHANGED, submission.changes(given))


def hold(tx: Transaction, caller: Caller, ref: Ref) -> Sweep:
    sweep = load(tx, caller, ref.id)
    if sweep.ended_at:
        raise conflict("already_ended", "This sweep has ended, so there is nothing to hold.")
    sweep.held = True
    return _done(tx, caller, sweep, AuditAction.SWEEP_HELD)


def release(tx: Transaction, caller: Caller, ref: Ref) -> Sweep:
    sweep = load(tx, caller, ref.id)
    if not sweep.held:
        return _view(tx, caller, sweep)
    sweep.on_trial &= not sweep.halted
    sweep.held = sweep.halted = False
    return _done(tx, caller, sweep, AuditAction.SWEEP_RELEASED)


def rerun_failed(tx: Transaction, caller: Caller, ref: Ref) -> Sweep:
    sweep = load(tx, caller, ref.id)
    failed = select(WorkloadRow).filter_by(sweep=sweep.id, status=Status.FAILED, deleted=False)
    if not (first := tx.exec(failed.limit(1)).first()):
        raise conflict("nothing_failed", "None of this sweep's runs has failed, so there is nothing to run again.")
    submission.require_runnable(tx, first)
    reopen(tx, sweep)
    rerun = bulk.rerun_failed(tx, sweep, membership.still_charged(tx, sweep.owner_id, first.group))
    return _done(tx, caller, sweep, AuditAction.SWEEP_RERUN, str(rerun))


def reopen(tx: Transaction, sweep: SweepRow) -> None:
    """For a run that starts again. After a canary that failed, that run is the canary."""
    if sweep.ended_at:
        room.require_for_sweep(tx, sweep.owner_id, sweep.size)
        ever_ran = select(WorkloadRow.id).filter_by(sweep=sweep.id).where(col(WorkloadRow.runs).is_not(None))
        if sweep.after and not tx.exec(ever_ran.limit(1)).first():
            dependencies.register(tx, sweep.owner_id, sweep.id, sweep.after)
    sweep.held &= not sweep.halted and not sweep.ended_at
    sweep.cancelled = sweep.halted = False


def cancel(tx: Transaction, caller: Caller, stop: About[Stop]) -> Sweep:
    sweep = load(tx, caller, stop.id)
    reason = submission.stop_reason("Cancelled", caller, sweep.owner_id, stop.body)
    if not (bulk.cancel(tx, sweep, reason, caller) or dependencies.give_up(tx, sweep, reason, caller)):
        return _view(tx, caller, sweep)
    return _done(tx, caller, sweep, AuditAction.SWEEP_CANCELLED, stop.body.reason)


def delete(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    sweep = load(tx, caller, ref.id)
    bulk.delete(tx, sweep, caller)
    sweep.sqlmodel_update({"deleted": True, "command": "", "env": {}, "grid": None})
    _done(tx, caller, sweep, AuditAction.SWEEP_DELETED, verb=None)
    feeding.announce(tx, sweep, "deleted", caller)
    return Nothing()


def _done(
    tx: Transaction, caller: Caller, sweep: SweepRow, act: AuditAction, detail: str = "", verb: str | None = "updated"
) -> Sweep:
    dependencies.refresh(tx, sweep, verb, caller)
    acts.record(tx, caller, act, sweep.id, sweep.name, Person(id=sweep.owner_id, name=sweep.owner_name), detail)
    return _view(tx, caller, sweep)


def _view(tx: Transaction, caller: Caller, sweep: SweepRow) -> Sweep:
    grid = sweep.grid if caller.id == sweep.owner_id else None
    return Sweep(**dict(feeding.state(tx, sweep)), type=sweep.type, command=sweep.command, after=sweep.after, grid=grid)


def load(tx: Transaction, caller: Caller, sweep_id: str) -> SweepRow:
    row = tx.get(SweepRow, sweep_id)
    if not row or row.deleted or not caller.may_see(row.owner_id):
        raise not_found("sweep")
    return row
