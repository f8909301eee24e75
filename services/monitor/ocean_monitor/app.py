"""Wires the monitor service together."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ocean_monitor.agents.choice import Chosen
from ocean_monitor.agents.port import Agents
from ocean_monitor.idle import handlers as idle
from ocean_monitor.lab import activity, health, ledger
from ocean_monitor.lab.metrics import Scrapes
from ocean_monitor.settings import Settings
from ocean_monitor.usage import following, samples
from ocean_monitor.usage.collector import Collector
from ocean_monitor.usage.handlers import Viewers
from ocean_monitor.usage.inspection import Inspector
from ocean_monitor.usage.judging import Judge
from ocean_monitor.usage.news import News
from ocean_monitor.usage.settling import Settler
from ocean_shared import deleted_sweeps
from ocean_shared.clock import now
from ocean_shared.contracts import efficiency, gpu_catalog, monitor, offer, workloads
from ocean_shared.contracts.messages import Nothing
from ocean_shared.resync import current_workloads
from ocean_shared.service import Service

_PRUNE_SECONDS = 600


def build(settings: Settings, reach: Callable[[Service, Settings], Agents] = Chosen) -> Service:
    service = Service("monitor", settings, Path(__file__).with_name("migrations"))
    service.batches.urgent = False
    agents = reach(service, settings)
    judge, news = Judge(settings), News(service.db, settings.sample_seconds)
    collector = Collector(service, settings, agents, news)
    settler = Settler(service, collector, judge, news)
    viewers, inspector = Viewers(service, settler, judge, settings.gap_seconds), Inspector(service, agents)

    service.runs(news.keep_telling)
    service.runs(partial(_keep_pruning, service, settings))
    service.answers(monitor.GET_USAGE, viewers.usage)
    service.answers(monitor.GET_SERIES, viewers.series)
    service.answers(monitor.LIST_PROCESSES, inspector.processes)
    service.answers(monitor.TAKE_PROFILE, inspector.profile)
    _serve_lab(service, settings, judge)
    _serve_idleness(service, settings)
    _follow_others(service, collector, settler, judge)
    return service


def _serve_lab(service: Service, settings: Settings, judge: Judge) -> None:
    service.reads(efficiency.LIST_ACTIVITY, partial(activity.list_activity, judge, settings.gap_seconds))
    service.reads(efficiency.GET_EFFICIENCY, ledger.get)
    service.answers(efficiency.GET_METRICS, Scrapes(service.db, settings.gap_seconds).get)
    service.reads(efficiency.LIST_GPUS, health.list_nodes)
    service.reads(efficiency.SYNC_GPUS, health.list_nodes)


def _serve_idleness(service: Service, settings: Settings) -> None:
    service.reads(efficiency.GET_IDLE_RULE, idle.get_rule)
    service.writes(efficiency.SET_IDLE_RULE, idle.set_rule)
    service.answers(efficiency.KEEP_INSTANCE, partial(idle.keep, service))
    service.writes(efficiency.SYNC_IDLENESS, partial(idle.sync, settings.gap_seconds))
    service.runs(partial(idle.keep_watching, service, settings))


def _follow_others(service: Service, collector: Collector, settler: Settler, judge: Judge) -> None:
    bus, db = service.bus, service.db

    async def catch_up() -> None:
        await judge.learn_types(bus)
        async for batch in current_workloads(bus, await db.read(following.live_ids)):
            await db.write(following.follow_all, batch)
        await collector.follow(await bus.ask(gpu_catalog.SYNC_INVENTORY, Nothing()))
        settler.wake()

    service.resyncs(catch_up)
    for topic in (workloads.JOB, workloads.INSTANCE):
        service.consumes(topic, following.follow, only=following.was_admitted, but=("admitted",))
    bus.consume(gpu_catalog.INVENTORY, collector.follow)
    bus.consume(offer.INSTANCE_TYPE, lambda _: judge.learn_types(bus))
    deleted_sweeps.follow(service, following.in_sweep, following.one_of_each_sweep, following.follow_all)


async def _keep_pruning(service: Service, settings: Settings) -> None:
    while True:
        await service.db.write(ledger.prune, now().timestamp())
        more = await service.db.write(samples.prune, now().timestamp(), settings.max_samples)
        await asyncio.sleep(0.2 if more else _PRUNE_SECONDS)
