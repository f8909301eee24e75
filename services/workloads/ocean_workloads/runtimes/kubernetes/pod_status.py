"""The little that Ocean keeps of its own pods and of their events."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from ocean_workloads.runtimes.port import Attempt

from .api import Json
from .names import ATTEMPT, KIT_CONTAINER, MAIN_CONTAINER, RANKS, RELEASED, SSH_HOST, STOP_BY
from .resources import Resources, requested
from .totals import began, exit_code_in


@dataclass(frozen=True, slots=True)
class Note:
    """A reason in Kubernetes' words, and its message."""

    reason: str = ""
    message: str = ""


@dataclass(frozen=True, slots=True)
class Container:
    image: str
    state: Literal["waiting", "running", "terminated"]
    note: Note
    exit_code: int | None
    finished_at: float | None
    digest: str | None = None

    @property
    def ran(self) -> bool:
        never_began = ("StartError", "ContainerCannotRun", "ContainerStatusUnknown")
        return self.state != "waiting" and (self.note.reason not in never_began or self.disowned)

    @property
    def disowned(self) -> bool:
        """Its command began, but the runtime took the start for failed, and killed whatever still ran."""
        return self.note.reason == "StartError" and began(self.note.message)


@dataclass(frozen=True, slots=True)
class Pod:
    attempt: Attempt
    uid: str
    version: str
    is_instance: bool
    claims: tuple[str, ...]
    requests: Resources
    pinned_to: str
    node: str | None
    """Set once the scheduler has bound it."""
    address: str | None
    ranks: int
    held: bool
    """Its command waits for the other ranks."""
    finished: bool
    note: Note
    unschedulable: str | None
    disruption: Note | None
    deleted_at: float | None
    stop_by: float | None
    ssh_host: str | None
    main: Container
    kit: Container

    @classmethod
    def parse(cls, raw: Json) -> "Pod":
        metadata, spec, status = raw["metadata"], raw["spec"], raw.get("status", {})
        annotations = metadata.get("annotations", {})
        conditions = {(each["type"], each["status"]): _note(each) for each in status.get("conditions", ())}
        unschedulable = conditions.get(("PodScheduled", "False"))
        deleted_by = _time(metadata.get("deletionTimestamp"))
        terms = spec["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"]
        return cls(
            attempt=Attempt.parse(metadata["labels"][ATTEMPT]),
            uid=metadata["uid"],
            version=metadata["resourceVersion"],
            is_instance=any(volume["name"] == "access" for volume in spec["volumes"]),
            claims=tuple(
                claim["claimName"] for each in spec["volumes"] if (claim := each.get("persistentVolumeClaim"))
            ),
            requests=requested(spec),
            pinned_to=terms[0]["matchFields"][0]["values"][0],
            node=spec.get("nodeName"),
            address=status.get("podIP"),
            ranks=int(annotations.get(RANKS, 1)),
            held=RANKS in annotations and RELEASED not in annotations,
            finished=status.get("phase") in ("Succeeded", "Failed"),
            note=_note(status),
            unschedulable=unschedulable.message if unschedulable else None,
            disruption=conditions.get(("DisruptionTarget", "True")),
            deleted_at=deleted_by and deleted_by - metadata.get("deletionGracePeriodSeconds", 0),
            stop_by=float(annotations[STOP_BY]) if STOP_BY in annotations else None,
            ssh_host=annotations.get(SSH_HOST),
            main=_container(raw, MAIN_CONTAINER),
            kit=_container(raw, KIT_CONTAINER),
        )

    @property
    def kit_serves(self) -> bool:
        return self.kit.state == "running" and bool(self.address) and not self.finished


@dataclass(frozen=True, slots=True)
class Event:
    pod_uid: str
    note: Note
    order: tuple[str, int]

    @classmethod
    def parse(cls, raw: Json) -> "Event":
        # Timestamps have whole seconds, and the version orders events within one.
        order = raw.get("lastTimestamp") or "", int(raw["metadata"]["resourceVersion"])
        return cls(raw["involvedObject"].get("uid", ""), _note(raw), order)


def _container(pod: Json, name: str) -> Container:
    image = next(each["image"] for each in pod["spec"]["containers"] if each["name"] == name)
    statuses = pod.get("status", {}).get("containerStatuses", ())
    status: Json = next((each for each in statuses if each["name"] == name), {})
    state, detail = next(iter((status.get("state") or {"waiting": {}}).items()))
    # An image that was loaded onto the node, and never pulled, has no digest by which it could be.
    digest = status.get("imageID", "").partition("@")[2] or None
    found = Container(image, state, _note(detail), detail.get("exitCode"), _time(detail.get("finishedAt")), digest)
    return replace(found, exit_code=exit_code_in(found.note.message)) if found.disowned else found


def _note(raw: Json) -> Note:
    return Note(raw.get("reason", ""), raw.get("message", "").strip())


def _time(text: str | None) -> float | None:
    return datetime.fromisoformat(text).timestamp() if text else None
