"""Messages of the gpu-catalog service."""

from pydantic import BaseModel

from ocean_shared.contracts.messages import Access, Nothing, Rpc, Topic
from ocean_shared.contracts.nodes import GpuReport, NodeReport


class Pool(GpuReport):
    """A node's GPUs of one kind, named by the catalog."""

    name: str
    """The one name for them: `A100-80GB`. The runtime's own spelling when the catalog does not know the card."""
    model: str | None
    memory_gb: int | None

    def is_a(self, gpu_model: str | None) -> bool:
        """Whether an instance type's `gpu_model` (`A100`, `A100-80GB`, or none) admits these GPUs."""
        return gpu_model is None or gpu_model.casefold() in (self.name.casefold(), (self.model or "").casefold())


class Node(NodeReport):
    gpus: list[Pool] = []  # type: ignore[assignment]


class Inventory(BaseModel):
    version: int
    nodes: list[Node]


INVENTORY = Topic("gpu-catalog", "inventory", Inventory, ("changed",))

SYNC_INVENTORY = Rpc("gpu-catalog", "sync_inventory", Nothing, Inventory, Access.SERVICE)
