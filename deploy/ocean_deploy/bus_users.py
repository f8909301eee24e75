"""The users of NATS: one for each service, which may use its own subjects and no others.

`python -m ocean_deploy.bus_users` prints them for a server of your own.
"""

import json
from collections.abc import Callable
from typing import Any

from ocean_shared import streams
from ocean_shared.contracts import (
    accounting,
    agents,
    audit,
    auth,
    efficiency,
    gpu_catalog,
    groups,
    logs,
    nodes,
    offer,
    quota,
    requests,
    scheduling,
    sweeps,
    volumes,
    workloads,
)
from ocean_shared.contracts.messages import PING, SERVICES, Rpc, Topic

_WORKLOADS = (workloads.SYNC_WORKLOADS, workloads.SYNC_UNSETTLED)
ASKS: dict[str, tuple[Rpc[Any, Any], ...]] = {
    "auth": (groups.FOLLOW_GROUP, volumes.LIST_GROUP_VOLUMES),
    "workloads": (
        *(auth.SYNC_USER, auth.SYNC_USERS, groups.SYNC_GROUPS, gpu_catalog.NAME_CHOICE, gpu_catalog.SYNC_INVENTORY),
        *(quota.CHECK_INSTANCE, quota.CHECK_JOB, quota.FORESEE, quota.RESERVE_INSTANCE, quota.SYNC_ADMISSIONS),
        *(quota.SYNC_DECISIONS, scheduling.FORECAST, requests.SYNC_STORAGE_GRANTS, logs.SYNC_LOGS),
        *(efficiency.SYNC_IDLENESS, efficiency.SYNC_GPUS, auth.CHECKSUM_USERS),
    ),
    "quota": (
        *_WORKLOADS,
        workloads.SYNC_WAITING,
        *(sweeps.SYNC_BACKLOGS, gpu_catalog.SYNC_INVENTORY, auth.SYNC_USERS, groups.GET_GROUP, groups.SYNC_GROUPS),
    ),
    "logs": (*_WORKLOADS, logs.READ_OUTPUT),
    "gpu-catalog": (nodes.SYNC_NODES, accounting.LIST_USE, efficiency.SYNC_GPUS),
    "notifications": (auth.SYNC_USERS, auth.CHECKSUM_USERS),
    "monitor": (
        *_WORKLOADS,
        *(agents.CALL_AGENT, agents.LIST_SITES, agents.SYNC_TYPES, efficiency.LIFT_IDLENESS),
        gpu_catalog.SYNC_INVENTORY,
    ),
}
CONSUMES: dict[str, tuple[Topic[Any], ...]] = {
    "auth": tuple(audit.ACTS.values()),
    "workloads": (
        *(auth.USER, groups.GROUP, gpu_catalog.INVENTORY, logs.LOG, efficiency.GPU_HEALTH, efficiency.IDLE),
        *(quota.ADMISSION, scheduling.NODE, requests.REQUEST),
    ),
    "quota": (workloads.JOB, workloads.INSTANCE, sweeps.SWEEP, gpu_catalog.INVENTORY, auth.USER, groups.GROUP),
    "logs": (workloads.JOB, sweeps.SWEEP),
    "gpu-catalog": (nodes.NODES,),
    "notifications": (
        *(auth.USER, workloads.JOB, workloads.INSTANCE, sweeps.SWEEP, efficiency.GPU_HEALTH),
        *(requests.REQUEST, scheduling.WINDOW, scheduling.NODE),
    ),
    "monitor": (workloads.JOB, workloads.INSTANCE, sweeps.SWEEP, gpu_catalog.INVENTORY, offer.INSTANCE_TYPE),
}
_EVENTS = "ocean.events.>"
_STREAMS = (streams.EVENTS, streams.PARKED)
_MAKE_STREAMS = [f"$JS.API.STREAM.{verb}.{stream}" for verb in ("INFO", "CREATE") for stream in _STREAMS]


def users(password_of: Callable[[str], str]) -> list[dict[str, Any]]:
    """For `authorization.users`."""
    permissions = {name: _of_service(name) for name in SERVICES} | {"gateway": _of_gateway()}
    permissions["observer"] = {"subscribe": {"allow": [_EVENTS]}, "publish": {"deny": [">"]}}
    return [{"user": name, "password": password_of(name), "permissions": its} for name, its in permissions.items()]


def _of_service(name: str) -> dict[str, Any]:
    publish = [f"ocean.events.{name}.>", *_MAKE_STREAMS]
    publish += sorted({each.subject for rpc in ASKS[name] for each in (rpc, PING[rpc.service])})
    for topic in CONSUMES[name]:
        consumer = f"{streams.EVENTS}.{streams.consumer_name(name, topic)}"
        publish += [f"$JS.API.CONSUMER.CREATE.{consumer}.{topic.subject()}", f"$JS.ACK.{consumer}.>"]
        publish += [f"{streams.PARKED_SUBJECT}.{streams.consumer_name(name, topic)}"]
        publish += [f"$JS.API.CONSUMER.{verb}.{consumer}" for verb in ("INFO", "DELETE")]
    return {
        "subscribe": {"allow": [f"ocean.rpc.{name}.>", f"{streams.own_prefix(name)}.>"]},
        "publish": {"allow": publish},
        "allow_responses": {"max": 1, "expires": "15m"},
    }


def _of_gateway() -> dict[str, Any]:
    """It asks in users' names, hears all, and publishes no event."""
    upkeep = [
        *(f"STREAM.{verb}.{stream}" for verb in ("PURGE", "UPDATE") for stream in _STREAMS),
        *(f"STREAM.MSG.{verb}.{streams.PARKED}" for verb in ("GET", "DELETE")),
        f"CONSUMER.LIST.{streams.EVENTS}",
        f"CONSUMER.INFO.{streams.EVENTS}.*",
    ]
    return {
        "subscribe": {"allow": [_EVENTS, f"{streams.own_prefix('gateway')}.>"]},
        "publish": {"allow": ["ocean.rpc.>", *_MAKE_STREAMS, *(f"$JS.API.{each}" for each in upkeep)]},
    }


if __name__ == "__main__":
    print(json.dumps({"authorization": {"users": users(lambda name: f"THE PASSWORD OF {name}")}}, indent=2))
