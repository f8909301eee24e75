"""A workload as the bus, its owner and admins see it."""

from typing import Any, NamedTuple

from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.workloads import Gate, Instance, Job, Ssh, Workload
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import grid
from ocean_workloads.lifecycle.ssh import alias, public_host_key
from ocean_workloads.tables import SweepRow, WorkloadRow


class Recipe(NamedTuple):
    command: str | list[str] | None
    env: dict[str, str]
    values: dict[str, str] | None


def recipe(tx: Transaction, row: WorkloadRow) -> Recipe:
    if not (sweep := _sweep_of(tx, row)):
        return Recipe(row.command, row.env, None)
    return Recipe(sweep.command, sweep.env, grid.values_of(sweep.grid, row.index or 0) if sweep.grid else None)


def workload(row: WorkloadRow) -> Workload:
    return Workload.model_validate(_fields(row))


def job(tx: Transaction, caller: Caller, row: WorkloadRow, in_full: bool = True) -> Job:
    command, env, values = recipe(tx, row)
    fields = _fields(row)
    fields |= {
        "command": command,
        "folder": row.own_folder,
        "runs": row.runs.root if row.runs and in_full else [],
    }
    fields |= {"env": env, "values": values} if caller.id == row.owner_id else {"env": None}
    if row.gate is Gate.SWEEP and (sweep := _sweep_of(tx, row)) and sweep.reason:
        fields["reason"] = f"{row.reason} {sweep.reason}"
    return Job.model_validate(fields)


def instance(caller: Caller, row: WorkloadRow) -> Instance:
    own, ssh = caller.id == row.owner_id, None
    if row.ssh_host and row.ssh_port and row.host_key:
        ssh = Ssh(
            host=row.ssh_host,
            port=row.ssh_port,
            alias=alias(row.id, row.name),
            host_key=public_host_key(row.host_key),
            password=row.password if own and not caller.instance else None,
        )
    return Instance.model_validate(_fields(row) | {"env": row.env if own else None, "ssh": ssh})


def _sweep_of(tx: Transaction, row: WorkloadRow) -> SweepRow | None:
    """Kept for the transaction, which itself holds rows only weakly and would read it again for each Job."""
    if row.sweep and row.sweep not in tx.info:
        tx.info[row.sweep] = tx.get_one(SweepRow, row.sweep)
    return tx.info.get(row.sweep)


def _fields(row: WorkloadRow) -> dict[str, Any]:
    first = row.placements.root[0] if row.placements else None
    warning, idle = row.warning, row.idle_warning
    return vars(row) | {
        "owner": {"id": row.owner_id, "name": row.owner_name},
        "stopping": row.stopping,
        "warning": min(warning, idle, key=lambda each: each.at) if warning and idle else warning or idle,
        "nodes": row.nodes,
        "node": first and first.node,
        "gpu_model": first and first.gpu_model,
        "gpu_fraction": first.fraction if first else 1,
        "simulated": bool(first and first.simulated),
        "last_run": row.runs.root[-1] if row.runs else None,
    }
