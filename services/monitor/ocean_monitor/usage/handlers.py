"""Answers for one workload's totals and series."""

from sqlmodel import col

from ocean_monitor.lab import health
from ocean_monitor.tables import SampleRow
from ocean_monitor.usage import access, samples, views
from ocean_monitor.usage.following import Found, stored
from ocean_monitor.usage.judging import Judge
from ocean_monitor.usage.settling import Settler
from ocean_shared.clock import now
from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.monitor import AskedSeries, Series, Target, Usage
from ocean_shared.problems import invalid
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction


class Viewers:
    def __init__(self, service: Service, settler: Settler, judge: Judge, gap_seconds: float) -> None:
        self._service = service
        self._settler = settler
        self._judge = judge
        self._gap_seconds = gap_seconds

    async def usage(self, caller: Caller, target: Target) -> Usage:
        found = await access.find(self._service, caller, target.kind, target.id)
        await self._settle(found)
        return await self._service.db.read(self._usage, found)

    async def series(self, caller: Caller, asked: AskedSeries) -> Series:
        if (since := asked.body.since) and (until := asked.body.until) and since >= until:
            raise invalid("empty_range", "The start of the range must be before its end.", "since")
        await self._settle(await access.find(self._service, caller, asked.kind, asked.id, asked.body.rank))
        return await self._service.db.read(_series, asked)

    async def _settle(self, found: Found) -> None:
        if unsettled := [part for part in found.parts if part.ended_at and not part.settled]:
            await self._settler.settle(unsettled)

    def _usage(self, tx: Transaction, found: Found) -> Usage:
        (row, parts), at = stored(tx, found.row.id) or found, now().timestamp()
        missing = views.missing(row, parts, health.silences(tx), at, self._gap_seconds)
        return views.usage(row, parts, self._judge.current(tx, row, parts, at), missing, at)


def _series(tx: Transaction, asked: AskedSeries) -> Series:
    wanted = asked.body
    within = [col(SampleRow.end) > wanted.since.timestamp()] if wanted.since else []
    within += [col(SampleRow.start) < wanted.until.timestamp()] if wanted.until else []
    return views.series(samples.load(tx, asked.id, wanted.rank, *within), wanted.points)
