"""A workload's totals and series, as its owner and admins see them."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from ocean_monitor.tables import PartRow, WorkloadRow
from ocean_monitor.usage.judging import latest_run
from ocean_monitor.usage.stretches import BUSIEST_THREAD, Stretch, split_key, thinned
from ocean_monitor.usage.sums import Sums
from ocean_monitor.usage.tally import GpuTally, Tally
from ocean_shared.contracts.monitor import Finding, GpuUsage, Line, Missing, Series, Usage
from ocean_shared.contracts.readings import GPU_METRICS, Metric

_BYTES = ("disk_read_bytes", "disk_write_bytes", "network_in_bytes", "network_out_bytes")
_SECONDS = ("cpu_seconds", "throttled_seconds", "cpu_stall_seconds", "memory_stall_seconds", "io_stall_seconds")
_MAX_VALUES = 40_000  # they fit in a message


def by_rank(parts: Sequence[PartRow], now: float) -> dict[int, Sums]:
    ranks: dict[int, Sums] = {}
    for part in parts:
        ranks[part.rank] = ranks.get(part.rank, Sums()) + (part.earlier or Sums()) + part.sums(now)
    return ranks


def usage(
    row: WorkloadRow, parts: Sequence[PartRow], findings: list[Finding], unmeasured: list[Missing], now: float
) -> Usage:
    ranks = by_rank(parts, now)
    whole = sum(ranks.values(), Sums())
    mean_memory = whole.memory.value
    return Usage(
        id=row.id,
        kind=row.kind,
        demand=row.demand,
        seconds=whole.seconds / row.demand.ranks,
        measured_seconds=whole.measured_seconds / row.demand.ranks,
        final=not row.waiting and all(part.settled for part in parts),
        mean_cpus=whole.cpu.value if whole.cpu.seconds >= 1 else None,  # a start and an end are not seen so exactly
        peak_memory_bytes=whole.peaks.get(Metric.MEMORY),
        peak_memory_with_cache_bytes=whole.peaks.get(Metric.MEMORY_WITH_CACHE),
        mean_memory_bytes=None if mean_memory is None else round(mean_memory),
        gpus=[_gpu(rank, index, gpu) for rank, sums in ranks.items() for index, gpu in enumerate(sums.gpus)],
        missing=unmeasured,
        findings=findings,
        **{name: whole.counters.get(name) for name in (*_BYTES, *_SECONDS)},
    )


def series(stretches: Sequence[Stretch], points: int) -> Series:
    """A gap is a time of its own with no values, so that a chart's line breaks there."""
    keys = {split_key(key): key for each in stretches for key in each.values if key != BUSIEST_THREAD}
    points = min(points, _MAX_VALUES // max(1, len(keys)))
    most = points
    while len(shown := _with_gaps(thinned(stretches, most))) > points:
        most = max(points // 2, most - (len(shown) - points))
    order = sorted(keys, key=lambda line: (list(Metric).index(line[0]), line[1] or 0))
    return Series(
        times=[datetime.fromtimestamp(at, UTC) for at, _ in shown],
        lines=[
            Line(metric=metric, gpu=gpu, values=[_rounded(values.get(keys[metric, gpu])) for _, values in shown])
            for metric, gpu in order
        ],
    )


def _with_gaps(stretches: Sequence[Stretch]) -> list[tuple[float, Mapping[str, float]]]:
    shown: list[tuple[float, Mapping[str, float]]] = []
    for at, each in enumerate(stretches):
        if at and each.start > stretches[at - 1].end:
            shown.append((each.start, {}))
        shown.append((each.end, each.values))
    return shown


def _rounded(value: float | None) -> float | None:
    return value and round(value, 4)


def _gpu(rank: int, index: int, gpu: GpuTally) -> GpuUsage:
    return GpuUsage(**dict(gpu), rank=rank, index=index, mean_use=gpu.use.value, mean_watts=gpu.watts.value)


def missing(
    row: WorkloadRow, parts: Sequence[PartRow], silences: Mapping[str, str], now: float, gap_seconds: float
) -> list[Missing]:
    """Of what runs, all that is not being measured; of what has ended, all that never was."""
    wanted = [metric for metric in Metric if row.demand.gpus or metric not in GPU_METRICS]
    run = latest_run(parts)
    causes = {} if run else dict.fromkeys(wanted, "It has not run.")
    for part in reversed(run):
        tally = part.tally or Tally()
        told = {metric: cause for cause, metrics in tally.missing.items() for metric in metrics}
        never = set(wanted) - part.sums(now).measured()
        if part.ended_at:
            too_soon = "It ended before this could be measured."
            causes |= {metric: told.get(metric) or part.silence or too_soon for metric in never}
        elif part.node in silences or now - (tally.at or part.started_at or now) > gap_seconds:
            node = part.node
            causes |= dict.fromkeys(wanted, silences.get(node, f"The agent on node {node} sends no readings of it."))
        else:
            causes |= dict.fromkeys(never, "It has only just started.") | told
    return [Missing(metric=metric, cause=causes[metric]) for metric in wanted if metric in causes]
