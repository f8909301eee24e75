"""What an Instance's token may ask: to run Jobs and watch them. Whatever runs in the Instance can read that token."""

from typing import Any

from ocean_shared.contracts import (
    auth,
    datasets,
    efficiency,
    files,
    groups,
    logs,
    monitor,
    notifications,
    offer,
    quota,
    requests,
    scheduling,
    sweeps,
    volumes,
    workloads,
)
from ocean_shared.contracts.messages import PING, Rpc
from ocean_shared.problems import forbidden

ALLOWED: set[object] = {
    *(workloads.SUBMIT_JOB, workloads.RERUN_JOB, workloads.LIST_JOBS, workloads.GET_JOB, workloads.CHANGE_JOB),
    *(workloads.HOLD_JOB, workloads.RELEASE_JOB, workloads.PUT_JOB_FIRST, workloads.RETRY_JOB, workloads.CANCEL_JOB),
    *(sweeps.SUBMIT_SWEEP, sweeps.RERUN_SWEEP, sweeps.LIST_SWEEPS, sweeps.GET_SWEEP, sweeps.CHANGE_SWEEP),
    *(sweeps.HOLD_SWEEP, sweeps.RELEASE_SWEEP, sweeps.RERUN_FAILED, sweeps.CANCEL_SWEEP),
    *(files.TAKE_PACK, files.FREEZE_FOLDER, files.MEASURE_VOLUME, logs.READ_LOG, logs.SEARCH_LOG),
    *(workloads.LIST_INSTANCES, workloads.GET_INSTANCE, volumes.LIST_VOLUMES, volumes.GET_VOLUME),
    *(offer.LIST_TYPES, offer.GET_AVAILABILITY, offer.LIST_IMAGES, offer.GET_LIMITS, offer.GET_STORAGE),
    *(auth.GET_ME, auth.GET_NOTICE, datasets.LIST_DATASETS, quota.GET_QUOTA, quota.GET_CLUSTER, *PING.values()),
    *(monitor.GET_USAGE, monitor.GET_SERIES, monitor.LIST_PROCESSES, monitor.TAKE_PROFILE, efficiency.LIST_ACTIVITY),
    *(efficiency.GET_EFFICIENCY, efficiency.GET_IDLE_RULE, scheduling.GET_SCHEDULING, scheduling.GET_QUEUE),
    *(scheduling.LIST_WINDOWS, requests.LIST_REQUESTS, notifications.LIST_NOTIFICATIONS, groups.LIST_GROUPS),
}


def require(rpc: Rpc[Any, Any]) -> None:
    if rpc not in ALLOWED:
        detail = "From inside an Instance you can run Jobs and watch them. For this, use your own machine or the web."
        raise forbidden("not_from_an_instance", detail)
