"""Nodes as a runtime sees them, before the catalog has named their GPUs."""

from pydantic import BaseModel

from ocean_shared.contracts.messages import Access, Nothing, Rpc, Topic


class GpuReport(BaseModel):
    """A node's GPUs of one kind."""

    product: str
    """The runtime's own spelling: a driver's name or a Kubernetes label. Empty when it has none.

    No two of a node's are the same. A slice's has `MIG` and its profile.
    """
    memory_mib: int | None = None
    """Of a card, or of a slice."""
    resource: str = ""
    """Kubernetes' name for them, such as `nvidia.com/mig-3g.40gb`."""
    replicas: int = 1
    """Into how many each is time-sliced. `count` is of those."""
    count: int
    foreign: int = 0
    """How many are in use by something other than this Ocean, or faulty."""
    simulated: bool = False


class NodeReport(BaseModel):
    name: str
    millicpus: int
    memory_bytes: int
    foreign_millicpus: int = 0
    foreign_memory_bytes: int = 0
    gpus: list[GpuReport] = []
    unavailable: str | None = None
    """Why the node takes no new work ("cordoned", "not ready"), or None when it does."""


class NodeReports(BaseModel):
    version: int
    nodes: list[NodeReport]


NODES = Topic("workloads", "nodes", NodeReports, ("observed",))
SYNC_NODES = Rpc("workloads", "sync_nodes", Nothing, NodeReports, Access.SERVICE)
