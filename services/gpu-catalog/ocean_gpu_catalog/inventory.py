"""The nodes that the runtime reports, with their GPUs named."""

from ocean_gpu_catalog.names import resolve
from ocean_gpu_catalog.tables import InventoryRow
from ocean_shared.contracts.gpu_catalog import INVENTORY, Inventory, Node, Pool
from ocean_shared.contracts.nodes import GpuReport
from ocean_shared.contracts.workloads import NodeReports
from ocean_shared.store.database import Transaction


def current(tx: Transaction) -> Inventory:
    return _row(tx).inventory


def record(tx: Transaction, reports: NodeReports) -> None:
    row = _row(tx)
    if reports.version < row.reports_version:
        return
    row.reports_version = reports.version
    nodes = [Node(**dict(node) | {"gpus": [_named(gpus) for gpus in node.gpus]}) for node in reports.nodes]
    if nodes != row.inventory.nodes:
        row.inventory = Inventory(version=row.inventory.version + 1, nodes=nodes)
        tx.emit(INVENTORY, "changed", row.inventory)
    tx.add(row)


def _row(tx: Transaction) -> InventoryRow:
    return tx.get(InventoryRow, 1) or InventoryRow(reports_version=0, inventory=Inventory(version=0, nodes=[]))


def _named(gpus: GpuReport) -> Pool:
    if card := resolve(gpus.product, gpus.memory_mib):
        return Pool(**dict(gpus), name=card.name, model=card.model, memory_gb=card.memory_gb)
    return Pool(**dict(gpus), name=gpus.product or "GPU", model=None, memory_gb=None)
