"""GPUs promised against GPUs owned, day by day."""

from collections import defaultdict
from datetime import date, timedelta
from functools import partial

import sqlalchemy as sa
from sqlmodel import col, select

from ocean_quota import inventory
from ocean_quota.nodes.tables import WindowRow
from ocean_quota.requests import records
from ocean_quota.requests.promises import Promise, by_day
from ocean_quota.requests.tables import RequestRow
from ocean_quota.scheduling import parts
from ocean_quota.settings import Settings
from ocean_shared.contracts.messages import Caller, Paging
from ocean_shared.contracts.requests import Calendar, CalendarDay, CalendarQuery, RequestStatus
from ocean_shared.days import DAY, each_day, require_period
from ocean_shared.problems import invalid
from ocean_shared.store.queries import matching, page
from ocean_shared.store.transaction import Transaction

DEFAULT_DAYS = 60
MAX_DAYS = 2000
MAX_GRANTS = 200
_MARGIN = 7 * DAY


def get(settings: Settings, tx: Transaction, caller: Caller, query: CalendarQuery) -> Calendar:
    request = records.load(tx, caller, query.request) if query.request else None
    start, end = _period(query, request, settings.today())
    grants = matching(select(RequestRow), owner_id=None if caller.admin else caller.id)
    grants = grants.where(_touching(start, end, RequestStatus.APPROVED))
    return Calendar(
        days=days(settings, tx, start, end, request),
        default_gpus=settings.default_gpus,
        grants=page(tx, grants, Paging(limit=MAX_GRANTS), partial(records.view, settings)).items,
    )


def days(settings: Settings, tx: Transaction, start: date, end: date, request: RequestRow | None) -> list[CalendarDay]:
    granted = _promises(tx, start, end, RequestStatus.APPROVED)
    named = [Promise(request.owner_id, request.gpus, request.start, request.end)] if request else []
    figures = zip(
        each_day(start, end),
        _owned(settings, tx, start, end),
        by_day(granted, start, end),
        by_day(granted + named, start, end),
        by_day(granted + _promises(tx, start, end, RequestStatus.PENDING), start, end),
        strict=True,
    )
    return [
        CalendarDay(day=day, owned=owned, promised=promised, with_request=with_it if request else None, pending=pending)
        for day, owned, promised, with_it, pending in figures
    ]


def _period(query: CalendarQuery, request: RequestRow | None, today: date) -> tuple[date, date]:
    for day in filter(None, (query.start, query.end)):
        require_period(day, day)
    if request:
        start = query.start or max(request.start, min(today, request.end)) - _MARGIN
        end = query.end or max(start, request.end + _MARGIN)
    else:
        start = query.start or min(today, query.end or today)
        end = query.end or start + DAY * (DEFAULT_DAYS - 1)
    require_period(start, end)
    if (end - start).days >= MAX_DAYS:
        raise invalid("invalid_period", f"A calendar has at most {MAX_DAYS} days. Choose a shorter period.", "end")
    return start, end


def _touching(start: date, end: date, status: RequestStatus) -> sa.ColumnElement[bool]:
    return (col(RequestRow.status) == status) & (col(RequestRow.start) <= end) & (col(RequestRow.end) >= start)


def _promises(tx: Transaction, start: date, end: date, status: RequestStatus) -> list[Promise]:
    rows = select(RequestRow.owner_id, RequestRow.gpus, col(RequestRow.start), col(RequestRow.end))
    return [Promise(*row) for row in tx.exec(rows.where(_touching(start, end, status)))]


def _owned(settings: Settings, tx: Transaction, start: date, end: date) -> list[int]:
    gpus = {node.name: parts.on_node(node) for node in inventory.nodes(tx)}
    away = defaultdict(set)
    for window in tx.exec(select(WindowRow)):
        # One that ends at midnight takes nothing from the day that begins then.
        moments = (window.start, window.end - timedelta.resolution)
        first, last = (moment.astimezone(settings.timezone).date() for moment in moments)
        for day in each_day(max(first, start), min(last, end)):
            away[day].add(window.node)
    total = sum(gpus.values())
    return [round((total - sum(gpus.get(node, 0) for node in away[day])) / parts.WHOLE) for day in each_day(start, end)]
