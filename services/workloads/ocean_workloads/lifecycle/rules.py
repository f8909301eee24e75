"""Which moves a workload may make, and how its end is told."""

import signal

from ocean_shared.contracts.workloads import Demand, Ending, Kind, Status
from ocean_shared.quantities import format_size
from ocean_workloads.runtimes.port import Cause, Ended

_ENDS = {Status.SUCCEEDED, Status.FAILED, Status.CANCELLED, Status.STOPPED}
_ATTEMPT = {
    Status.QUEUED: {Status.QUEUED, Status.STARTING, Status.CANCELLED, Status.STOPPED, Status.FAILED},
    Status.STARTING: {Status.QUEUED, Status.RUNNING, *_ENDS},
    Status.RUNNING: {Status.QUEUED, *_ENDS},
    Status.FAILED: {Status.QUEUED},
}
MOVES = {
    Kind.JOB: {**_ATTEMPT, Status.CANCELLED: {Status.QUEUED}},
    Kind.INSTANCE: {**_ATTEMPT, Status.STOPPED: {Status.QUEUED}},
}
STOPPED_AS = {Kind.JOB: Status.CANCELLED, Kind.INSTANCE: Status.STOPPED}
GRACE_SECONDS = {Kind.JOB: 10, Kind.INSTANCE: 3}
TIME_LIMIT_GRACE_SECONDS = 30
MACHINE_RETRIES = 3
MAX_UNPLACED = 20
MACHINE_CAUSES = frozenset({Cause.EVICTED, Cause.NODE_LOST})


def ending_of(ended: Ended) -> Ending:
    if ended.cause in MACHINE_CAUSES:
        return Ending.MACHINE
    return Ending.STOPPED if ended.cause is Cause.REMOVED else Ending.OWN


def after_eviction(kind: Kind, ending: Ending) -> Status:
    if kind is Kind.INSTANCE:
        return Status.QUEUED if ending is Ending.MAINTENANCE else Status.STOPPED
    return Status.FAILED if ending is Ending.TIME_LIMIT else Status.QUEUED


def succeeded(ended: Ended) -> bool:
    return ended.cause is Cause.EXITED and ended.exit_code == 0


def outcome(kind: Kind, ended: Ended, demand: Demand, image: str, node: str | None) -> tuple[Status, str, str]:
    """For a workload that nobody told to end: its status, what happened, and the way out."""
    if kind is Kind.JOB and succeeded(ended):
        return Status.SUCCEEDED, "It ended with exit code 0.", ""
    again = "Run it again." if kind is Kind.JOB else "Start it again: `ocean instance start`."
    what, way_out = {
        Cause.EXITED: _exit(ended.exit_code) if kind is Kind.JOB else ("Its SSH server ended.", again),
        Cause.OUT_OF_MEMORY: (
            f"It ran out of memory: its instance type has {format_size(demand.memory)}.",
            "Choose a type with more, or use less.",
        ),
        Cause.OUT_OF_DISK: ("It wrote more than it may outside its Volumes.", "Write large files to a Volume."),
        Cause.NO_SUCH_IMAGE: (
            f'There is no such image as "{image}", or it is private.',
            "Check its name and tag, or give Ocean your login: `ocean registry login`.",
        ),
        Cause.CANNOT_START: ("It could not start.", ""),
        Cause.BAD_INPUT: ("It could not start.", ""),
        Cause.EVICTED: (f"It was evicted from node {node}.", again),
        Cause.NODE_LOST: (f"Its node, {node}, was lost.", again),
        Cause.REMOVED: ("It was removed from outside Ocean.", again),
    }[ended.cause]
    detail = ended.detail.strip()[:500]
    detail += "." if detail and detail[-1] not in ".!?" else ""
    return Status.FAILED, f"{what} {detail}".strip(), way_out


def _exit(code: int | None) -> tuple[str, str]:
    if code == 127:
        return "It ended with exit code 127: a command was not found.", "Check its spelling, and the image."
    if code == 126:
        return "It ended with exit code 126: a command could not be run.", "Check that the file is executable."
    if code and code - 128 in set(signal.Signals):
        return f"It ended with exit code {code}, which stands for {signal.Signals(code - 128).name}.", "See its output."
    return f"It ended with exit code {code}.", "See its output."
