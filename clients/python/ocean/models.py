"""The types of Ocean's answers."""

from ocean_shared.contracts.auth import IssuedToken, PasswordReset, Role, SshKey, Token, User, UserStatus
from ocean_shared.contracts.bus import BusCredentials, ParkedEvent
from ocean_shared.contracts.offer import Image, InstanceType, Limits, Storage
from ocean_shared.contracts.quota import Cluster, Quota, QuotaRequest, RequestStatus
from ocean_shared.contracts.volumes import Volume, VolumeStatus
from ocean_shared.contracts.workloads import Instance, Job, Ssh, Status, Sweep, Workload

__all__ = [
    "BusCredentials",
    "Cluster",
    "Image",
    "Instance",
    "InstanceType",
    "IssuedToken",
    "Job",
    "Limits",
    "ParkedEvent",
    "PasswordReset",
    "Quota",
    "QuotaRequest",
    "RequestStatus",
    "Role",
    "Ssh",
    "SshKey",
    "Status",
    "Storage",
    "Sweep",
    "Token",
    "User",
    "UserStatus",
    "Volume",
    "VolumeStatus",
    "Workload",
]
