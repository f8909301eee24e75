"""Keeps the catalog's latest word on the nodes."""

from ocean_quota.changes import QUEUE, announce_cluster
from ocean_quota.tables import InventoryRow
from ocean_shared.contracts.gpu_catalog import Inventory, Node
from ocean_shared.store.transaction import Transaction


def record(tx: Transaction, inventory: Inventory) -> None:
    if inventory.version > latest(tx).version:
        tx.merge(InventoryRow(inventory=inventory))
        announce_cluster(tx)
        tx.touch(QUEUE)


def latest(tx: Transaction) -> Inventory:
    row = tx.get(InventoryRow, 1)
    return row.inventory if row else Inventory(version=0, nodes=[])


def nodes(tx: Transaction) -> list[Node]:
    return tx.recall(latest).nodes


def has_node(tx: Transaction, name: str) -> bool:
    return any(node.name == name for node in nodes(tx))
