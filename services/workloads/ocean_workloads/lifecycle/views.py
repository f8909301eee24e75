"""A workload as the bus, its owner and admins see it."""

from typing import Any

from ocean_shared.contracts.messages import Caller, Person
from ocean_shared.contracts.workloads import Instance, Job, Ssh, Workload
from ocean_workloads.lifecycle.ssh import public_host_key
from ocean_workloads.tables import WorkloadRow


def workload(row: WorkloadRow) -> Workload:
    return Workload(**_fields(row))


def job(caller: Caller, row: WorkloadRow) -> Job:
    return Job(**_fields(row) | {"env": row.env if caller.id == row.owner_id else None})


def instance(caller: Caller, row: WorkloadRow) -> Instance:
    own, ssh = caller.id == row.owner_id, None
    if row.ssh_host and row.ssh_port and row.host_key:
        password = row.password if own else None
        ssh = Ssh(host=row.ssh_host, port=row.ssh_port, host_key=public_host_key(row.host_key), password=password)
    return Instance(**_fields(row) | {"env": row.env if own else None, "ssh": ssh})


def _fields(row: WorkloadRow) -> dict[str, Any]:
    stopping = row.stop_reason is not None and not row.status.ended
    return dict(row) | {"owner": Person(id=row.owner_id, name=row.owner_name), "stopping": stopping}
