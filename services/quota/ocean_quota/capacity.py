"""What is free on each node, and where a demand fits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ocean_shared.contracts.gpu_catalog import Node, Pool
from ocean_shared.contracts.quota import Placement
from ocean_shared.contracts.workloads import Demand
from ocean_shared.quantities import about_size, counted, format_size


@dataclass
class Room:
    node: Node
    millicpus: int
    memory_bytes: int
    gpus: dict[str, int]
    """By the pool's product."""

    @classmethod
    def of(cls, node: Node) -> "Room":
        gpus = {pool.product: pool.count - pool.foreign for pool in node.gpus}
        return cls(node, node.millicpus - node.foreign_millicpus, node.memory_bytes - node.foreign_memory_bytes, gpus)

    def take(self, demand: Demand, placement: Placement) -> None:
        self.millicpus -= demand.millicpus
        self.memory_bytes -= demand.memory
        if placement.gpu_product in self.gpus:
            self.gpus[placement.gpu_product] -= demand.gpus

    def pool_for(self, demand: Demand) -> Pool | None:
        fitting = [p for p in self.node.gpus if p.is_a(demand.gpu_model) and self.gpus[p.product] >= demand.gpus]
        return min(fitting, key=lambda pool: self.gpus[pool.product], default=None)

    def has_gpus(self, demand: Demand) -> bool:
        return not demand.gpus or self.pool_for(demand) is not None

    def fits(self, demand: Demand) -> bool:
        return self.has_gpus(demand) and self.millicpus >= demand.millicpus and self.memory_bytes >= demand.memory


def rooms_left(nodes: Sequence[Node], held: Iterable[tuple[Demand, Placement]]) -> dict[str, Room]:
    rooms = {node.name: Room.of(node) for node in nodes}
    for demand, placement in held:
        if placement.node in rooms:
            rooms[placement.node].take(demand, placement)
    return rooms


def place(demand: Demand, rooms: Sequence[Room]) -> Placement | None:
    """GPU work packs, so that whole nodes stay free. CPU work keeps away from free GPUs, which need those CPUs."""
    fitting = [room for room in rooms if not room.node.unavailable and room.fits(demand)]
    if not fitting:
        return None
    room = min(fitting, key=lambda room: (sum(room.gpus.values()), -room.millicpus, room.node.name))
    if demand.gpus and (pool := room.pool_for(demand)):
        return Placement(node=room.node.name, gpu_product=pool.product, gpu_model=pool.name, simulated=pool.simulated)
    return Placement(node=room.node.name)


def why_no_room(demand: Demand, rooms: Sequence[Room]) -> str:
    """It holds no figure that moves, so that a long queue is not told anew at every change."""
    large_enough = [room for room in rooms if not beyond_hardware(demand, [room.node])]
    if not large_enough:
        return f"Waiting for a node that is large enough. {beyond_hardware(demand, [room.node for room in rooms])}"
    usable = [room for room in large_enough if not room.node.unavailable]
    if not usable:
        node = large_enough[0].node
        return f"Waiting for node {node.name}, which is {node.unavailable}."
    with_gpus = [room for room in usable if room.has_gpus(demand)]
    if not with_gpus:
        return f"Waiting for {_gpus(demand)} to be free{' on one node' if demand.gpus > 1 else ''}."
    beside = " on a node with free GPUs" if demand.gpus else ""
    if not any(room.millicpus >= demand.millicpus for room in with_gpus):
        return f"Waiting for {counted(demand.cpus, 'CPU')} to be free{beside}."
    return f"Waiting for {format_size(demand.memory)} of memory to be free{beside}."


def beyond_hardware(demand: Demand, nodes: Sequence[Node]) -> str | None:
    """Why no node could hold it even when empty, if that is so."""
    if not nodes:
        return "Ocean knows of no node."
    if demand.gpus:
        most = {
            node.name: max((pool.count for pool in node.gpus if pool.is_a(demand.gpu_model)), default=0)
            for node in nodes
        }
        if not (nodes := [node for node in nodes if most[node.name] >= demand.gpus]):
            has = f"the largest node has {max(most.values())}" if any(most.values()) else "no node has any"
            return f"It needs {_gpus(demand)}, and {has}."
    which = "the largest node with those GPUs" if demand.gpus else "the largest node"
    if (most_cpus := max(node.millicpus for node in nodes)) < demand.millicpus:
        return f"It needs {counted(demand.cpus, 'CPU')}, and {which} has {most_cpus / 1000:g}."
    most_memory = max(node.memory_bytes for node in nodes if node.millicpus >= demand.millicpus)
    if most_memory < demand.memory:
        return f"It needs {format_size(demand.memory)} of memory, and {which} has {about_size(most_memory)}."
    return None


def _gpus(demand: Demand) -> str:
    return counted(demand.gpus, f"{demand.gpu_model} GPU" if demand.gpu_model else "GPU")
