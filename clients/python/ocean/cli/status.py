"""`ocean status`: what you run, what you may, and what is free."""

from typing import TYPE_CHECKING

from ocean.cli import wording
from ocean.cli.options import Everyone, Json, connect
from ocean.cli.sweeps import sweep_row
from ocean.cli.terminal import print_json, report, say, table, tell
from ocean.errors import Unreachable

if TYPE_CHECKING:
    from ocean.models import Cluster, Instance, Job, MaintenanceWindow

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
    jobs = list(ocean.jobs.list(active=True, in_sweep=False, all=everyone))
    sweeps = list(ocean.sweeps.list(active=True, all=everyone))
    quota, storage, cluster = ocean.quota(), ocean.storage(), ocean.cluster()
    windows, unread = _news()
    if json:
        own = {"instances": instances, "jobs": jobs, "sweeps": sweeps, "quota": quota, "storage": storage}
        print_json({"user": me, "notice": notice, **own, "cluster": cluster, "maintenance": windows, "unread": unread})
        return
    say(f"{me.email} at {ocean.url}")
    if unread:
        say(f"{wording.counted(unread, 'unread notification')}: `ocean notifications`")
    say(f"GPU quota: {wording.own(quota)} of {quota.gpus} in use{wording.lent(quota)}")
    for line in wording.group_use(quota):
        say(line)
    say(f"Storage: {wording.storage_use(storage)}")
    _workloads("Instances", [*instances], everyone)
    next_up = sorted(jobs, key=lambda job: (job.status == "queued", job.id))
    _workloads("Active Jobs", [*next_up[:_SHOWN_JOBS]], everyone)
    if len(jobs) > _SHOWN_JOBS:
        say(f"And {len(jobs) - _SHOWN_JOBS} more: `ocean job list`.")
    if sweeps:
        say()
        say("Sweeps")
        table([sweep_row(sweep, everyone) for sweep in sweeps])
    _gpus(cluster)
    for window in windows:
        say(wording.sentences(f"Maintenance of {wording.window(window)}.", *window.reason.split()))


def _news() -> "tuple[list[MaintenanceWindow], int | None]":
    """The status is most wanted when something is down, so it neither waits for these nor fails with them."""
    windows, unread = [], None
    with connect(patience=0) as ocean:
        try:
            windows = sorted(ocean.maintenance.list(), key=lambda each: each.start)
            unread = ocean.notifications.unread()
        except Unreachable as error:
            tell(f"Maintenance or notifications may be missing below. {error.detail}")
    return windows, unread


def _workloads(title: str, workloads: "list[Job | Instance]", everyone: bool) -> None:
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
            say(wording.sentences(f"The node {node.name} takes no new work: {node.unavailable}.", *node.note.split()))
    if cluster.waiting:
        say(f"Waiting in the whole lab: {wording.counted(cluster.waiting, 'workload')}. See `ocean queue`.")
