"""What the web app's pages ask for, and on which of the pushed words they ask again."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta


@dataclass(frozen=True)
class Query:
    words: str
    """With spaces between. `forecasts` stands for `cluster` while the answer has a queued workload."""
    paths: tuple[str, ...]
    rest: float = 0.2
    """Seconds between one asking and the next."""


def _on(words, *paths, **options):
    return Query(words, paths, **options)


_TODAY = datetime.now(UTC).date()
_ACCOUNT = f"/accounting?start={_TODAY - timedelta(29)}&end={_TODAY}&by=model"
_QUOTA = _on("quota quota-requests", "/me/quota")
_STORAGE = _on("storage volumes offer", "/me/storage")
_CLUSTER = _on("cluster", "/cluster")

FRAME = [
    _on("me", "/browser-sessions/current"),
    _on("notice", "/notice"),
    _on("notifications", "/notifications?limit=1"),
]
ADMINS_FRAME = [
    *FRAME,
    _on("users quota-requests", "/users?status=pending&limit=500", "/quota-requests?status=pending&limit=500"),
    _on("usage cluster", "/gpu-health", rest=2),
    _CLUSTER,
]
HOME = [
    _on("instances jobs forecasts", "/me/work"),
    _on("usage jobs instances", "/top?all=false&limit=500", rest=2),
    _on("maintenance", "/maintenance-windows"),
    *(_QUOTA, _STORAGE, _CLUSTER),
]
PAGES = {
    "/": HOME,
    "/jobs": [_on("jobs forecasts", "/jobs?limit=25&in_sweep=false&all=false")],
    "/jobs?status=cancelled": [_on("jobs forecasts", "/jobs?limit=25&in_sweep=false&status=cancelled&all=false")],
    "/jobs/sweeps": [_on("jobs", "/sweeps?limit=25")],
    "/instances": [_on("instances forecasts", "/instances?limit=25")],
    "/volumes": [
        _on("volumes", "/volumes?limit=25"),
        _on(
            "instances jobs",
            "/instances?limit=500",
            "/jobs?limit=200&active=true&in_sweep=false",
            "/sweeps?active=true",
        ),
        _STORAGE,
    ],
    "/queue": [
        _on("cluster jobs instances", "/queue?limit=25"),
        _on("jobs", *(f"/jobs?gate={gate}&limit=100" for gate in ("held", "fence", "dependency"))),
        _on("cluster", "/scheduling"),
    ],
    "/notifications": [_on("notifications", "/notifications?limit=25", "/me/notification-preferences")],
    "/usage": [
        _QUOTA,
        _on("quota", _ACCOUNT, rest=3),
        _on("groups", "/groups?all=false"),
        _on("usage", "/efficiency?days=30", rest=10),
    ],
}
ADMINS_PAGES = {
    "/admin/workloads/jobs": [_on("jobs", "/jobs?limit=25&all=true")],
    "/admin/workloads/jobs?status=active": [_on("jobs", "/jobs?limit=25&all=true&active=true")],
    "/admin/workloads/jobs?status=cancelled": [_on("jobs", "/jobs?limit=25&all=true&status=cancelled")],
    "/admin/workloads": [_on("instances", "/instances?limit=25&all=true")],
    "/admin/workloads/volumes": [_on("volumes", "/volumes?limit=25&all=true")],
    "/admin/users": [_on("users", "/users?limit=25")],
    "/admin/audit": [_on("audit", "/audit?limit=25")],
}
