"""`ocean status`: what you run, what you may, and what is free."""

from typing import TYPE_CHECKING

from ocean.cli import wording
from ocean.cli.options import Everyone, Json, connect
from ocean.cli.terminal import print_json, report, say, table

if TYPE_CHECKING:
    from ocean.models import Cluster, Workload

_SHOWN_JOBS = 20


def status(everyone: Everyone = False, json: Json = False) -> None:
    """Show your workloads, your quota and the free GPUs."""
    ocean = connect()
    me, notice = ocean.me(), ocean.notice.get()
    if notice.text and not json:
        say(wording.notice_line(notice))
    if me.status != "active":
        report({"user": me, "notice": notice}, json, me.notice or f"Your account is {me.status}.")
        return
    instances = list(ocean.instances.list(all=everyone))
    jobs = list(ocean.jobs.list(active=True, all=everyone))
    quota, storage, cluster = ocean.quota(), ocean.storage(), ocean.cluster()
    if json:
        own = {"instances": instances, "jobs": jobs, "quota": quota, "storage": storage}
        print_json({"user": me, "notice": notice, **own, "cluster": cluster})
        return
    say(f"{me.email} at {ocean.url}")
    say(f"GPU quota: {quota.gpus_in_use} of {quota.gpus} in use")
    say(f"Storage: {wording.storage_use(storage)}")
    _workloads("Instances", [*instances], everyone)
    next_up = sorted(jobs, key=lambda job: (job.status == "queued", job.id))
    _workloads("Active Jobs", [*next_up[:_SHOWN_JOBS]], everyone)
    if len(jobs) > _SHOWN_JOBS:
        say(f"And {len(jobs) - _SHOWN_JOBS} more: `ocean job list`.")
    _gpus(cluster)


def _workloads(title: str, workloads: "list[Workload]", everyone: bool) -> None:
    say()
    say(title if workloads else f"{title}: none")
    if workloads:
        table([wording.workload_row(workload, everyone) for workload in workloads])


def _gpus(cluster: "Cluster") -> None:
    say()
    say("Free GPUs" if cluster.gpus else "This Ocean has no GPUs.")
    for use in cluster.gpus:
        say(f"{wording.gpu_model(use.model, use.simulated)}: {use.free} of {use.total}")
    for node in cluster.nodes:
        if node.unavailable:
            say(f"The node {node.name} takes no new work: {node.unavailable}.")
    if cluster.waiting:
        say(f"Waiting in the whole lab: {wording.counted(cluster.waiting, 'workload')}")
