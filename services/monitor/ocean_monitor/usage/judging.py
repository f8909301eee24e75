"""Puts a workload's latest attempt before the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import col

from ocean_monitor.findings.judge import judge
from ocean_monitor.findings.model import Case, GpuSample, Patience, Sample
from ocean_monitor.settings import Settings
from ocean_monitor.tables import PartRow, SampleRow, WorkloadRow
from ocean_monitor.usage import samples
from ocean_monitor.usage.stretches import BUSIEST_THREAD, Stretch, gpu_key
from ocean_monitor.usage.tally import GpuTally
from ocean_shared.bus import Bus
from ocean_shared.contracts.agents import SYNC_TYPES
from ocean_shared.contracts.messages import Paging
from ocean_shared.contracts.monitor import Finding
from ocean_shared.contracts.offer import InstanceType
from ocean_shared.contracts.readings import Metric
from ocean_shared.store.transaction import Transaction

_REMEMBERED = 5000
_STALE_SHARE, _STALE_SECONDS = 0.05, 60


class _Verdict(NamedTuple):
    about: object
    measured_seconds: float
    findings: list[Finding]


def latest_run(parts: Sequence[PartRow]) -> list[PartRow]:
    latest = max((part.attempt for part in parts if part.started_at), default=None)
    return [part for part in parts if part.attempt == latest]


class Judge:
    def __init__(self, settings: Settings) -> None:
        self._patience = Patience(settings.findings_after, settings.gpu_findings_after)
        self._types: list[InstanceType] = []
        self._verdicts: dict[str, _Verdict] = {}

    async def learn_types(self, bus: Bus) -> None:
        self._types = [each async for batch in bus.ask_pages(SYNC_TYPES, Paging()) for each in batch]

    def current(self, tx: Transaction, row: WorkloadRow, parts: Sequence[PartRow], now: float) -> list[Finding]:
        """What runs is judged again when enough is new, as that reads all its samples."""
        run = latest_run(parts)
        if all(part.settled for part in run):
            return row.findings.root if row.findings else []
        about = [(part.attempt, part.ended_at, part.tally and part.tally.totals().get("oom_kills")) for part in run]
        measured = max(part.tally.seconds if part.tally else 0 for part in run)
        known = self._verdicts.get(row.id)
        fresh = known and measured - known.measured_seconds <= min(_STALE_SHARE * measured, _STALE_SECONDS)
        if not (known and fresh and known.about == about):
            if len(self._verdicts) >= _REMEMBERED:
                self._verdicts.clear()
            known = self._verdicts[row.id] = _Verdict(about, measured, self.afresh(tx, row, run, now))
        return known.findings

    def afresh(self, tx: Transaction, row: WorkloadRow, run: Sequence[PartRow], now: float) -> list[Finding]:
        sums, outcomes = [part.sums(now) for part in run], [part.outcome for part in run if part.outcome]
        ceilings = [each.totals.peak_memory_with_cache_bytes if each.totals else None for each in outcomes]
        kills = sum(int(each.counters.get("oom_kills", 0)) for each in sums)
        case = Case(
            kind=row.kind,
            demand=row.demand,
            type=row.type,
            seconds=max(each.seconds for each in sums),
            ranks=[_samples(tx, part) for part in run],
            ended=all(part.ended_at for part in run),
            succeeded=any(each.succeeded for each in outcomes),
            oom_kills=kills or int(any(each.out_of_memory for each in outcomes)),
            peak_memory_bound=max(filter(None, ceilings)) if ceilings and all(ceilings) else None,
            types=self._types,
            until=max(part.ended_at or now for part in run),
        )
        return judge(case, self._patience)


def _samples(tx: Transaction, part: PartRow) -> list[Sample]:
    if not part.tally or not part.tally.seconds:
        return []
    stretches = samples.load(tx, part.id, part.rank, col(SampleRow.attempt) == part.attempt)
    return [_sample(stretch, part.tally.gpus) for stretch in stretches]


def _sample(stretch: Stretch, gpus: list[GpuTally]) -> Sample:
    def of_gpu(index: int, gpu: GpuTally) -> GpuSample:
        use, memory = (stretch.values.get(gpu_key(metric, index)) for metric in (Metric.GPU_USE, Metric.GPU_MEMORY))
        return GpuSample(use, None if memory is None else int(memory), gpu.total_memory_bytes, gpu.scope, gpu.simulated)

    values = {metric: stretch.values[metric] for metric in Metric if metric in stretch.values}
    each_gpu = [of_gpu(index, gpu) for index, gpu in enumerate(gpus)]
    return Sample(stretch.end, stretch.seconds, values, stretch.values.get(BUSIEST_THREAD), each_gpu)
