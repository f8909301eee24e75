"""What each user held and used, by day. It is added to as parts change, and so outlives them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlmodel import col, delete, select

from ocean_monitor.tables import DayRow, PartRow, WorkloadRow
from ocean_shared.clock import now
from ocean_shared.contracts.efficiency import Efficiencies, Efficiency, EfficiencyQuery
from ocean_shared.contracts.messages import Access, Caller, Person
from ocean_shared.days import DAY, dawn
from ocean_shared.store.transaction import Transaction

DAYS_KEPT = 400
MAX_USERS = 2000
_FIGURES = [name for name, field in DayRow.model_fields.items() if field.annotation is float]


@contextmanager
def entering(tx: Transaction, row: WorkloadRow, part: PartRow, at: float) -> Iterator[None]:
    """Enters what the block adds to the part's use, on the day of `at`."""
    before = _use(row, part, at)
    yield
    if grown := {name: value - before[name] for name, value in _use(row, part, at).items() if value != before[name]}:
        day = _day(tx, row, _date(at))
        day.sqlmodel_update({name: getattr(day, name) + value for name, value in grown.items()})
        day.simulated |= any(gpu.simulated and gpu.use.seconds > 0 for gpu in (part.tally.gpus if part.tally else []))


def enter_held(tx: Transaction, row: WorkloadRow, start: float, end: float) -> None:
    while row.demand.gpus and start < end:
        day = _day(tx, row, _date(start))
        until = min(end, dawn(day.day + DAY, UTC).timestamp())
        day.gpus_held, start = day.gpus_held + row.demand.gpus * row.gpu_fraction * (until - start), until
        day.simulated |= row.simulated


def prune(tx: Transaction, at: float) -> None:
    tx.connection().execute(delete(DayRow).where(col(DayRow.day) < _date(at) - timedelta(days=DAYS_KEPT)))


def get(tx: Transaction, caller: Caller, wanted: EfficiencyQuery) -> Efficiencies:
    if wanted.user not in (None, caller.id):
        Access.ADMIN.require(caller)
    owner_id = wanted.user if caller.admin else caller.id
    return Efficiencies(items=over(tx, owner_id, wanted.days, now().timestamp())[:MAX_USERS], days=wanted.days)


def over(tx: Transaction, owner_id: str | None, days: int, at: float) -> list[Efficiency]:
    first = _date(at) - timedelta(days=days - 1)
    names: dict[str, str] = {}
    figures: dict[str, Counter[str]] = {}
    for owner, name, *sums in _summed(tx, owner_id, first):
        names[owner], figures[owner] = name, Counter(dict(zip(["simulated", *_FIGURES], sums, strict=True)))
    live = select(WorkloadRow, PartRow).where(
        col(WorkloadRow.ended_at).is_(None), PartRow.id == WorkloadRow.id, col(PartRow.ended_at).is_(None)
    )
    for row, part in tx.exec(live.where(WorkloadRow.owner_id == owner_id) if owner_id else live):
        names[row.owner_id] = row.owner_name
        seconds = max(0, at - max(part.started_at or at, dawn(first, UTC).timestamp()))
        figures.setdefault(row.owner_id, Counter()).update(
            {"gpus_held": row.demand.gpus * row.gpu_fraction * seconds, "simulated": row.simulated}
        )
    items = [_view(Person(id=owner, name=names[owner]), each) for owner, each in figures.items()]
    return sorted(items, key=lambda item: (-item.wasted_gpu_hours, -item.gpu_hours, item.owner.id))


def _summed(tx: Transaction, owner_id: str | None, first: date) -> Iterable[Any]:
    day, owner = col(DayRow.day), col(DayRow.owner_id)
    sums = (sa.func.sum(getattr(DayRow, name)) for name in _FIGURES)
    simulated = sa.func.count(sa.case((col(DayRow.simulated), 1)))
    query = sa.select(owner, sa.func.max(DayRow.owner_name), simulated, *sums)
    query = query.where(day >= first).group_by(owner)
    return tx.connection().execute(query.where(owner == owner_id) if owner_id else query)


def _view(owner: Person, figures: Counter[str]) -> Efficiency:
    def share(part: str, whole: str) -> float | None:
        return figures[part] / figures[whole] if figures[whole] > 0 else None

    held = max(figures["gpus_held"], figures["gpus_measured"])  # readings begin a moment before it shows as running
    return Efficiency(
        owner=owner,
        gpu_hours=held / 3600,
        unmeasured_gpu_hours=(held - figures["gpus_measured"]) / 3600,
        wasted_gpu_hours=figures["gpus_idle"] / 3600,
        mean_gpu_use=share("gpus_used", "gpus_measured"),
        cpu_efficiency=share("cpus_used", "cpus_asked"),
        memory_efficiency=share("memory_used", "memory_asked"),
        simulated=bool(figures["simulated"]),
    )


def _use(row: WorkloadRow, part: PartRow, at: float) -> dict[str, float]:
    sums = part.sums(at)
    return {
        "gpus_measured": row.gpu_fraction * sum(gpu.use.seconds for gpu in sums.gpus),
        "gpus_idle": row.gpu_fraction * sum(gpu.idle_seconds for gpu in sums.gpus),
        "gpus_used": row.gpu_fraction * sum(gpu.use.sum for gpu in sums.gpus),
        "cpus_asked": sums.cpu.seconds * row.demand.cpus,
        "cpus_used": sums.cpu.sum,
        "memory_asked": sums.memory.seconds * row.demand.memory,
        "memory_used": sums.memory.sum,
    }


def _day(tx: Transaction, row: WorkloadRow, day: date) -> DayRow:
    """Kept for the transaction, which itself holds rows only weakly and would read it again for each part."""
    key = (day, row.owner_id)
    if key not in tx.info:
        tx.info[key] = tx.get(DayRow, key) or DayRow(day=day, owner_id=row.owner_id, owner_name=row.owner_name)
        tx.add(tx.info[key])
    found: DayRow = tx.info[key]
    return found


def _date(at: float) -> date:
    return datetime.fromtimestamp(at, UTC).date()
