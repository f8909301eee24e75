"""The types of Ocean's answers."""

from ocean_shared.contracts.audit import AuditAction, AuditEntry
from ocean_shared.contracts.auth import IssuedToken, Notice, PasswordReset, Role, SshKey, Token, User, UserStatus
from ocean_shared.contracts.bus import BusCredentials, ParkedEvent
from ocean_shared.contracts.offer import (
    Availability,
    Image,
    InstanceType,
    Limits,
    Outlook,
    Start,
    Storage,
    TypeAvailability,
)
from ocean_shared.contracts.quota import Cluster, Quota, QuotaRequest, RequestStatus, Terms
from ocean_shared.contracts.volumes import Volume, VolumeStatus
from ocean_shared.contracts.workloads import Instance, Job, Ssh, Status, Sweep, Workload

__all__ = [
    "AuditAction",
    "AuditEntry",
    "Availability",
    "BusCredentials",
    "Cluster",
    "Image",
    "Instance",
    "InstanceType",
    "IssuedToken",
    "Job",
    "Limits",
    "Notice",
    "Outlook",
    "ParkedEvent",
    "PasswordReset",
    "Quota",
    "QuotaRequest",
    "RequestStatus",
    "Role",
    "Ssh",
    "SshKey",
    "Start",
    "Status",
    "Storage",
    "Sweep",
    "Terms",
    "Token",
    "TypeAvailability",
    "User",
    "UserStatus",
    "Volume",
    "VolumeStatus",
    "Workload",
]
