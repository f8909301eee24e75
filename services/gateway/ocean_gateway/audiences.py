"""What each event changes, and who may hear of that. Only the service that answers for a thing tells of it."""

from enum import Enum, auto
from typing import Any

from ocean_shared.contracts import (
    audit,
    auth,
    datasets,
    efficiency,
    gpu_imports,
    gpu_names,
    gpu_sites,
    groups,
    monitor,
    notifications,
    offer,
    quota,
    requests,
    scheduling,
    secrets,
    sweeps,
    volumes,
    workloads,
)
from ocean_shared.contracts.changes import Change
from ocean_shared.contracts.messages import Caller, Topic


class Audience(Enum):
    OWNER = auto()
    OWNER_AND_ADMINS = auto()
    ADMINS = auto()
    APPROVED = auto()
    ALL = auto()

    def includes(self, viewer: Caller, owner_ids: set[str]) -> bool:
        admin = viewer.admin and viewer.approved
        match self:
            case Audience.OWNER:
                return viewer.id in owner_ids
            case Audience.OWNER_AND_ADMINS:
                return viewer.id in owner_ids or admin
            case Audience.ADMINS:
                return admin
            case Audience.APPROVED:
                return viewer.approved
            case Audience.ALL:
                return True


def _on(topic: Topic[Any], told: dict[Change, Audience], *verbs: str) -> dict[str, dict[Change, Audience]]:
    return {topic.subject(verb): told for verb in verbs or topic.verbs}


_OWNED = Audience.OWNER_AND_ADMINS
_HELD = {Change.QUOTA: Audience.OWNER, Change.CLUSTER: Audience.APPROVED}
TOLD = {
    **_on(auth.USER, {Change.ME: Audience.OWNER, Change.USERS: Audience.ADMINS}),
    **_on(audit.ACTS["auth"], {Change.ME: Audience.OWNER}),  # tokens and passwords have no other event
    **_on(auth.NOTICE, {Change.NOTICE: Audience.ALL}),
    **_on(audit.ENTRY, {Change.AUDIT: Audience.ADMINS}),
    **_on(volumes.VOLUME, {Change.VOLUMES: _OWNED, Change.STORAGE: _OWNED}),
    **_on(volumes.SHARERS, {Change.VOLUMES: _OWNED}),
    **_on(workloads.INSTANCE, {Change.INSTANCES: _OWNED}),
    **_on(workloads.JOB, {Change.JOBS: _OWNED}),
    **_on(offer.STORAGE, {Change.STORAGE: _OWNED}),
    **_on(offer.INSTANCE_TYPE, {Change.OFFER: Audience.APPROVED}),
    **_on(offer.IMAGE, {Change.OFFER: Audience.APPROVED}),
    **_on(datasets.DATASET, {Change.OFFER: Audience.APPROVED}),
    **_on(secrets.SECRETS, {Change.SECRETS: Audience.OWNER}),
    **_on(offer.LIMITS, {Change.OFFER: Audience.APPROVED, Change.STORAGE: Audience.APPROVED}),
    **_on(sweeps.SWEEP, {Change.JOBS: _OWNED}),
    **_on(groups.GROUP, {Change.GROUPS: Audience.APPROVED}),
    **_on(gpu_names.CARD, {Change.GPU_CATALOG: Audience.ADMINS}),
    **_on(gpu_sites.SITE, {Change.GPU_CATALOG: Audience.ADMINS}),
    **_on(gpu_imports.IMPORT, {Change.GPU_IMPORTS: Audience.ADMINS}),
    **_on(monitor.USAGE, {Change.USAGE: _OWNED}),
    **_on(efficiency.GPU_HEALTH, {Change.USAGE: Audience.ADMINS}),
    **_on(efficiency.IDLE_RULE, {Change.OFFER: Audience.APPROVED}),
    **_on(notifications.UNREAD, {Change.NOTIFICATIONS: Audience.OWNER}),
    **_on(requests.REQUEST, {Change.QUOTA_REQUESTS: _OWNED, Change.QUOTA: Audience.OWNER}),
    **_on(requests.REQUEST, {Change.QUOTA_REQUESTS: _OWNED}, "submitted", "rejected"),
    **_on(scheduling.SCHEDULING, {Change.CLUSTER: Audience.APPROVED}),
    **_on(scheduling.NODE, {Change.CLUSTER: Audience.APPROVED}),
    **_on(scheduling.WINDOW, dict.fromkeys([Change.CLUSTER, Change.MAINTENANCE], Audience.APPROVED)),
    **_on(quota.ADMISSION, _HELD, "granted", "updated"),
    **_on(quota.HOLD, _HELD),
    **_on(quota.CAPS, {Change.QUOTA: Audience.APPROVED}),
    **_on(quota.CLUSTER, {Change.CLUSTER: Audience.APPROVED}),
}
"""By an event's subject."""
_ABOUT_A_USER = {auth.USER.subject(verb) for verb in auth.USER.verbs}
_ABOUT_A_VOLUME = {volumes.VOLUME.subject(verb) for verb in volumes.VOLUME.verbs}


def owners_of(subject: str, state: dict[str, Any]) -> set[str]:
    if subject in _ABOUT_A_USER:
        return {state["id"]}
    if subject in _ABOUT_A_VOLUME and state.get("group"):
        return set()  # its maker may have left the group; `SHARERS` names the members
    if state.get("owner"):
        return {state["owner"]["id"]}
    return {state["user_id"]} if state.get("user_id") else set(state.get("user_ids", ()))
