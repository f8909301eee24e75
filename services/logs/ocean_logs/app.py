"""Wires the logs service together."""

from functools import partial
from pathlib import Path

from ocean_logs import backups, records
from ocean_logs.capture import Capture
from ocean_logs.retention import Retention
from ocean_logs.settings import Settings
from ocean_logs.store.folder import Store
from ocean_logs.tables import LogRow, Stage
from ocean_logs.viewers import Viewers
from ocean_shared import deleted_sweeps
from ocean_shared.contracts import logs, workloads
from ocean_shared.keyed import Signals
from ocean_shared.resync import current_workloads
from ocean_shared.service import Service


def build(settings: Settings) -> Service:
    service = Service("logs", settings, Path(__file__).with_name("migrations"))
    output = service.folder / "output"
    store, grown = Store(output, settings.max_log_size), Signals()
    captures = service.workers(Capture(service, store, grown).step)
    retention = Retention(service.db, store, settings.log_retention_days)
    viewers = Viewers(service, store, grown, retention)

    def notice(key: str) -> None:
        if key.startswith(records.TO_CAPTURE):
            captures.wake(key.removeprefix(records.TO_CAPTURE))
        else:
            grown.send(key)

    async def catch_up() -> None:
        live = await service.db.read(records.ids_at, Stage.OPEN)
        async for jobs in current_workloads(service.bus, live):
            await service.db.write(records.follow_all, jobs)
        for job_id in await service.db.read(records.ids_with_work):
            captures.wake(job_id)

    service.db.listeners.append(notice)
    service.holds(store.opened)
    service.backups.files = partial(backups.files, output)
    service.restores.placings.append(partial(backups.place, output))
    service.consumes(workloads.JOB, records.follow, LogRow, only=lambda job: not job.only_waits, but=("started",))
    service.resyncs(catch_up)
    deleted_sweeps.follow(service, records.ended_in_sweep, records.one_ended_of_each_sweep, records.follow_all)
    service.runs(retention.run)
    service.answers(logs.READ_LOG, viewers.read)
    service.answers(logs.FOLLOW_LOG, viewers.read)
    service.answers(logs.SEARCH_LOG, viewers.search)
    service.reads(logs.SYNC_LOGS, records.sealed)
    return service
