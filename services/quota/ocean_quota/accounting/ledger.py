"""Reads accounts and runs from the holds. Whose they may be has been settled."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any

import sqlalchemy as sa
from sqlmodel import col, select

from ocean_quota.accounting import periods, sums
from ocean_quota.settings import Settings
from ocean_quota.tables import HoldRow
from ocean_shared.clock import now
from ocean_shared.contracts.accounting import Account, AccountQuery, AccountRun, Dimension, Period, RunQuery
from ocean_shared.contracts.messages import Caller, GroupRef, Page, Person
from ocean_shared.days import dawn
from ocean_shared.problems import invalid
from ocean_shared.store.columns import UtcTime
from ocean_shared.store.functions import greatest, microseconds
from ocean_shared.store.transaction import Transaction

_LINES: dict[Dimension, tuple[Any, Any]] = {
    Dimension.USER: (HoldRow.owner_id, HoldRow.owner_name),
    Dimension.GROUP: (HoldRow.group_id, HoldRow.group_name),
    Dimension.MODEL: (HoldRow.gpu_model, col(HoldRow.gpu_model).label("model")),
}
_KEY = (col(HoldRow.workload_id), col(HoldRow.attempt), col(HoldRow.rank))
_CARDS = col(HoldRow.gpus) * col(HoldRow.fraction)
_CARD_WEIGHT = col(HoldRow.weight) / col(HoldRow.fraction)
_CURSOR = re.compile(r"(.+)\.([0-9]{1,9})\.([0-9]{1,9})")


def account(tx: Transaction, settings: Settings, query: AccountQuery) -> Account:
    span = periods.span(query, settings.today(), settings.timezone)
    step = query.step or span.fitting_step
    steps = span.steps(step)
    by_line = _add_up(tx, query, [*(dawn(day, span.timezone) for day in steps), span.bounds[1]])
    total = sums.together(by_line.values()).line("", len(steps))
    items = sums.lines(by_line, len(steps))
    return Account(**dict(total), start=span.start, end=span.end, by=query.by, step=step, steps=steps, items=items)


def runs(tx: Transaction, settings: Settings, caller: Caller, query: RunQuery) -> Page[AccountRun]:
    """The newest workload first."""
    since, until = periods.span(query, settings.today(), settings.timezone).bounds
    moment = now()
    holds = select(HoldRow).where(*_within(query, since, until, end_at(moment)))
    if query.user:
        # Keeps the planner from the owner's index, by which each page of runs would sort all the user's holds.
        holds = holds.where(col(HoldRow.owner_id).concat("") == query.user)
    if query.after:
        holds = holds.where(sa.tuple_(*_KEY) < _key_of(query.after))
    rows = tx.exec(holds.order_by(*(column.desc() for column in _KEY)).limit(query.limit + 1)).all()
    items = [
        _run(caller, row, max(row.started_at, since), min(row.ended_at or moment, until)) for row in rows[: query.limit]
    ]
    if len(rows) <= query.limit:
        return Page(items=items)
    return Page(items=items, next=f"{items[-1].workload_id}.{items[-1].attempt}.{items[-1].rank}")


def _add_up(tx: Transaction, query: AccountQuery, bounds: Sequence[datetime]) -> dict[str, sums.Sum]:
    """The database sums the holds that lie within one step, which most do. The others are cut here."""
    by_line: defaultdict[str, sums.Sum] = defaultdict(sums.Sum)
    start, ended_at, end = col(HoldRow.started_at), col(HoldRow.ended_at), end_at(now())
    alike: list[Any] = [*_LINES[query.by], _CARD_WEIGHT, HoldRow.lent, HoldRow.simulated]
    within = _within(query, bounds[0], bounds[-1], end)
    if query.user:
        within.append(col(HoldRow.owner_id) == query.user)
    hours_held = sa.func.sum(_CARDS * seconds(start, ended_at)) / 3600.0
    summed = sa.select(*alike, sa.func.max(start), sa.func.count(), hours_held).where(*within).group_by(*alike)
    single = sa.select(*alike, start, end, _CARDS).where(*within).execution_options(yield_per=1000)
    read: Callable[..., Iterable[Any]] = tx.connection().execute
    step_start, step_end = sa.bindparam("since", type_=UtcTime()), sa.bindparam("until", type_=UtcTime())
    ending = (ended_at > step_start) & (ended_at <= step_end)
    inside, entering = summed.where(ending, start >= step_start), single.where(ending, start < step_start)
    crossing = [(single.where(later), dict[str, datetime]()) for later in (ended_at > bounds[-1], ended_at.is_(None))]
    for step, (since, until) in enumerate(pairwise(bounds)):
        crossing.append((entering, times := {"since": since, "until": until}))
        for id, name, weight, lent, simulated, latest, count, hours in read(inside, times):
            by_line[id or ""].add(name, latest, weight, lent, simulated, count, hours)
            by_line[id or ""].by_step[step] += hours
    for holds, times in crossing:
        for id, name, weight, lent, simulated, first, last, gpus in read(holds, times):
            since, until = max(first, bounds[0]), min(last, bounds[-1])
            by_line[id or ""].add(name, first, weight, lent, simulated, 1, sums.gpu_hours(gpus, since, until))
            by_line[id or ""].spread(gpus, since, until, bounds)
    return by_line


def seconds(start: Any, end: Any) -> sa.ColumnElement[float]:
    return sa.cast(greatest(microseconds(end) - microseconds(start), 0), sa.Float) / 1e6


def end_at(moment: datetime) -> sa.ColumnElement[datetime]:
    return sa.func.coalesce(col(HoldRow.ended_at), sa.literal(moment, UtcTime()), type_=UtcTime())


def _within(
    period: Period, since: datetime, until: datetime, end: sa.ColumnElement[datetime]
) -> list[sa.ColumnElement[bool]]:
    conditions = [col(HoldRow.gpus) > 0, col(HoldRow.started_at) < until, end > since]
    if period.group:
        conditions.append(col(HoldRow.group_id) == period.group)
    return conditions


def _key_of(cursor: str) -> tuple[str, int, int]:
    if not (match := _CURSOR.fullmatch(cursor)):
        raise invalid("invalid", "Give `after` as the `next` of the page before.", "after")
    return match[1], int(match[2]), int(match[3])


def _run(caller: Caller, row: HoldRow, since: datetime, until: datetime) -> AccountRun:
    hours = sums.gpu_hours(row.gpus * row.fraction, since, until)
    return AccountRun(
        **dict(row) | {"name": row.name if caller.may_see(row.owner_id) else ""},
        owner=Person(id=row.owner_id, name=row.owner_name),
        group=GroupRef(id=row.group_id, name=row.group_name or "") if row.group_id else None,
        gpu_hours=hours,
        weighted_hours=hours * row.weight / row.fraction,
        lent_hours=hours * row.lent,
    )
