"""How Ocean's objects read, in a row of a list or in full."""

import shlex
from datetime import datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import BaseModel

    from ocean.models import Notice, QuotaRequest, Ssh, Storage, Terms, Workload

Fields = dict[str, object]


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}" if count == 1 else f"{count:g} {noun}s"


def when(moment: datetime | None) -> str:
    return moment.astimezone().strftime("%Y-%m-%d %H:%M") if moment else ""


def size(model: "BaseModel", field: str) -> str:
    """As the API spells it: 10Gi."""
    return str(model.model_dump(mode="json", include={field})[field])


def storage_use(storage: "Storage") -> str:
    used = storage.used_bytes
    about = f"{round(used / 2**30, 1):g}Gi" if used >= 2**30 else f"{used // 2**20}Mi"
    return f"{about} of {size(storage, 'total')} in Volumes, {size(storage, 'max_volume_size')} at most in one"


def notice_line(notice: "Notice") -> str:
    return f"Notice: {' '.join(notice.text.split())}" if notice.text else ""


def gpu_model(model: str | None, simulated: bool) -> str:
    return f"{model or 'any'} (simulated)" if simulated else model or "any"


def gpus(workload: "Workload") -> str:
    count = workload.demand.gpus * workload.demand.ranks
    return (
        f"{count} x {gpu_model(workload.gpu_model or workload.demand.gpu_model, workload.simulated)}" if count else ""
    )


def status(workload: "Workload") -> str:
    return "stopping" if workload.stopping else workload.status


def ssh_command(ssh: "Ssh | None") -> str:
    return shlex.join(["ssh", f"{ssh.user}@{ssh.host}", "-p", str(ssh.port)]) if ssh else ""


def workload_row(workload: "Workload", with_owner: bool) -> Fields:
    return {
        "id": workload.id,
        **({"owner": workload.owner.name} if with_owner else {}),
        "name": workload.name,
        "status": status(workload),
        "type": workload.type,
        "gpus": gpus(workload),
        "reason": workload.reason,
    }


def workload_fields(workload: "Workload") -> Fields:
    demand = workload.demand
    return {
        "Name": workload.name,
        "Id": workload.id,
        "Owner": workload.owner.name,
        "Status": status(workload),
        "Reason": workload.reason,
        "Type": f"{workload.type} ({counted(demand.cpus, 'CPU')}, {size(demand, 'memory')})",
        "GPUs": gpus(workload),
        "Image": workload.image,
        "Volumes": ", ".join(workload.volumes),
        "Node": workload.node,
        "Created": when(workload.created_at),
        "Started": when(workload.started_at),
        "Ended": when(workload.ended_at),
    }


def request_row(request: "QuotaRequest", with_owner: bool) -> Fields:
    return {
        "id": request.id,
        **({"owner": request.owner.name} if with_owner else {}),
        "status": request.status,
        "total gpus": request.gpus,
        "start": request.start,
        "end": request.end,
        "reason": request.reason,
        "note": request.note,
        "amended from": request.requested,
    }


def period(request: "QuotaRequest | Terms") -> str:
    return f"a total of {counted(request.gpus, 'GPU')} from {request.start} through {request.end}"
