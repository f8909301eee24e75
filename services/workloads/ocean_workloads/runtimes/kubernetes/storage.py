"""What a storage class can do, and what a claim's state means for its Volume."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ocean_workloads.runtimes.port import VolumeState

from .api import Json
from .names import INSTALLATION, VOLUME
from .node_reports import Node
from .resources import quantity

ACCESS_MODE = "ocean.dev/access-mode"

# Kubernetes has no way to ask a class for its access modes, and a claim for one that it lacks stays pending for ever.
_SHARING_PROVISIONERS = (
    *("nfs", "cephfs", "efs.csi", "filestore", "file.csi.azure", "azure-file", "smb.csi", "gluster", "juicefs"),
    *("lustre", "fsx", "beegfs", "weka", "vastdata", "spectrumscale", "manila", "kubernetes.io/host-path"),
)
_UNMETERED_PROVISIONERS = ("nfs", "efs.csi", "smb.csi", "host-path", "hostpath", "local-path")


@dataclass(frozen=True, slots=True)
class StorageClass:
    name: str
    created: str
    is_default: bool
    shared: bool
    binds_on_first_use: bool
    ignores_size: bool
    expands: bool = False

    @classmethod
    def parse(cls, raw: Json) -> "StorageClass":
        annotations, provisioner = raw["metadata"].get("annotations", {}), raw["provisioner"].lower()
        shared = any(word in provisioner for word in _SHARING_PROVISIONERS)
        return cls(
            name=raw["metadata"]["name"],
            created=raw["metadata"].get("creationTimestamp", ""),
            is_default=annotations.get("storageclass.kubernetes.io/is-default-class") == "true",
            shared=annotations[ACCESS_MODE] == "ReadWriteMany" if ACCESS_MODE in annotations else shared,
            binds_on_first_use=raw.get("volumeBindingMode") == "WaitForFirstConsumer",
            ignores_size=any(word in provisioner for word in _UNMETERED_PROVISIONERS),
            expands=raw.get("allowVolumeExpansion", False),
        )


@dataclass(frozen=True, slots=True)
class Pvc:
    name: str
    installation: str | None
    volume: str | None
    storage_class: str | None
    shared: bool
    phase: str
    persistent_volume: str | None
    selected_node: str | None
    size_bytes: int = 0

    @classmethod
    def parse(cls, raw: Json) -> "Pvc":
        metadata, spec = raw["metadata"], raw["spec"]
        return cls(
            name=metadata["name"],
            installation=metadata.get("labels", {}).get(INSTALLATION),
            volume=metadata.get("labels", {}).get(VOLUME),
            storage_class=spec.get("storageClassName"),
            shared=not {"ReadWriteMany", "ReadOnlyMany"}.isdisjoint(spec["accessModes"]),
            phase="Terminating" if "deletionTimestamp" in metadata else raw.get("status", {}).get("phase", "Pending"),
            persistent_volume=spec.get("volumeName"),
            selected_node=metadata.get("annotations", {}).get("volume.kubernetes.io/selected-node"),
            size_bytes=int(quantity(spec.get("resources", {}).get("requests", {}).get("storage", "0"))),
        )


def choose_class(classes: Iterable[StorageClass], wanted: str | None) -> StorageClass | None:
    """Of several defaults, Kubernetes takes the newest."""
    fitting = [each for each in classes if (each.name == wanted if wanted else each.is_default)]
    return max(fitting, key=lambda each: each.created, default=None)


def reaching_nodes(persistent_volume: Json, nodes: Collection[Node]) -> list[str] | None:
    """The nodes that its affinity admits, or None when it has none."""
    terms = persistent_volume["spec"].get("nodeAffinity", {}).get("required", {}).get("nodeSelectorTerms")
    if not terms:
        return None
    return sorted(node.name for node in nodes if any(_admits(term, node) for term in terms))


def _admits(term: Json, node: Node) -> bool:
    facts = {**node.labels, "metadata.name": node.name}
    rules = [*term.get("matchExpressions", ()), *term.get("matchFields", ())]
    # Provisioners write only `In`. Any other rule is left to the scheduler.
    return all(facts.get(rule["key"]) in rule["values"] for rule in rules if rule["operator"] == "In")


def volume_state(
    claim: Pvc, storage: StorageClass | None, reaching: list[str] | None, in_use_on: str | None
) -> VolumeState:
    node = _only_node(claim, reaching, in_use_on)
    if claim.phase == "Pending":
        if storage and storage.binds_on_first_use:
            return VolumeState(False, "Ready to use: it gets its storage when the first workload starts.", node)
        return VolumeState(False, f"Waiting for the storage class {claim.storage_class} to provide it.", node)
    if claim.phase != "Bound":
        return VolumeState(False, "Its storage was deleted from outside Ocean. Ask an admin.", node)
    notes = ["Ready."]
    if node:
        notes.append(f"Its workloads run on {node}, because this storage serves one node at a time.")
    if storage and storage.ignores_size:
        notes.append("This storage does not enforce its size.")
    return VolumeState(True, " ".join(notes), node)


def _only_node(claim: Pvc, reaching: list[str] | None, in_use_on: str | None) -> str | None:
    if claim.shared:
        return None
    if claim.phase == "Pending":
        return claim.selected_node or in_use_on
    if reaching is None:
        return in_use_on
    # A zonal disk reaches several nodes, but Ocean can be told of one or of all.
    preferred = [node for node in (in_use_on, claim.selected_node) if node in reaching]
    return next(iter(preferred + list(reaching)), claim.selected_node)
