"""Repeating a Job or a sweep exactly: the same code, image by its digest, size, Volumes, command and environment."""

from collections.abc import Callable
from typing import TypeVar

from sqlmodel import col, select

from ocean_shared.contracts.messages import Caller, Ref
from ocean_shared.contracts.quota import CHECK_JOB, Wish
from ocean_shared.contracts.sweeps import Sweep
from ocean_shared.contracts.workloads import Job
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, forbidden
from ocean_shared.service import Service
from ocean_shared.store import receipts
from ocean_shared.store.transaction import Transaction
from ocean_shared.telemetry import current_trace
from ocean_workloads.groups import membership
from ocean_workloads.keeper.tasks import AskKeeper
from ocean_workloads.lifecycle import jobs, room, submission, sweeps, views
from ocean_workloads.tables import SweepRow, WorkloadRow

Made = TypeVar("Made", Job, Sweep)

_OF_A_JOB = (
    *("kind", "name", "type", "demand", "volumes", "volume_ids", "required_node", "code"),
    *("preemptible", "time_limit", "retries", "likeness"),
)
_OF_A_SWEEP = ("name", "type", "command", "env", "grid", "size", "max_running", "time_limit", "canary")


async def job(service: Service, ask_keeper: AskKeeper, caller: Caller, ref: Ref) -> Job:
    def copy(tx: Transaction) -> WorkloadRow:
        earlier = jobs.load(tx, caller, ref.id)
        row = _copy(tx, caller, earlier, ref.id)
        row.command, env, values = views.recipe(tx, earlier)
        place = {"OCEAN_SWEEP_INDEX": str(earlier.index)} if earlier.sweep else {}  # often a script's seed
        row.env = env | (values or {}) | place
        return row

    def add(tx: Transaction, caller: Caller, row: WorkloadRow) -> Job:
        room.require_for_job(tx, caller.id)
        return jobs.add(tx, caller, row)

    return await _again(service, ask_keeper, caller, ref, copy, add, jobs.get)


async def sweep(service: Service, ask_keeper: AskKeeper, caller: Caller, ref: Ref) -> Sweep:
    def copy(tx: Transaction) -> WorkloadRow:
        runs = select(WorkloadRow).filter_by(sweep=sweeps.load(tx, caller, ref.id).id, deleted=False)
        if not (earlier := tx.exec(runs.order_by(col(WorkloadRow.image_digest).is_(None)).limit(1)).first()):
            raise conflict("nothing_to_repeat", "All of this sweep's runs were deleted. Submit a new sweep.")
        return _copy(tx, caller, earlier, ref.id)

    def add(tx: Transaction, caller: Caller, first: WorkloadRow) -> Sweep:
        earlier = sweeps.load(tx, caller, ref.id)
        same = {name: getattr(earlier, name) for name in _OF_A_SWEEP}
        same |= {"id": new_id("swp"), "after": [], "priority": 0, "held": False, "on_trial": earlier.canary}
        return sweeps.add(tx, caller, SweepRow(**same, owner_id=caller.id, owner_name=caller.name), first)

    return await _again(service, ask_keeper, caller, ref, copy, add, sweeps.get)


async def _again(
    service: Service,
    ask_keeper: AskKeeper,
    caller: Caller,
    ref: Ref,
    copy: Callable[[Transaction], WorkloadRow],
    add: Callable[[Transaction, Caller, WorkloadRow], Made],
    get: Callable[[Transaction, Caller, Ref], Made],
) -> Made:
    row = await service.db.read(copy)
    await service.bus.ask(CHECK_JOB, Wish(**dict(row), group_id=row.group.id if row.group else None))
    await submission.require_code(ask_keeper, row.volume_ids[0], row.code)

    def store(tx: Transaction) -> Made:
        if earlier := receipts.find(tx, caller, ref):
            return get(tx, caller, Ref(id=earlier))
        made = add(tx, caller, copy(tx))
        receipts.keep(tx, caller, ref, made.id)
        return made

    return await service.db.write(store)


def _copy(tx: Transaction, caller: Caller, earlier: WorkloadRow, rerun_of: str) -> WorkloadRow:
    if earlier.owner_id != caller.id:
        raise forbidden("owner_only", "Only its owner can run this again.")
    submission.require_runnable(tx, earlier)
    pinned = earlier.image_digest and "@" not in earlier.image
    row = WorkloadRow(
        **{name: getattr(earlier, name) for name in _OF_A_JOB},
        id=new_id("job"),
        owner_id=caller.id,
        owner_name=caller.name,
        group=membership.still_charged(tx, caller.id, earlier.group),
        image=f"{earlier.image}@{earlier.image_digest}" if pinned else earlier.image,
        env={},
        trace=current_trace(),
        rerun_of=rerun_of,
    )
    submission.require_allowed_time(tx, caller, row.time_limit)
    row.folder = earlier.folder and submission.folder_of(row.name, row.id)
    return row
