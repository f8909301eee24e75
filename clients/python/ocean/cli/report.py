"""`ocean report`."""

import shutil
from collections import defaultdict
from typing import TYPE_CHECKING

from ocean.cli import drawing, figures, measured, terminal, wording
from ocean.cli.figures import percent, seconds, size
from ocean.cli.options import JobOrInstance, Json, Rank, connect
from ocean.cli.terminal import paragraph, say
from ocean.cli.wording import Fields, counted

if TYPE_CHECKING:
    from ocean.models import GpuUsage, Line, Series, Usage, Workload

_BESIDE_A_CHART = 40
_WIDEST_CHART = 80
_METRICS = {
    "cpu": "CPU",
    "throttled": "throttling",
    "memory": "memory",
    "memory_with_cache": "memory with cache",
    "disk_read": "disk reads",
    "disk_write": "disk writes",
    "network_in": "network in",
    "network_out": "network out",
    "cpu_pressure": "CPU stalls",
    "memory_pressure": "memory stalls",
    "io_pressure": "disk stalls",
    "gpu_use": "GPU use",
    "gpu_memory": "GPU memory",
    "gpu_power": "GPU power",
}


def report(name: JobOrInstance, rank: Rank = 0, json: Json = False) -> None:
    """Show what a Job or Instance used of what it asked for, and what to do about it."""
    resource, workload = measured.find(connect(), name, rank)
    usage = resource.usage(workload.id)
    if json:
        terminal.print_json(usage)
        return
    if not (usage.seconds or usage.final or workload.started_at):
        say(f"{measured.called(workload)} has not run, so there is nothing to report.")
        return
    terminal.show(usage, json, _totals(workload, usage, rank))
    width = min(max(shutil.get_terminal_size().columns - _BESIDE_A_CHART, 10), _WIDEST_CHART)
    _charts(resource.series(workload.id, rank=rank, points=width), usage, rank)
    _findings(usage)
    _missing(usage)


def _totals(workload: "Workload", usage: "Usage", rank: int) -> Fields:
    demand, cpus = usage.demand, usage.demand.cpus
    each = f", on each of {demand.ranks} nodes" if demand.ranks > 1 else ""
    gpus = f", {counted(demand.gpus, 'GPU')}" if demand.gpus else ""
    mean = usage.mean_cpus is not None and f"{usage.mean_cpus:.2f} of {cpus:g} ({percent(usage.mean_cpus / cpus)})"
    peak = usage.peak_memory_bytes
    of_limit = peak is not None and f"{size(peak)} of {size(demand.memory)} ({percent(peak / demand.memory)})"
    stalls = (usage.cpu_stall_seconds, usage.memory_stall_seconds, usage.io_stall_seconds)
    return {
        workload.kind.title(): f"{workload.name} ({workload.id}), {wording.status(workload)}",
        "Type": f"{workload.type} ({counted(demand.cpus, 'CPU')}, {size(demand.memory)}{gpus}){each}",
        "Ran for": f"{seconds(usage.seconds)}, {seconds(usage.measured_seconds)} of it sampled",
        "CPUs": _known(
            ("{} on average", mean or None),
            ("{} in all", seconds(usage.cpu_seconds)),
            ("{} throttled", seconds(usage.throttled_seconds or None)),
        ),
        "Memory": _known(
            ("{} at most", of_limit or None),
            ("{} on average", size(usage.mean_memory_bytes)),
            ("{} with cache", size(usage.peak_memory_with_cache_bytes)),
        ),
        **{f"GPU {gpu.index}{_on(usage, rank)}": _gpu(gpu) for gpu in usage.gpus if gpu.rank == rank},
        "Disk": _known(("{} read", size(usage.disk_read_bytes)), ("{} written", size(usage.disk_write_bytes))),
        "Network": _known(("{} in", size(usage.network_in_bytes)), ("{} out", size(usage.network_out_bytes))),
        "Waited": _known(*zip(("{} for CPUs", "{} for memory", "{} for the disk"), map(seconds, stalls), strict=True)),
    }


def _known(*parts: tuple[str, str | None]) -> str:
    known = [words.format(figure) for words, figure in parts if figure not in (None, figures.UNKNOWN)]
    return ", ".join(known) or "not measured"


def _on(usage: "Usage", rank: int) -> str:
    return f" of rank {rank}" if usage.demand.ranks > 1 else ""


def _gpu(gpu: "GpuUsage") -> str:
    total = f" of {size(gpu.total_memory_bytes)}" if gpu.total_memory_bytes else ""
    known = _known(
        ("{} busy", percent(gpu.mean_use)),
        (f"{{}}{total} at most", size(gpu.peak_memory_bytes)),
        ("{}", figures.watts(gpu.mean_watts)),
        ("{}Wh", None if gpu.joules is None else f"{gpu.joules / 3600:.1f}"),
    )
    return figures.labelled(f"{known}, its part of a shared GPU" if gpu.scope == "process" else known, gpu.simulated)


def _charts(series: "Series", usage: "Usage", rank: int) -> None:
    drawn = [
        (*scale, line.values)
        for line in series.lines
        if sum(value is not None for value in line.values) > 1 and (scale := _scale(line, usage))
    ]
    if not drawn:
        return
    say()
    say(f"Charts{_on(usage, rank)}, from {wording.when(series.times[0])} to {wording.when(series.times[-1])}:")
    width = max(len(label) for label, *_ in drawn)
    for label, top, says, values in drawn:
        say(f"  {label:<{width}} |{drawing.chart(values, top)}| 0 to {says}")


def _scale(line: "Line", usage: "Usage") -> tuple[str, float, str] | None:
    """Its label, the top of its chart, and how that reads."""
    highest = max(value or 0 for value in line.values)
    simulated = any(gpu.simulated for gpu in usage.gpus)
    match line.metric:
        case "cpu":
            return "CPUs", usage.demand.cpus, f"{usage.demand.cpus:g}"
        case "memory":
            return "Memory", usage.demand.memory, size(usage.demand.memory)
        case "gpu_use":
            return f"GPU {line.gpu}", 1, figures.labelled("100%", simulated)
        case "disk_read" | "disk_write" | "network_in" | "network_out" if highest >= 2**20:
            return _METRICS[line.metric].capitalize(), highest, f"{size(highest)}/s"
    return None


def _findings(usage: "Usage") -> None:
    if not usage.findings:
        say()
        say("No findings." if usage.final else "No findings so far.")
    for finding in usage.findings:
        title = figures.titles([finding.code])
        say()
        say(f"Finding: {title}{' (from simulated GPU readings)' if finding.simulated else ''}")
        paragraph(finding.detail, "  ")
        paragraph(finding.advice, "  ")


def _missing(usage: "Usage") -> None:
    by_cause = defaultdict(list)
    for each in usage.missing:
        by_cause[each.cause].append(_METRICS[each.metric])
    if by_cause:
        say()
    for cause, metrics in by_cause.items():
        paragraph(f"Not measured: {', '.join(metrics)}. {cause}", "")
