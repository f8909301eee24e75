"""What the gateway pushes to open pages: which kinds of thing to fetch again, and never the things."""

from enum import StrEnum

from pydantic import BaseModel


class Change(StrEnum):
    EVERYTHING = "everything"
    ME = "me"
    VOLUMES = "volumes"
    INSTANCES = "instances"
    JOBS = "jobs"
    QUOTA_REQUESTS = "quota-requests"
    STORAGE = "storage"
    QUOTA = "quota"
    CLUSTER = "cluster"
    MAINTENANCE = "maintenance"
    OFFER = "offer"
    NOTICE = "notice"
    USAGE = "usage"
    GPU_CATALOG = "gpu-catalog"
    GPU_IMPORTS = "gpu-imports"
    SECRETS = "secrets"
    GROUPS = "groups"
    NOTIFICATIONS = "notifications"
    USERS = "users"
    AUDIT = "audit"


class Changes(BaseModel):
    """One frame of the WebSocket at /api/v1/changes. An empty one is a heartbeat."""

    changed: list[Change]
