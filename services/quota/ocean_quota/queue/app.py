"""Wires the queue's view, forecasts and rules into the service."""

from ocean_quota import usage
from ocean_quota.queue import handlers
from ocean_quota.queue.surveyor import Surveyor
from ocean_quota.settings import Settings
from ocean_shared.contracts import quota, scheduling, sweeps
from ocean_shared.contracts.messages import Caller, Nothing, Paging
from ocean_shared.service import Service


def serve(service: Service, settings: Settings) -> None:
    surveyor = Surveyor(service, settings)

    async def get_queue(caller: Caller, paging: Paging) -> scheduling.Queue:
        return handlers.queue(await surveyor.current(), caller, paging, await service.db.recall(usage.shows_names))

    async def get_cluster(caller: Caller, body: Nothing) -> quota.Cluster:
        cluster = await service.db.read(usage.cluster, caller, body)
        backlogged = sum(backlog.count for backlog in await surveyor.backlogs())
        return cluster.model_copy(update={"waiting": cluster.waiting + backlogged})

    async def forecast(caller: Caller, query: scheduling.ForecastQuery) -> scheduling.Forecasts:
        return (await surveyor.recent()).forecasts(query)

    async def hear_of_sweep(sweep: sweeps.SweepState) -> None:
        surveyor.outdate(sweep)  # its backlog changes with no event of its Jobs

    service.runs(surveyor.run)
    service.bus.consume(sweeps.SWEEP, hear_of_sweep)
    service.answers(quota.GET_CLUSTER, get_cluster)
    service.answers(scheduling.GET_QUEUE, get_queue)
    service.answers(scheduling.FORECAST, forecast)
    service.reads(scheduling.GET_SCHEDULING, handlers.get_rules)
    service.writes(scheduling.CHANGE_SCHEDULING, handlers.change_rules)
