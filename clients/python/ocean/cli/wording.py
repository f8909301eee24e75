"""How Ocean's objects read, in a row of a list or in full."""

import shlex
from datetime import datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import BaseModel

    from ocean.models import (
        ApprovalRule,
        Code,
        Forecast,
        Instance,
        Job,
        MaintenanceWindow,
        Notice,
        Quota,
        QuotaRequest,
        Run,
        Ssh,
        StopWarning,
        Storage,
        Sweep,
        Terms,
        Workload,
    )

Fields = dict[str, object]

_BASES = {"time_limits": "from time limits", "history": "from how long like Jobs took"}
_ENDINGS = {
    "stopped": "was cancelled",
    "time_limit": "reached its time limit",
    "machine": "was lost to a fault of the machine",
    "preempted": "was preempted",
    "maintenance": "made way for maintenance",
    "grant_ended": "was preempted",
}


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}" if count == 1 else f"{count:g} {noun}s"


def when(moment: datetime | None) -> str:
    return moment.astimezone().strftime("%Y-%m-%d %H:%M") if moment else ""


def zoned(moment: datetime) -> str:
    return moment.astimezone().strftime("%Y-%m-%d %H:%M %Z")


def duration(seconds: int | None) -> str:
    from ocean_shared.quantities import format_duration

    return format_duration(seconds) if seconds else ""


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def size(model: "BaseModel", field: str) -> str:
    """As the API spells it: 10Gi."""
    return str(model.model_dump(mode="json", include={field})[field] or "")


def storage_use(storage: "Storage") -> str:
    used = storage.used_bytes
    about = f"{round(used / 2**30, 1):g}Gi" if used >= 2**30 else f"{used // 2**20}Mi"
    return f"{about} of {size(storage, 'total')} in Volumes, {size(storage, 'max_volume_size')} at most in one"


def notice_line(notice: "Notice") -> str:
    return f"Notice: {' '.join(notice.text.split())}" if notice.text else ""


def own(quota: "Quota") -> str:
    return f"{round(quota.gpus_in_use - quota.gpus_lent, 3):g}"


def lent(quota: "Quota") -> str:
    return f", and {quota.gpus_lent} more lent" if quota.gpus_lent else ""


def group_use(quota: "Quota") -> list[str]:
    return [
        f'Group "{each.name}": {counted(each.gpus_in_use, "GPU")} in use, '
        + ("with no cap." if each.gpus is None else f"with a cap of {each.gpus}.")
        for each in quota.groups
    ]


def window(window: "MaintenanceWindow") -> str:
    return f"the node {window.node} from {zoned(window.start)} to {zoned(window.end)}"


def gpu_model(model: str | None, simulated: bool) -> str:
    return f"{model or 'any'} (simulated)" if simulated else model or "any"


def gpus(workload: "Workload") -> str:
    count = workload.demand.gpus * workload.demand.ranks
    return (
        f"{count} x {gpu_model(workload.gpu_model or workload.demand.gpu_model, workload.simulated)}" if count else ""
    )


def status(workload: "Workload") -> str:
    return "stopping" if workload.stopping else workload.status


def estimate(expected: "Forecast") -> str:
    if not (expected.start and expected.basis):
        return "unknown"
    return f"{when(expected.start)}, {_BASES[expected.basis]}"


def forecast(expected: "Forecast | None") -> str:
    if not expected:
        return ""
    start = (
        f"Estimated start: {estimate(expected)}"
        if expected.start
        else "No estimate: what it waits for has no known end"
    )
    return f"Place {expected.place} in the queue. {start}."


def warning(stop: "StopWarning | None") -> str:
    return sentences(f"Ocean will stop it at {when(stop.at)}.", stop.reason) if stop else ""


def ending(run: "Run") -> str:
    return _ENDINGS.get(run.ending) or ("succeeded" if run.exit_code == 0 else "failed")


def command(line: str | list[str]) -> str:
    return line if isinstance(line, str) else shlex.join(line)


def commit(code: "Code | None", length: int | None = None) -> str:
    if not (code and code.git_commit):
        return ""
    return code.git_commit[:length] + (" with changes" if code.git_dirty else "")


def folder(job: "Job") -> str:
    """As `ocean cp` takes it."""
    return f"{job.volumes[0]}:{job.folder}" if job.folder else ""


def values(job: "Job") -> str:
    return " ".join(f"{name}={value}" for name, value in (job.values or {}).items())


def tally(sweep: "Sweep") -> str:
    return ", ".join(f"{count} {status}" for status, count in sweep.jobs.items() if count) or "no Jobs"


def remarks(workload: "Job | Instance") -> str:
    later = f"Attempt {workload.attempt}." if getattr(workload, "restarts", 0) else ""
    on_loan = "On lent GPUs." if workload.lent else ""
    return sentences(later, workload.reason, on_loan, forecast(workload.forecast), warning(workload.warning))


def run_row(job: "Job") -> Fields:
    return {"id": job.id, "index": job.index, "values": values(job), "status": status(job), "reason": remarks(job)}


def ssh_command(ssh: "Ssh | None") -> str:
    return shlex.join(["ssh", f"{ssh.user}@{ssh.host}", "-p", str(ssh.port)]) if ssh else ""


def workload_row(workload: "Job | Instance", with_owner: bool) -> Fields:
    return {
        "id": workload.id,
        **({"owner": workload.owner.name} if with_owner else {}),
        "name": workload.name,
        "status": status(workload),
        "type": workload.type,
        "gpus": gpus(workload),
        "reason": remarks(workload),
    }


def workload_fields(workload: "Job | Instance") -> Fields:
    demand = workload.demand
    return {
        "Name": workload.name,
        "Id": workload.id,
        "Owner": workload.owner.name,
        "Status": status(workload),
        "Reason": workload.reason,
        "Forecast": forecast(workload.forecast),
        "Warning": warning(workload.warning),
        "Type": f"{workload.type} ({counted(demand.cpus, 'CPU')}, {size(demand, 'memory')})",
        "GPUs": gpus(workload),
        "Lent": "yes: these GPUs may be taken back" if workload.lent else None,
        "Image": workload.image,
        "Volumes": ", ".join(workload.volumes),
        "Group": workload.group and workload.group.name,
        "Nodes" if demand.ranks > 1 else "Node": ", ".join(workload.nodes) or workload.node,
        "Created": when(workload.created_at),
        "Started": when(workload.started_at),
        "Ended": when(workload.ended_at),
    }


def request_row(request: "QuotaRequest", with_owner: bool) -> Fields:
    return {
        "id": request.id,
        **({"owner": request.owner.name} if with_owner else {}),
        "status": request.status,
        "total gpus": request.gpus or None,
        "start": request.start,
        "end": request.end,
        "reason": request.reason,
        "note": request.note,
        "amended from": request.requested,
        "storage": size(request, "storage"),
    }


def amounts(terms: "QuotaRequest | Terms | ApprovalRule") -> str:
    gpus = counted(terms.gpus, "GPU") if terms.gpus else ""
    storage = f"{size(terms, 'storage')} of storage" if terms.storage else ""
    return " and ".join(filter(None, [gpus, storage]))


def period(request: "QuotaRequest | Terms") -> str:
    return f"a total of {amounts(request)} from {request.start} through {request.end}"
