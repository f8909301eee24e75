"""Wires the notifications service together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from ocean_notifications import channels, delivery, inbox, occasions, recipients, telling
from ocean_notifications.settings import Settings
from ocean_notifications.tables import Channel
from ocean_shared.contracts import auth, efficiency, notifications, requests, scheduling, sweeps, workloads
from ocean_shared.keyed import Signals
from ocean_shared.service import Service

_PRUNE_SECONDS = 3600


def build(settings: Settings) -> Service:
    service = Service("notifications", settings, Path(__file__).with_name("migrations"))
    db, added = service.db, Signals()

    @asynccontextmanager
    async def first_start() -> AsyncIterator[None]:
        await db.write(channels.ensure)
        yield

    service.holds(first_start)
    service.prunes(_PRUNE_SECONDS, inbox.prune, telling.prune)
    db.listeners.append(added.send)
    for channel in Channel:
        service.runs(partial(delivery.keep_sending, db, added, settings.digest_interval, channel))

    service.reads(notifications.LIST_NOTIFICATIONS, inbox.list_notifications)
    service.writes(notifications.MARK_READ, inbox.mark_read)
    service.reads(notifications.GET_PREFERENCES, recipients.get_preferences)
    service.writes(notifications.SET_PREFERENCES, recipients.set_preferences)
    service.reads(notifications.GET_CHANNELS, channels.get)
    service.writes(notifications.CHANGE_CHANNELS, channels.change)
    service.answers(notifications.TRY_CHANNELS, partial(channels.try_out, db))
    _follow_others(service)
    return service


def _follow_others(service: Service) -> None:
    service.batches.urgent = False
    service.mirrors(auth.SYNC_USERS, auth.UserFilter(), recipients.follow_all, auth.CHECKSUM_USERS)
    service.consumes_events(auth.USER, telling.hear_of_user)
    service.consumes_events(
        workloads.JOB, telling.hear_of_workload, but=("submitted", "admitted", "started", "updated")
    )
    service.consumes_events(workloads.INSTANCE, telling.hear_of_workload)
    service.consumes_events(sweeps.SWEEP, partial(telling.hear, occasions.of_sweep))
    service.consumes_events(requests.REQUEST, partial(telling.hear, occasions.of_request))
    service.consumes_events(scheduling.WINDOW, partial(telling.hear, occasions.of_window))
    service.consumes_events(scheduling.NODE, partial(telling.hear, occasions.of_node))
    service.consumes_events(efficiency.GPU_HEALTH, partial(telling.hear, occasions.of_gpus))
