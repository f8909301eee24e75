"""Turns a stored workload into what a runtime starts."""

import math

from ocean_shared.contracts.workloads import Kind
from ocean_workloads.runtimes.port import Access, Attempt, Launch, Mount
from ocean_workloads.tables import WorkloadRow


def launch_of(row: WorkloadRow, access: Access | None) -> Launch:
    assert row.node
    paths = ["/root/volume", *(f"/root/volumes/{name}" for name in row.volumes[1:])]
    return Launch(
        attempt=Attempt(row.id, row.attempt),
        node=row.node,
        image=row.image,
        millicpus=row.demand.millicpus,
        memory_bytes=row.demand.memory,
        gpus=row.demand.gpus,
        gpu_product=row.gpu_product,
        mounts=[Mount(volume, path) for volume, path in zip(row.volume_ids, paths, strict=True)],
        env=_environment(row),
        command=["/bin/sh", "-c", row.command] if isinstance(row.command, str) else row.command,
        access=access,
    )


def _environment(row: WorkloadRow) -> dict[str, str]:
    # Left alone, Python holds its output back, and numeric libraries start a thread for each of the node's cores.
    defaults = {"PYTHONUNBUFFERED": "1", "OMP_NUM_THREADS": str(math.ceil(row.demand.cpus))}
    facts = {"OCEAN_JOB_ID" if row.kind is Kind.JOB else "OCEAN_INSTANCE_ID": row.id}
    if row.sweep:
        facts |= {"OCEAN_SWEEP_ID": row.sweep, "OCEAN_SWEEP_INDEX": str(row.index)}
    return defaults | row.env | facts
