"""What each event changes, and who may hear of that. Only the service that answers for a thing tells of it."""

from enum import Enum, auto
from typing import Any

from ocean_shared.contracts import audit, auth, offer, quota, volumes, workloads
from ocean_shared.contracts.changes import Change
from ocean_shared.contracts.messages import Caller, Topic


class Audience(Enum):
    OWNER = auto()
    OWNER_AND_ADMINS = auto()
    ADMINS = auto()
    APPROVED = auto()
    ALL = auto()

    def includes(self, viewer: Caller, owner_id: str | None) -> bool:
        admin = viewer.admin and viewer.approved
        match self:
            case Audience.OWNER:
                return viewer.id == owner_id
            case Audience.OWNER_AND_ADMINS:
                return viewer.id == owner_id or admin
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
    **_on(workloads.INSTANCE, {Change.INSTANCES: _OWNED}),
    **_on(workloads.JOB, {Change.JOBS: _OWNED}),
    **_on(offer.STORAGE, {Change.STORAGE: _OWNED}),
    **_on(offer.INSTANCE_TYPE, {Change.OFFER: Audience.APPROVED}),
    **_on(offer.IMAGE, {Change.OFFER: Audience.APPROVED}),
    **_on(offer.LIMITS, {Change.OFFER: Audience.APPROVED, Change.STORAGE: Audience.APPROVED}),
    **_on(quota.REQUEST, {Change.QUOTA_REQUESTS: _OWNED}, "submitted", "rejected"),
    **_on(quota.REQUEST, {Change.QUOTA_REQUESTS: _OWNED, Change.QUOTA: Audience.OWNER}, "approved"),
    **_on(quota.ADMISSION, _HELD, "granted"),
    **_on(quota.HOLD, _HELD),
    **_on(quota.CLUSTER, {Change.CLUSTER: Audience.APPROVED}),
}
"""By an event's subject."""
_ABOUT_A_USER = {auth.USER.subject(verb) for verb in auth.USER.verbs}


def owner_of(subject: str, state: dict[str, Any]) -> str | None:
    if subject in _ABOUT_A_USER:
        return str(state["id"])
    return str(state["owner"]["id"]) if state.get("owner") else state.get("user_id")
