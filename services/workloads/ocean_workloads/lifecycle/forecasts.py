"""Adds its place and estimated start to each workload that waits. They move too often to be stored."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from sqlmodel import col

from ocean_shared.contracts.messages import Body, Caller, Page
from ocean_shared.contracts.scheduling import FORECAST, ForecastQuery, InBacklog
from ocean_shared.contracts.workloads import Gate, Instance, Job, Status
from ocean_shared.problems import Refusal
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import feeding
from ocean_workloads.tables import WorkloadRow

Answer = TypeVar("Answer", Job, Instance, Page[Job], Page[Instance])


async def read(
    service: Service, handler: Callable[[Transaction, Caller, Body], Answer], caller: Caller, body: Body
) -> Answer:
    answer = await service.db.read(handler, caller, body)
    await add(service, answer.items if isinstance(answer, Page) else [answer])
    return answer


async def add(service: Service, workloads: Sequence[Job | Instance]) -> None:
    """None while the quota service is down."""
    if waiting := [each for each in workloads if each.status is Status.QUEUED and each.gate in (None, Gate.SWEEP)]:
        backlogged = [each for each in waiting if each.gate]
        in_backlogs = await service.db.read(_in_backlogs, backlogged) if backlogged else {}
        query = ForecastQuery(ids=[each.id for each in waiting if not each.gate], in_backlogs=in_backlogs)
        with suppress(Refusal):
            forecasts = await service.bus.ask(FORECAST, query)
            for each in waiting:
                each.forecast = forecasts.items.get(each.id)


def _in_backlogs(tx: Transaction, jobs: list[Job | Instance]) -> dict[str, InBacklog]:
    wanted = {job.id for job in jobs}
    places: dict[str, InBacklog] = {}
    for sweep in {job.sweep for job in jobs if job.sweep}:
        in_turn = feeding.backlog_ids(sweep).order_by(col(WorkloadRow.priority).desc(), WorkloadRow.id)
        ids = tx.connection().scalars(in_turn).all()
        places |= {id: InBacklog(sweep=sweep, ahead=ahead) for ahead, id in enumerate(ids) if id in wanted}
    return places
