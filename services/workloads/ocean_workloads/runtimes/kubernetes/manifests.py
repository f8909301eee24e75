"""The objects that Ocean makes, as pure functions of what it was asked for."""

from collections.abc import Sequence

from ocean_workloads.runtimes.port import COVERED, DATASETS, SCRATCH, Launch

from . import secrets
from .api import Json
from .names import (
    GPU,
    INSTALLATION,
    KIT_CONTAINER,
    MAIN_CONTAINER,
    PEERS,
    RANKS,
    SSH_PORT,
    VOLUME,
    WORKLOAD,
    Names,
    attempt_labels,
    peers,
)

DATASET_CLAIM = "datasets"

_KIT_MILLICPUS = 10
_KIT_MEMORY_BYTES = 16 << 20
SCRATCH_BYTES = 50 << 30
_VISIBLE_DEVICES = "NVIDIA_VISIBLE_DEVICES"
# Without it torchrun's c10d rendezvous gives the other ranks a host name, which only its own pod can resolve.
_OWN_ADDRESS = "PET_LOCAL_ADDR"
_KIT_MOUNT = {"name": "kit", "mountPath": "/.ocean"}
_LOGIN_MOUNTS = [
    {"name": "access", "mountPath": "/.ocean-access", "readOnly": True},
    {"name": "logins", "mountPath": "/.ocean/home"},  # in memory, as the kit saves the environment there, secrets too
]


def pod(
    names: Names,
    launch: Launch,
    *,
    kit_image: str,
    kit_token: str,
    dataset_claim: str | None,
    taints: Sequence[str] = (),
    scratch_bytes: int = SCRATCH_BYTES,
) -> Json:
    # Affinity rather than `nodeName`: only the scheduler binds a WaitForFirstConsumer claim.
    on_its_node = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [launch.node]}]}
    hostname, labels = launch.attempt.workload, attempt_labels(launch.attempt)
    annotations = {"kubectl.kubernetes.io/default-container": MAIN_CONTAINER}
    if launch.ranks > 1:
        hostname += f"-{launch.attempt.rank}"  # NCCL tells machines apart by their host names
        labels[PEERS], annotations[RANKS] = peers(launch.attempt), str(launch.ranks)
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": names.metadata(launch.attempt, labels) | {"annotations": annotations},
        "spec": {
            "hostname": hostname,
            "restartPolicy": "Never",
            "automountServiceAccountToken": False,
            "enableServiceLinks": False,
            "securityContext": {"runAsUser": 0, "runAsGroup": 0},
            "affinity": {
                "nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [on_its_node]}}
            },
            "tolerations": [{"key": key, "operator": "Exists"} for key in sorted({GPU, _gpu(launch), *taints})],
            # The kubelet starts containers in order and waits for the first one's hook, which installs the kit.
            # An init container would do the same a second later.
            "containers": [_kit_container(launch, kit_image, kit_token), _main_container(names, launch, scratch_bytes)],
            "imagePullSecrets": [{"name": names.of(launch.attempt)}] if launch.login else [],
            "volumes": _volumes(names, launch, dataset_claim),
        },
    }


def _gpu(launch: Launch) -> str:
    return launch.gpu_resource or GPU


def _kit_share(launch: Launch) -> tuple[int, int]:
    """Comes out of the workload's requests, so that the pod asks for exactly what Ocean placed."""
    return min(_KIT_MILLICPUS, launch.millicpus // 2), min(_KIT_MEMORY_BYTES, launch.memory_bytes // 2)


def _kit_container(launch: Launch, image: str, token: str) -> Json:
    millicpus, memory_bytes = _kit_share(launch)
    return {
        "name": KIT_CONTAINER,
        "image": image,
        "command": ["/kit/ocean-kit", "serve"],
        "lifecycle": {
            "postStart": {"exec": {"command": ["/kit/ocean-kit", "install-all" if launch.access else "install"]}}
        },
        "env": [{"name": "OCEAN_KIT_TOKEN", "value": token}],
        "resources": {
            "requests": {"cpu": f"{millicpus}m", "memory": str(memory_bytes), "ephemeral-storage": "0"},
            "limits": {"cpu": "1", "memory": "128Mi", "ephemeral-storage": "1Gi"},
        },
        "securityContext": {
            "allowPrivilegeEscalation": False,
            "capabilities": {"drop": ["ALL"]},
            "readOnlyRootFilesystem": True,
        },
        # The kubelet makes a missing subPath, and the workload's container then has a folder to cover.
        "volumeMounts": [
            _KIT_MOUNT,
            *(
                {"name": f"volume-{index}", "subPath": name, "mountPath": f"/made/{index}{name}", "readOnly": True}
                for index, mount in enumerate(launch.mounts)
                if mount.read_only
                for name in COVERED
            ),
        ],
    }


def _main_container(names: Names, launch: Launch, scratch_bytes: int) -> Json:
    kit_millicpus, kit_memory_bytes = _kit_share(launch)
    env = {name: value for name, value in launch.env.items() if name != _VISIBLE_DEVICES}
    if not (launch.gpus and _gpu(launch).startswith("nvidia.com/")):
        env[_VISIBLE_DEVICES] = "void"  # CUDA images say `all`, which hands over every GPU of the node
    if launch.home:
        env["OCEAN_HOME"] = launch.home.path
    variables: list[Json] = [{"name": name, "value": _literal(value)} for name, value in env.items()]
    variables += secrets.variables(names, launch)
    if launch.ranks > 1 and _OWN_ADDRESS not in env:
        variables.append({"name": _OWN_ADDRESS, "valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}})
    run = "run-together" if launch.ranks > 1 else "run"
    arguments = ["sshd"] if launch.command is None else [run, "--", *launch.command]
    return {
        "name": MAIN_CONTAINER,
        "image": launch.image,
        "command": ["/.ocean/ocean-kit", *map(_literal, arguments)],
        "workingDir": launch.working_directory,
        "env": variables,
        "resources": {
            "requests": {
                "cpu": f"{launch.millicpus - kit_millicpus}m",
                "memory": str(launch.memory_bytes - kit_memory_bytes),
                "ephemeral-storage": "0",  # left out, it would be the limit, which Ocean does not place by
            },
            "limits": {
                "cpu": f"{launch.millicpus}m",
                "memory": str(launch.memory_bytes),
                "ephemeral-storage": str(scratch_bytes),
                **({_gpu(launch): str(launch.gpus)} if launch.gpus else {}),
            },
        },
        "securityContext": {
            "allowPrivilegeEscalation": False,
            "capabilities": {"drop": ["NET_RAW"]},  # or it could pose as its neighbours on the node's bridge
            "seccompProfile": {"type": "RuntimeDefault"},
        },
        "volumeMounts": [
            _KIT_MOUNT,
            {"name": "shm", "mountPath": "/dev/shm"},
            {"name": "datasets", "mountPath": DATASETS, "readOnly": True},
            {"name": "scratch", "mountPath": SCRATCH},
            *(
                {"name": f"volume-{index}", "mountPath": mount.path, "readOnly": mount.read_only}
                for index, mount in enumerate(launch.mounts)
            ),
            *(
                {"name": "nothing", "mountPath": f"{mount.path}/{name}", "readOnly": True}
                for mount in launch.mounts
                if mount.read_only
                for name in COVERED
            ),
            *(_LOGIN_MOUNTS if launch.access else []),
        ],
    }


def _volumes(names: Names, launch: Launch, dataset_claim: str | None) -> list[Json]:
    datasets: Json = {"emptyDir": {}}
    if dataset_claim:
        datasets = {"persistentVolumeClaim": {"claimName": dataset_claim, "readOnly": True}}
    volumes: list[Json] = [
        {"name": "kit", "emptyDir": {}},
        {"name": "shm", "emptyDir": {"medium": "Memory", "sizeLimit": str(launch.memory_bytes)}},
        {"name": "datasets", **datasets},
        {"name": "scratch", "emptyDir": {}},
    ]
    if any(mount.read_only for mount in launch.mounts):
        volumes.append({"name": "nothing", "emptyDir": {}})
    for index, mount in enumerate(launch.mounts):
        volumes.append({"name": f"volume-{index}", "persistentVolumeClaim": {"claimName": names.of(mount.volume)}})
    if launch.access:
        volumes.append({"name": "access", "secret": secrets.access_files(names, launch.attempt)})
        volumes.append({"name": "logins", "emptyDir": {"medium": "Memory"}})
    return volumes


def _literal(text: str) -> str:
    """Kubernetes expands `$(NAME)` and `$$` in commands and environments."""
    return text.replace("$", "$$")


def ssh_service(names: Names, instance: str) -> Json:
    return {
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": names.metadata(instance, {WORKLOAD: instance}),
        "spec": {
            "type": "NodePort",
            "selector": {INSTALLATION: names.installation, WORKLOAD: instance},
            "ports": [{"name": "ssh", "port": 22, "targetPort": SSH_PORT}],
        },
    }


def volume_claim(names: Names, volume: str, size_bytes: int, storage_class: str, *, shared: bool) -> Json:
    return _claim(names.metadata(volume, {VOLUME: volume}), str(size_bytes), storage_class, shared=shared)


def dataset_claim(names: Names, storage_class: str) -> Json:
    return _claim({"name": DATASET_CLAIM, "labels": names.labels()}, "100Gi", storage_class, shared=True)


def _claim(metadata: Json, size: str, storage_class: str, *, shared: bool) -> Json:
    return {
        "apiVersion": "v1",
        "kind": "PersistentVolumeClaim",
        "metadata": metadata,
        "spec": {
            "accessModes": ["ReadWriteMany" if shared else "ReadWriteOnce"],
            "storageClassName": storage_class,
            "resources": {"requests": {"storage": size}},
        },
    }


def namespace(names: Names) -> Json:
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": names.namespace, "labels": names.labels()}}
