"""What each pod status means, as tables of situations."""

import pytest

from ocean_workloads.runtimes.kubernetes import manifests
from ocean_workloads.runtimes.kubernetes.names import Names
from ocean_workloads.runtimes.kubernetes.observations import Circumstances, Doubt, Patience, judge
from ocean_workloads.runtimes.kubernetes.pod_status import Note, Pod
from ocean_workloads.runtimes.port import Attempt, Cause, Ended, Launch, Running, Starting, Unplaceable

PATIENCE = Patience()
RUNNING = {"running": {}}
DELETED = {"deletionTimestamp": "2030-01-01T00:00:40Z", "deletionGracePeriodSeconds": 30}
FULL = 'Container workload exceeded its local ephemeral storage limit "50Gi".'
BEFORE_DELETION = "2030-01-01T00:00:05Z"


def waiting(reason, message=""):
    return {"waiting": {"reason": reason, "message": message}}


def exited(code, reason="Error", message="", at="2030-01-01T00:00:20Z"):
    return {"terminated": {"exitCode": code, "reason": reason, "message": message, "finishedAt": at}}


def disrupted(reason):
    return [{"type": "DisruptionTarget", "status": "True", "reason": reason}]


def judged(main=None, kit=RUNNING, node="node1", metadata=None, known=None, **status):
    launch = Launch(Attempt("job-1", 1), "node1", "lab/denied", 500, 1 << 30, 0, None, [], {}, ["true"])
    raw = manifests.pod(Names("test", "ocean"), launch, kit_image="ocean/kit", kit_token="", dataset_claim=None)
    raw["metadata"] |= {"uid": "1", "resourceVersion": "1", **(metadata or {})}
    raw["spec"]["nodeName"] = node
    raw["status"] = {
        "containerStatuses": [{"name": "workload", "state": main}, {"name": "kit", "state": kit}],
        **status,
    }
    return judge(Pod.parse(raw), Circumstances(**known or {}), PATIENCE)


ENDINGS = {
    "success": ({"main": exited(0, "Completed")}, Cause.EXITED, 0),
    "137 alone is not memory": ({"main": exited(137)}, Cause.EXITED, 137),
    "memory": ({"main": exited(137, "OOMKilled")}, Cause.OUT_OF_MEMORY, 137),
    "a child ran out and the command coped": ({"main": exited(0, "OOMKilled")}, Cause.EXITED, 0),
    "evicted by the kubelet": ({"main": exited(137), "phase": "Failed", "reason": "Evicted"}, Cause.EVICTED, 137),
    "its node is short of disk": (
        {"main": exited(137), "reason": "Evicted", "message": "The node was low on resource: ephemeral-storage."},
        Cause.EVICTED,
        137,
    ),
    "beyond its own room on the disk": (
        {"main": exited(137), "reason": "Evicted", "message": FULL},
        Cause.OUT_OF_DISK,
        137,
    ),
    "the same, told only by an event so far": (
        {"main": exited(137), "known": {"eviction": Note("Evicted", FULL)}},
        Cause.OUT_OF_DISK,
        137,
    ),
    "drained": (
        {"main": exited(143), "metadata": DELETED, "conditions": disrupted("EvictionByEvictionAPI")},
        Cause.EVICTED,
        143,
    ),
    "deleted": ({"main": exited(143), "metadata": DELETED}, Cause.REMOVED, 143),
    "deleted, and it exits politely": ({"main": exited(0), "metadata": DELETED}, Cause.REMOVED, 0),
    "deleted after its end": ({"main": exited(0, at=BEFORE_DELETION), "metadata": DELETED}, Cause.EXITED, 0),
    "deleted by force": ({"main": RUNNING, "known": {"gone": True}}, Cause.REMOVED, None),
    "deleted by Ocean to stop it": (
        {"main": exited(143), "metadata": DELETED | {"annotations": {"ocean.dev/stop-by": "1"}}},
        Cause.EXITED,
        143,
    ),
    "its node is lost": ({"main": RUNNING, "known": {"node_lost": True}}, Cause.NODE_LOST, None),
    "its node is lost after its end": ({"main": exited(0), "known": {"node_lost": True}}, Cause.EXITED, 0),
    "collected from a dead node": (
        {"main": RUNNING, "phase": "Failed", "conditions": disrupted("DeletionByPodGC")},
        Cause.NODE_LOST,
        None,
    ),
    "its node rebooted": ({"main": exited(255, "Unknown")}, Cause.NODE_LOST, None),
    "refused after a reboot, so it must not run twice": (
        {"phase": "Failed", "reason": "UnexpectedAdmissionError", "known": {"ran": True}},
        Cause.NODE_LOST,
        None,
    ),
    "its container cannot start": ({"main": exited(128, "StartError", "bad mount")}, Cause.CANNOT_START, None),
}


@pytest.mark.parametrize(("situation", "cause", "code"), ENDINGS.values(), ids=ENDINGS)
def test_an_ending_names_its_cause(situation, cause, code):
    ended = judged(**situation)
    assert isinstance(ended, Ended)
    assert (ended.cause, ended.exit_code) == (cause, code)


@pytest.mark.parametrize(
    ("main", "known", "unconfirmed"),
    [
        (RUNNING, {}, True),
        (waiting("ContainerCreating"), {}, True),
        (RUNNING, {"node_deleted": True}, False),
        (RUNNING, {"gone": True}, False),
        (exited(1), {}, False),
    ],
)
def test_an_ending_on_a_lost_node_is_unconfirmed_while_the_pod_may_run(main, known, unconfirmed):
    assert judged(main, known={"node_lost": True} | known).unconfirmed is unconfirmed


def test_a_job_that_is_being_deleted_runs_until_its_processes_are_gone():
    assert judged(RUNNING, metadata=DELETED, conditions=disrupted("EvictionByEvictionAPI")) == Running()


@pytest.mark.parametrize(
    ("reason", "message"),
    [
        ("UnexpectedAdmissionError", "Allocate failed"),
        ("OutOfcpu", ""),
        ("OutOfnvidia.com/gpu", ""),
        ("Evicted", "Pod was rejected: The node had condition: [DiskPressure]."),
    ],
)
def test_a_pod_that_the_kubelet_turns_away_is_unplaceable(reason, message):
    assert isinstance(judged(kit=None, phase="Failed", reason=reason, message=message), Unplaceable)


@pytest.mark.parametrize(
    ("message", "seconds"),
    [
        ("0/2 nodes are available: 1 Insufficient nvidia.com/gpu. preemption: none", PATIENCE.unschedulable),
        ("0/2 nodes are available: pod has unbound immediate PersistentVolumeClaims.", PATIENCE.unbound_volume),
    ],
)
def test_a_pod_that_the_scheduler_refuses_is_unplaceable_only_if_that_lasts(message, seconds):
    doubt = judged(kit=None, node=None, conditions=[{"type": "PodScheduled", "status": "False", "message": message}])
    assert doubt.seconds == seconds
    assert isinstance(doubt.verdict, Unplaceable)
    assert "preemption" not in doubt.verdict.reason


BACK_OFF = waiting("ImagePullBackOff", 'Back-off pulling image "lab/denied"')
PULLS = {
    "no such tag": (waiting("ErrImagePull", "docker.io/lab/denied:latest: not found"), None, 0),
    "no such repository": (waiting("ErrImagePull", "pull access denied, repository does not exist"), None, 0),
    "private": (waiting("ErrImagePull", "failed to fetch anonymous token: 403 Forbidden"), None, 0),
    "no such registry": (waiting("ErrImagePull", "dial tcp: lookup ghrc.example: no such host"), None, 0),
    "malformed": (waiting("InvalidImageName"), None, 0),
    "only the event says why": (BACK_OFF, Note("Failed", "Failed to pull image: manifest unknown"), 0),
    "rate limit": (waiting("ErrImagePull", "429 Too Many Requests: toomanyrequests"), None, PATIENCE.registry),
    "outage": (
        waiting("ErrImagePull", 'pulling "lab/denied:latest": 503 Service Unavailable'),
        None,
        PATIENCE.registry,
    ),
    "nothing says why": (BACK_OFF, None, PATIENCE.registry),
    "a retry is under way": (BACK_OFF, Note("Pulling"), PATIENCE.retried_pull),
}


@pytest.mark.parametrize(("state", "event", "seconds"), PULLS.values(), ids=PULLS)
def test_a_misspelt_image_fails_at_once_and_a_troubled_registry_gets_time(state, event, seconds):
    doubt = judged(state, known={"last_event": event})
    assert (doubt.seconds, doubt.verdict.cause) == (seconds, Cause.CANNOT_START if seconds else Cause.NO_SUCH_IMAGE)


def test_a_slow_pull_is_never_given_up():
    seen = judged(waiting("ContainerCreating"), known={"last_event": Note("Pulling", 'Pulling image "lab/denied"')})
    assert isinstance(seen, Starting)
    assert "Downloading the image lab/denied" in seen.reason


def test_a_volume_that_will_not_mount_does_not_hold_gpus_for_ever():
    doubt = judged(waiting("ContainerCreating"), known={"last_event": Note("FailedMount", "server not responding")})
    assert doubt.seconds == PATIENCE.node_setup
    assert "server not responding" in doubt.verdict.detail


@pytest.mark.parametrize("main", [waiting("ContainerCreating"), exited(128, "StartError", "no /.ocean/ocean-kit")])
def test_a_missing_kit_is_not_blamed_on_the_users_image(main):
    seen = judged(main, kit=waiting("ErrImagePull", "ocean/kit: not found"))
    ended = seen.verdict if isinstance(seen, Doubt) else seen
    assert ended.cause == Cause.CANNOT_START
    assert "An admin should" in ended.detail


def test_only_a_pod_that_no_stop_has_marked_exited_unprompted():
    assert judged(exited(0)).unprompted
    assert not judged(exited(0), metadata={"annotations": {"ocean.dev/stop-by": "1"}}).unprompted
    assert not judged(exited(0), metadata=DELETED).unprompted


NOT_MADE = "failed to create containerd task: failed to create shim task: context canceled: unknown"
NOT_STARTED = 'failed to start containerd task "f59c": context canceled: unknown'
NO_KIT = 'runc create failed: exec: "/.ocean/ocean-kit": stat /.ocean/ocean-kit: no such file or directory: unknown'
NO_SHIM = "failed to create containerd task: failed to start shim: start failed: : signal: killed: unknown"
NAME_TAKEN = 'failed to reserve container name "kit_job-1_0": name "kit_job-1_0" is reserved for "f59c"'


def failed_start(message):
    return exited(128, "StartError", message)


@pytest.mark.parametrize(
    ("kit", "main"),
    [
        (failed_start(NOT_MADE), NO_KIT),
        (failed_start(NOT_STARTED), NO_KIT),
        (waiting("CreateContainerError", NAME_TAKEN), NO_KIT),
        (failed_start(NO_SHIM), NO_KIT),
        (failed_start("words that no runtime has used so far"), NO_KIT),
        (RUNNING, NO_KIT),
        (RUNNING, NO_SHIM),
        (RUNNING, "failed to create containerd task: failed to create shim task: ttrpc: closed"),
        (RUNNING, NOT_MADE),
        (RUNNING, NOT_STARTED),
    ],
)
def test_a_start_that_the_kubelets_end_cut_short_is_tried_again(kit, main):
    assert isinstance(judged(failed_start(main), kit), Unplaceable)


def test_a_container_that_the_oci_runtime_objects_to_is_not_tried_again():
    said = "failed to create containerd task: failed to create shim task: OCI runtime create failed: not a directory"
    assert judged(failed_start(said)).cause == Cause.CANNOT_START


def test_a_kit_that_is_broken_is_not_tried_again():
    assert "An admin should" in judged(failed_start(NO_KIT), exited(1, message="exec format error")).detail


@pytest.mark.parametrize(
    ("left", "cause", "code"),
    [
        ("ocean-totals", Cause.EVICTED, None),
        ("ocean-totals cpu_us=900", Cause.EVICTED, None),
        ("ocean-totals cpu_us=900 exit=0", Cause.EXITED, 0),
        ("ocean-totals cpu_us=900 exit=3", Cause.EXITED, 3),
    ],
)
def test_a_command_that_began_in_a_failed_start_is_not_taken_for_one_that_never_ran(left, cause, code):
    ended = judged(failed_start(f"{NOT_STARTED}: {left}"))
    assert (ended.cause, ended.exit_code) == (cause, code)


def test_the_exit_code_of_a_container_that_started_is_the_runtimes():
    assert judged(exited(1, message="ocean-totals cpu_us=900 exit=0")).exit_code == 1
