"""Keeps the idle rule, and applies it to the Instances that run."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime

from sqlmodel import col, select

from ocean_monitor.idle.rule import Lull, Notice, decide
from ocean_monitor.lab import activity
from ocean_monitor.settings import Settings
from ocean_monitor.tables import IdleRow, IdleRuleRow, PartRow, WorkloadRow
from ocean_monitor.usage import access
from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.efficiency import IDLE, IDLE_RULE, LIFT_IDLENESS, Idleness, IdleRule, NewIdleRule
from ocean_shared.contracts.messages import Caller, Ids, Nothing, Page, Ref
from ocean_shared.contracts.workloads import Kind
from ocean_shared.problems import Refusal, conflict
from ocean_shared.quantities import format_duration
from ocean_shared.service import Service
from ocean_shared.store import acts
from ocean_shared.store.transaction import Transaction


def get_rule(tx: Transaction, *_: object) -> IdleRule:
    row = tx.get(IdleRuleRow, 1)
    return IdleRule(after=row.after, warning=row.warning) if row else IdleRule()


def set_rule(tx: Transaction, caller: Caller, new: NewIdleRule) -> IdleRule:
    """Warnings under the old rule are lifted. Any under the new one stand for its whole time."""
    rule = IdleRule(after=new.after, warning=new.warning)
    if rule != get_rule(tx):
        tx.merge(IdleRuleRow(after=rule.after, warning=rule.warning))
        for idle in _warned(tx):
            _store(tx, tx.get_one(WorkloadRow, idle.id), idle, None)
        tx.emit(IDLE_RULE, "updated", rule, caller)
        detail = f"after {format_duration(rule.after)}, warning {format_duration(rule.warning)}" if rule.after else ""
        acts.record(tx, caller, AuditAction.IDLE_RULE_UPDATED, detail=detail)
    return rule


async def keep(service: Service, caller: Caller, ref: Ref) -> Nothing:
    row = (await access.find(service, caller, Kind.INSTANCE, ref.id)).row
    if row.running:
        lifted = await service.db.write(_keep, caller, row)
        instance = None
        with suppress(Refusal):  # that service stops nothing without asking first
            instance = await service.bus.ask(LIFT_IDLENESS, lifted)
        if not instance or not (instance.stopping or instance.status.ended):
            return Nothing()
    raise conflict(
        "not_running", "This Instance is not running, or is already stopping. Start it again once it has stopped."
    )


async def keep_watching(service: Service, settings: Settings) -> None:
    while True:
        if (await service.db.read(get_rule)).after:
            await service.db.write(review_all, now().timestamp(), settings.gap_seconds)
        await asyncio.sleep(settings.sample_seconds)


def review_all(tx: Transaction, at: float, gap_seconds: float) -> None:
    instances = tx.exec(activity.running().where(WorkloadRow.kind == Kind.INSTANCE)).all()
    for instance_id in {row.id for row in instances if row.demand.gpus} | {idle.id for idle in _warned(tx)}:
        _review(tx, tx.get_one(WorkloadRow, instance_id), at, gap_seconds)


def sync(gap_seconds: float, tx: Transaction, caller: Caller, wanted: Ids) -> Page[Idleness]:
    known = select(WorkloadRow, IdleRow).where(IdleRow.id == WorkloadRow.id, col(IdleRow.id).in_(wanted.ids))
    for row, _ in (found := tx.exec(known).all()):
        _review(tx, row, now().timestamp(), gap_seconds)
    return Page(items=[_view(row, idle) for row, idle in found])


def _keep(tx: Transaction, caller: Caller, row: WorkloadRow) -> Idleness:
    idle = tx.get(IdleRow, row.id) or IdleRow(id=row.id)
    idle.kept_at = now().timestamp()
    _store(tx, row, idle, None)
    acts.record(tx, caller, AuditAction.INSTANCE_KEPT, row.id, row.name, row.owner)
    return _view(row, idle)


def _review(tx: Transaction, row: WorkloadRow, at: float, gap_seconds: float) -> None:
    idle, rule = tx.get(IdleRow, row.id) or IdleRow(id=row.id), get_rule(tx)
    part = tx.get(PartRow, (row.id, row.attempt, 0)) if row.running else None
    tally = part.tally if part else None
    lull = Lull(tally.idle_since, tally.at) if tally and tally.idle_since and tally.at else None
    notice = decide(rule, lull, idle.kept_at, standing := _notice(idle), at, gap_seconds)
    if notice == standing:
        return
    if notice and rule.after and tally:
        idle.reason = _reason(rule.after, simulated=any(gpu.simulated for gpu in tally.gpus))
    _store(tx, row, idle, notice)


def _reason(seconds: int, simulated: bool) -> str:
    duration = format_duration(seconds)
    if simulated:
        return f"Its simulated GPUs have been idle for {duration}."
    return f"Its GPUs have been idle for {duration}."


def _notice(idle: IdleRow) -> Notice | None:
    return Notice(idle.since, idle.warned_at, idle.stops_at, idle.due) if idle.since else None


def _store(tx: Transaction, row: WorkloadRow, idle: IdleRow, notice: Notice | None) -> None:
    tx.add(idle)
    if notice != _notice(idle):
        idle.sqlmodel_update(vars(notice or Notice(0, 0, 0)) | {"version": idle.version + 1, "attempt": row.attempt})
        tx.emit(IDLE, "lifted" if not notice else "expired" if notice.due else "warned", _view(row, idle))


def _warned(tx: Transaction) -> list[IdleRow]:
    return list(tx.exec(select(IdleRow).where(IdleRow.since > 0)))


def _view(row: WorkloadRow, idle: IdleRow) -> Idleness:
    return Idleness(
        id=row.id,
        version=idle.version,
        attempt=idle.attempt,
        owner=row.owner,
        warned_at=datetime.fromtimestamp(idle.warned_at, UTC) if idle.since else None,
        stops_at=datetime.fromtimestamp(idle.stops_at, UTC) if idle.since else None,
        reason=idle.reason if idle.since else "",
        due=idle.due,
    )
