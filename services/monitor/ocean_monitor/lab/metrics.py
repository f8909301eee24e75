"""Running workloads, GPUs and nodes in Prometheus's text format. What is not measured has no line."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from sqlmodel import col, select

from ocean_monitor.lab import activity
from ocean_monitor.tables import NodeRow, PartRow, WorkloadRow
from ocean_monitor.usage.stretches import gpu_key
from ocean_shared.clock import now
from ocean_shared.contracts.efficiency import Metrics
from ocean_shared.contracts.messages import Caller, Paging
from ocean_shared.contracts.readings import Metric, Trouble
from ocean_shared.ids import new_id
from ocean_shared.problems import unavailable
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction

Labels = Mapping[str, object]
Point = tuple[str, Labels, float | None]

PAGE_CHARACTERS = 150_000  # a message holds them whatever they are
_SCRAPES_AT_ONCE = 8
_COUNTERS = {
    "cpu_seconds": "CPU time used.",
    "throttled_seconds": "Time held back by the CPU limit.",
    "disk_read_bytes": "Bytes read from disks.",
    "disk_write_bytes": "Bytes written to disks.",
    "network_in_bytes": "Bytes received.",
    "network_out_bytes": "Bytes sent.",
    "cpu_stall_seconds": "Time in which some task waited for a CPU.",
    "memory_stall_seconds": "Time in which some task waited for memory.",
    "io_stall_seconds": "Time in which some task waited for I/O.",
    "oom_kills": "Processes killed for lack of memory.",
}
_HELP = {
    "workload_info": "One rank of a running Job or Instance.",
    "workload_requested_cpus": "Cores asked for.",
    "workload_requested_memory_bytes": "Memory asked for.",
    "workload_requested_gpus": "GPUs asked for.",
    **{f"workload_{name}_total": text for name, text in _COUNTERS.items()},
    "workload_memory_bytes": "Memory without the page cache.",
    "workload_memory_with_cache_bytes": "Memory with the page cache.",
    "workload_gpu_use_ratio": "The share of time in which a kernel ran.",
    "workload_gpu_memory_bytes": "GPU memory in use.",
    "workload_gpu_power_watts": "Power drawn.",
    "workload_gpu_energy_joules_total": "Energy drawn.",
    "gpu_use_ratio": "The share of time in which a kernel ran, whoever's.",
    "gpu_memory_bytes": "GPU memory in use.",
    "gpu_memory_capacity_bytes": "GPU memory in all.",
    "gpu_power_watts": "Power drawn.",
    "gpu_temperature_celsius": "Temperature.",
    "gpu_trouble": "1 while it has hardware errors, or a foreign process uses it.",
    "node_agent_up": "1 while the node's agent answers.",
}


class Scrapes:
    """The pages of one scrape are cut from one text, so that each family is whole and of one moment."""

    def __init__(self, db: Database, gap_seconds: float) -> None:
        self._db = db
        self._gap_seconds = gap_seconds
        self._rests: dict[str, str] = {}

    async def get(self, caller: Caller, paging: Paging) -> Metrics:
        if paging.after and paging.after not in self._rests:
            raise unavailable("Too many scrapes run at once. Try again in a moment.")
        text = self._rests.pop(paging.after) if paging.after else await self._db.read(render, self._gap_seconds)
        if len(text) <= PAGE_CHARACTERS:
            return Metrics(text=text, next=None)
        self._rests[rest := new_id("page")] = text[PAGE_CHARACTERS:]
        if len(self._rests) > _SCRAPES_AT_ONCE:
            del self._rests[min(self._rests)]
        return Metrics(text=text[:PAGE_CHARACTERS], next=rest)


def render(tx: Transaction, gap_seconds: float) -> str:
    lines = defaultdict(list)
    for name, labels, value in (*_of_workloads(tx, gap_seconds), *_of_nodes(tx)):
        if value is not None:
            inside = ",".join(f'{label}="{_escaped(text)}"' for label, text in labels.items())
            lines[name].append(f"ocean_{name}{{{inside}}} {float(value)!r}\n")
    return "".join(_head(name) + "".join(each) for name, each in lines.items())


def _head(name: str) -> str:
    return (
        f"# HELP ocean_{name} {_HELP[name]}\n# TYPE ocean_{name} {'counter' if name.endswith('_total') else 'gauge'}\n"
    )


def _escaped(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text.replace("\\", r"\\").replace('"', r"\"").replace("\n", r"\n")


def _of_workloads(tx: Transaction, gap_seconds: float) -> Iterator[Point]:
    at, rows = now().timestamp(), {row.id: row for row in tx.exec(activity.running())}
    live = select(WorkloadRow.id).where(col(WorkloadRow.ended_at).is_(None))
    for part in tx.exec(select(PartRow).where(col(PartRow.id).in_(live), col(PartRow.ended_at).is_(None))):
        if row := rows.get(part.id):
            yield from _of_part(row, part, activity.latest(part, at, gap_seconds))


def _of_part(row: WorkloadRow, part: PartRow, latest: Mapping[str, float]) -> Iterator[Point]:
    labels = {"workload": row.id, "rank": part.rank, "owner": row.owner_id, "node": part.node}
    about = {"kind": row.kind, "name": row.name, "owner_name": row.owner_name, "instance_type": row.type}
    yield "workload_info", labels | about, 1
    yield "workload_requested_cpus", labels, row.demand.cpus
    yield "workload_requested_memory_bytes", labels, row.demand.memory
    yield "workload_requested_gpus", labels, row.demand.gpus
    if not (latest and part.tally):
        return
    for name, value in part.tally.totals().items():
        if name in _COUNTERS:
            yield f"workload_{name}_total", labels, value
    yield "workload_memory_bytes", labels, latest.get(Metric.MEMORY)
    yield "workload_memory_with_cache_bytes", labels, latest.get(Metric.MEMORY_WITH_CACHE)
    for index, gpu in enumerate(part.tally.gpus):
        of_gpu = labels | {"gpu": gpu.uuid, "scope": gpu.scope, "simulated": gpu.simulated}
        yield "workload_gpu_use_ratio", of_gpu, latest.get(gpu_key(Metric.GPU_USE, index))
        yield "workload_gpu_memory_bytes", of_gpu, latest.get(gpu_key(Metric.GPU_MEMORY, index))
        yield "workload_gpu_power_watts", of_gpu, latest.get(gpu_key(Metric.GPU_POWER, index))
        yield "workload_gpu_energy_joules_total", of_gpu, gpu.joules


def _of_nodes(tx: Transaction) -> Iterator[Point]:
    for node in tx.exec(select(NodeRow)):
        yield "node_agent_up", {"node": node.name}, not node.silent
        for gpu in node.state.gpus:
            labels = {"node": node.name, "gpu": gpu.uuid, "product": gpu.product, "simulated": gpu.simulated}
            yield "gpu_use_ratio", labels, gpu.use
            yield "gpu_memory_bytes", labels, gpu.memory_bytes
            yield "gpu_memory_capacity_bytes", labels, gpu.total_memory_bytes
            yield "gpu_power_watts", labels, gpu.watts
            yield "gpu_temperature_celsius", labels, gpu.celsius
            for trouble in Trouble:
                yield "gpu_trouble", labels | {"trouble": trouble}, gpu.trouble is trouble
