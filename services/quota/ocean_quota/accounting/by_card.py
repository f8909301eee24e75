"""Each user's hours on each model, for the report on all clusters."""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa
from sqlmodel import col

from ocean_quota.accounting import ledger
from ocean_quota.settings import Settings
from ocean_quota.tables import HoldRow
from ocean_shared.clock import now
from ocean_shared.contracts.accounting import CardUse, UseQuery
from ocean_shared.contracts.messages import Page, Person
from ocean_shared.days import DAY, FIRST_DAY, LAST_DAY, dawn, require_period
from ocean_shared.store.columns import UtcTime
from ocean_shared.store.functions import greatest, least
from ocean_shared.store.transaction import Transaction

_AT_ONCE = 2000


def uses(tx: Transaction, settings: Settings, query: UseQuery) -> Page[CardUse]:
    first, last = query.start or FIRST_DAY, query.end or LAST_DAY
    require_period(first, last)
    since, until = dawn(first, settings.timezone), dawn(last + DAY, settings.timezone)
    start, end = col(HoldRow.started_at), ledger.end_at(now())
    seconds = ledger.seconds(greatest(start, sa.literal(since, UtcTime())), least(end, sa.literal(until, UtcTime())))
    hours = col(HoldRow.gpus) * seconds / 3600.0
    alike: list[Any] = [col(HoldRow.owner_id), col(HoldRow.gpu_model), col(HoldRow.simulated)]
    sums = sa.func.sum(hours * col(HoldRow.fraction)), sa.func.sum(hours * col(HoldRow.weight))
    own = sa.inspect(HoldRow).local_table.alias()
    name = sa.select(own.c.owner_name).where(own.c.owner_id == HoldRow.owner_id).limit(1)  # a name never changes
    summed = sa.select(*alike, name.scalar_subquery(), *sums)
    summed = summed.where(col(HoldRow.gpus) > 0, start < until, end > since).group_by(*alike).order_by(*alike)
    rows: Iterable[Any] = tx.connection().execute(summed.offset(query.skip).limit(_AT_ONCE))
    items = [
        CardUse(
            owner=Person(id=id, name=name),
            gpu_model=model or "",
            simulated=simulated,
            gpu_hours=held,
            weighted_hours=worth,
        )
        for id, model, simulated, name, held, worth in rows
    ]
    return Page(items=items, next=str(query.skip + _AT_ONCE) if len(items) == _AT_ONCE else None)
