"""What a node offers Ocean, and what others take of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ocean_shared.contracts.nodes import GpuReport, NodeReport

from .api import Json
from .names import GPU
from .resources import Resources, requested

_PRODUCT_LABELS = (f"{GPU}.product", "cloud.google.com/gke-accelerator", "k8s.amazonaws.com/accelerator")


@dataclass(frozen=True, slots=True)
class Node:
    name: str
    labels: Mapping[str, str]
    address: str | None
    allocatable: Resources
    ready: bool
    cordoned: bool
    taints: tuple[str, ...]
    """Those that keep Ocean's pods off."""

    @classmethod
    def parse(cls, raw: Json) -> "Node":
        spec, status = raw.get("spec", {}), raw.get("status", {})
        addresses = {each["type"]: each["address"] for each in reversed(status.get("addresses", []))}
        return cls(
            name=raw["metadata"]["name"],
            labels=raw["metadata"].get("labels", {}),
            address=addresses.get("ExternalIP") or addresses.get("InternalIP") or addresses.get("Hostname"),
            allocatable=Resources.parse(status.get("allocatable", {})),
            ready=any(each["type"] == "Ready" and each["status"] == "True" for each in status.get("conditions", ())),
            cordoned=spec.get("unschedulable", False),
            taints=tuple(
                each["key"]
                for each in spec.get("taints", ())
                if each["effect"] != "PreferNoSchedule" and each["key"] != GPU
            ),
        )

    @property
    def unavailable(self) -> str | None:
        if not self.ready:
            return "not ready"
        if self.cordoned:
            return "cordoned"
        return f"tainted ({self.taints[0]})" if self.taints else None


@dataclass(frozen=True, slots=True)
class Tenant:
    """A pod that takes room which Ocean's holds do not account for."""

    node: str
    requests: Resources

    @classmethod
    def parse(cls, raw: Json) -> "Tenant":
        return cls(raw["spec"].get("nodeName", ""), requested(raw["spec"]))


def reports(nodes: Iterable[Node], tenants: Iterable[Tenant]) -> list[NodeReport]:
    taken: defaultdict[str, Resources] = defaultdict(Resources)
    for tenant in tenants:
        taken[tenant.node] += tenant.requests
    return [_report(node, taken[node.name]) for node in sorted(nodes, key=lambda node: node.name)]


def _report(node: Node, taken: Resources) -> NodeReport:
    memory = node.labels.get(f"{GPU}.memory", "")
    gpus = GpuReport(
        product=next((node.labels[label] for label in _PRODUCT_LABELS if label in node.labels), ""),
        memory_mib=int(memory) if memory.isdigit() else None,
        count=node.allocatable.gpus,
        foreign=min(taken.gpus, node.allocatable.gpus),
        simulated=node.labels.get("ocean.dev/simulated-gpus") == "true",
    )
    return NodeReport(
        name=node.name,
        millicpus=node.allocatable.millicpus,
        memory_bytes=node.allocatable.memory_bytes,
        foreign_millicpus=taken.millicpus,
        foreign_memory_bytes=taken.memory_bytes,
        gpus=[gpus] if gpus.count else [],
        unavailable=node.unavailable,
    )
