"""What a pod's status means for its attempt. Pure: whoever calls keeps the clocks."""

import re
from dataclasses import dataclass, replace

from ocean_workloads.runtimes.port import Cause, Ended, Observation, Running, Starting, Unplaceable

from .pod_status import Container, Note, Pod
from .totals import totals_in

PLACING = Starting("Waiting for Kubernetes to place it on its node.")
AT_THE_BARRIER = Starting("Waiting until it is ready on all its nodes.")

_PULL_FAILURES = ("ErrImagePull", "ImagePullBackOff", "RegistryUnavailable", "ImageInspectError")
_NEVER_PULLABLE = ("InvalidImageName", "ErrImageNeverPull", "SignatureValidationFailed")
# Registries answer "unauthorized" for a repository that does not exist, so as not to reveal private ones.
_NO_SUCH_IMAGE = re.compile(
    r": not found|404 not found|manifest unknown|name unknown|does not exist|access denied|denied: |unauthorized: "
    r"|401 unauthorized|403 forbidden|no basic auth credentials|no match for platform|no such host",
    re.IGNORECASE,
)
_CREATE_FAILURES = ("CreateContainerConfigError", "CreateContainerError", "RunContainerError", "PostStartHookError")
_NODE_TROUBLES = {
    "FailedMount": "mount its Volumes",
    "FailedAttachVolume": "attach its Volumes",
    "FailedCreatePodSandBox": "set up its network",
}
# The kubelet's words for a pod beyond its own limits, as opposed to a node that is short of disk.
_OWN_DISK = re.compile(
    r"exceeded its local ephemeral storage limit|storage usage exceeds the total limit|of EmptyDir volume"
)
# A start that was interrupted, or any that containerd gave up with no objection of the OCI runtime's to the container.
_BROKEN_OFF = re.compile(
    r"context canceled|signal: killed|failed to reserve container name|^failed to \w+ containerd task(?!.*OCI runtime)"
)
_NOT_ADMITTED = re.compile(r"OutOf.+|UnexpectedAdmissionError|NodeAffinity|TopologyAffinityError|NodeShutdown")


@dataclass(frozen=True)
class Patience:
    """How many seconds each trouble may last before it is final."""

    unready_node: float = 20
    unschedulable: float = 15
    unbound_volume: float = 300
    registry: float = 300
    retried_pull: float = 3600
    node_setup: float = 300
    container_setup: float = 30
    quiet_ssh: float = 10
    """Until silence counts as a trouble: kube-proxy takes a second or two to route a port to a new pod."""
    ssh: float = 120
    barrier: float = 120
    """For Ocean to let a rank go, not for the other ranks to come up."""
    disobedient_kit: float = 5
    """After the grace of a stop, until the pod is deleted."""
    ended_pod: float = 5
    """Until a pod that stays for its output is reported as taking room on its node."""


@dataclass(frozen=True)
class Doubt:
    """A pod that Kubernetes keeps trying: `meanwhile` until this trouble has lasted `seconds`, and then `verdict`."""

    trouble: str
    meanwhile: Starting
    seconds: float
    verdict: Ended | Unplaceable


@dataclass(frozen=True)
class Circumstances:
    """What is known beside the pod's status."""

    ran: bool = False
    gone: bool = False
    node_lost: bool = False
    node_deleted: bool = False
    last_event: Note | None = None
    eviction: Note | None = None
    """The kubelet's event, which comes before the pod's status says so."""
    barrier_trouble: str | None = None
    silent_ssh: str | None = None
    """The host and port at which its SSH server keeps failing to answer."""


def judge(pod: Pod, known: Circumstances, patience: Patience) -> Observation | Doubt:
    if _has_ended(pod, known):
        ending = _ending(pod, known)
        if isinstance(ending, Ended):
            return replace(ending, totals=totals_in(pod.main.note.message), image_digest=pod.main.digest)
        return ending
    if known.node_lost:
        return lost(pod, known)
    if pod.held and known.barrier_trouble:
        given_up = Ended(
            Cause.CANNOT_START, detail=f"Ocean could not start its ranks together. {known.barrier_trouble}"
        )
        return Doubt("barrier", AT_THE_BARRIER, patience.barrier, given_up)
    if pod.main.state == "running":
        return _running(pod, known, patience)
    if pod.deleted_at is not None:
        return Starting("Being stopped before it started.")
    if pod.node is None:
        return _unbound(pod, patience)
    return _preparing(pod, known.last_event or Note(), patience)


def lost(pod: Pod, known: Circumstances) -> Ended:
    """Whoever deletes the node, or the pod by force, vouches that nothing of it runs."""
    confirmed = _has_ended(pod, known) or known.node_deleted
    return Ended(Cause.NODE_LOST, detail=f"The node {pod.node} stopped answering.", unconfirmed=not confirmed)


def _has_ended(pod: Pod, known: Circumstances) -> bool:
    return pod.main.state == "terminated" or pod.finished or known.gone


def _ending(pod: Pod, known: Circumstances) -> Ended | Unplaceable:
    main, ran = pod.main, known.ran or pod.main.ran
    code = main.exit_code if main.ran else None
    exited = Ended(Cause.EXITED, code, unprompted=pod.stop_by is None)  # a stop marks the pod before it signals
    if main.note.reason == "OOMKilled" and code != 0:  # with 0, only a child was killed and the command coped
        return Ended(Cause.OUT_OF_MEMORY, code)
    if not ran and pod.deleted_at is None and (_NOT_ADMITTED.fullmatch(pod.note.reason) or _turned_away(pod.note)):
        return Unplaceable(f"The node {pod.node} turned it away: {pod.note.message or pod.note.reason}")
    if main.disowned and code is None and pod.deleted_at is None:
        return Ended(Cause.EVICTED, detail=f"The kubelet on {pod.node} stopped just as it began.")
    if main.ran and main.finished_at and pod.deleted_at and main.finished_at < pod.deleted_at and not pod.note.reason:
        return exited
    for note in (pod.note, known.eviction):
        if note and note.reason == "Evicted" and _OWN_DISK.search(note.message):
            return Ended(Cause.OUT_OF_DISK, code, note.message)
    if disturbed := _disturbance(pod, code):
        return disturbed
    if pod.deleted_at is not None or known.gone:
        if pod.stop_by is not None:
            return exited
        return Ended(Cause.REMOVED, code, "Its pod was deleted from outside Ocean.")
    if main.note.reason == "Unknown" or (ran and not main.ran):
        return Ended(Cause.NODE_LOST, detail=f"The node {pod.node} lost it, most likely by restarting.")
    return exited if main.ran else _never_began(pod)


def _never_began(pod: Pod) -> Ended | Unplaceable:
    said = pod.main.note.message
    # The kubelet goes on to the workload's container when the kit's fails, and it then finds no kit to run.
    found_no_kit = "/.ocean/ocean-kit" in said
    # It ends a container whose hook fails, so beside one that runs the hook was never finished.
    not_installed = found_no_kit and "no such file" in said and pod.kit.state == "running"
    kit_broken_off = pod.kit.note.reason == "StartError" or _BROKEN_OFF.search(pod.kit.note.message)
    if not_installed or kit_broken_off or _BROKEN_OFF.search(said):
        return Unplaceable(
            f"The node {pod.node} broke off its start, as when its kubelet ends. "
            f"Kubernetes says: {(pod.kit.note.message or said)[:300]}"
        )
    if pod.kit.state == "waiting" or (pod.kit.state == "terminated" and found_no_kit):
        return _no_kit(pod.kit)
    return Ended(Cause.CANNOT_START, detail=said or pod.note.message or "Its container did not start.")


def _turned_away(note: Note) -> bool:
    """A node under pressure refuses new pods with the reason that it also gives when it evicts one."""
    return note.reason == "Evicted" and note.message.startswith("Pod was rejected")


def _disturbance(pod: Pod, code: int | None) -> Ended | None:
    note = pod.disruption or pod.note
    if note.reason in ("DeletionByTaintManager", "DeletionByPodGC", "NodeLost"):
        return Ended(Cause.NODE_LOST, detail=f"Kubernetes took it off the node {pod.node}: {note.message}")
    if pod.disruption or note.reason in ("Evicted", "Preempting", "Terminated"):
        return Ended(Cause.EVICTED, code, pod.note.message or note.message)
    return None


def _running(pod: Pod, known: Circumstances, patience: Patience) -> Running | Starting | Doubt:
    if pod.held:
        return AT_THE_BARRIER
    if not pod.is_instance or pod.ssh_host:
        return Running(pod.ssh_host, pod.main.digest)
    if known.silent_ssh is None:
        return Starting("Waiting for its SSH server to answer.")
    silent = (
        f"Its container runs, but Ocean gets no answer from SSH at {known.silent_ssh}. An admin should open "
        "the cluster's NodePorts, or set OCEAN_SSH_HOST to an address at which both Ocean and its users reach them."
    )
    return Doubt("ssh", Starting(silent), patience.ssh, Ended(Cause.CANNOT_START, detail=silent))


def _unbound(pod: Pod, patience: Patience) -> Doubt:
    # The rest is about preemption, which is of no use to the reader.
    why = (pod.unschedulable or "the scheduler did not get to it").split(" preemption:")[0].rstrip(".")
    refusal = Unplaceable(f"Kubernetes cannot place it on {pod.pinned_to}: {why}.")
    if pod.unschedulable is None:  # also while the scheduler waits for a claim that binds on first use
        return Doubt("placing", PLACING, patience.unbound_volume, refusal)
    if "unbound immediate PersistentVolumeClaims" in why:
        return Doubt("volume", Starting("Waiting for storage for its Volumes."), patience.unbound_volume, refusal)
    return Doubt("room", Starting(f"Waiting for room on {pod.pinned_to}."), patience.unschedulable, refusal)


def _preparing(pod: Pod, event: Note, patience: Patience) -> Starting | Doubt:
    main = pod.main
    pulling = Starting(f"Downloading the image {main.image}. A large one takes minutes.")
    if main.note.reason in _PULL_FAILURES + _NEVER_PULLABLE:
        # Before Kubernetes 1.32 the back-off's message leaves out the error, which the event has.
        said = event.message if event.reason == "Failed" and ": " not in main.note.message else main.note.message
        if main.note.reason in _NEVER_PULLABLE or _NO_SUCH_IMAGE.search(said):
            return Doubt("image", Starting(f"Looking for {main.image}."), 0, Ended(Cause.NO_SUCH_IMAGE, detail=said))
        given_up = Ended(Cause.CANNOT_START, detail=f"The image {main.image} could not be downloaded: {said}")
        if event.reason == "Pulling":  # the status keeps the last failure all through a retry that is going well
            return Doubt("registry", pulling, patience.retried_pull, given_up)
        retrying = Starting(f"The registry of {main.image} is not answering. Trying again.")
        return Doubt("registry", retrying, patience.registry, given_up)
    if main.note.reason in _CREATE_FAILURES:
        failing = Starting(f"The node {pod.node} fails to create its container. Trying again.")
        return Doubt("container", failing, patience.container_setup, Ended(Cause.CANNOT_START, None, main.note.message))
    if pod.kit.note.reason in _PULL_FAILURES + _NEVER_PULLABLE:
        return Doubt("kit", Starting(f"Starting on {pod.node}."), 0, _no_kit(pod.kit))
    if task := _NODE_TROUBLES.get(event.reason):
        stuck = f"The node {pod.node} cannot {task}"
        verdict = Ended(Cause.CANNOT_START, detail=f"{stuck}: {event.message}")
        return Doubt("node", Starting(f"{stuck} yet. Trying again."), patience.node_setup, verdict)
    if event.reason == "Pulling" and pod.kit.image not in event.message:
        return pulling
    return Starting(f"Starting on {pod.node}.")


def _no_kit(kit: Container) -> Ended:
    return Ended(
        Cause.CANNOT_START,
        detail=f"Ocean's own image {kit.image} is not available on the node, which is no fault of this workload. "
        "An admin should run `make images push REGISTRY=host:port` and start Ocean with the same `--registry`. "
        f"Kubernetes says: {kit.note.message or kit.note.reason or 'nothing'}",
    )
