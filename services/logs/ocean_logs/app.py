"""Wires the logs service together."""

from pathlib import Path

from ocean_logs import records
from ocean_logs.capture import Capture
from ocean_logs.files import Files
from ocean_logs.settings import Settings
from ocean_logs.tables import Stage
from ocean_logs.viewers import Viewers
from ocean_shared.contracts import logs, workloads
from ocean_shared.keyed import Signals
from ocean_shared.resync import current_workloads
from ocean_shared.service import Service


def build(settings: Settings) -> Service:
    service = Service("logs", settings, Path(__file__).with_name("migrations"))
    files, grown = Files(service.folder / "output"), Signals()
    captures = service.workers(Capture(service, files, grown, settings.max_log_size).step)
    service.db.listeners += [captures.wake, grown.send]

    async def catch_up() -> None:
        unsealed = await service.db.read(records.ids_at, Stage.WAITING, Stage.CAPTURING)
        async for jobs in current_workloads(service.bus, unsealed):
            await service.db.write(records.follow_all, jobs)
        for job_id in await service.db.read(records.ids_at, Stage.CAPTURING, Stage.DELETING):
            captures.wake(job_id)

    service.consumes(workloads.JOB, records.follow)
    service.resyncs(catch_up)
    service.answers(logs.READ_LOG, Viewers(service, files, grown).read)
    service.reads(logs.SYNC_LOGS, records.sealed)
    return service
