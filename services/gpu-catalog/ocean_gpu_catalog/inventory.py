"""The nodes that the runtime reports, with their GPUs named."""

from collections.abc import Sequence

from ocean_gpu_catalog import pools
from ocean_gpu_catalog.cards import store
from ocean_gpu_catalog.rules import naming
from ocean_gpu_catalog.tables import InventoryRow
from ocean_shared.contracts.gpu_catalog import INVENTORY, Choice, Inventory, Node, Pool
from ocean_shared.contracts.gpu_sites import OWN_CLUSTER
from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.nodes import GpuReport, NodeReport, NodeReports
from ocean_shared.store.transaction import Transaction


def current(tx: Transaction) -> Inventory:
    return _row(tx).inventory


def record(tx: Transaction, reports: NodeReports) -> None:
    row = _row(tx)
    if reports.version >= row.reports_version:
        row.reports_version = reports.version
        _name(tx, row, reports.nodes)


def follow_up(tx: Transaction) -> None:
    """Names the GPUs again in the transaction that changes a card or a site rule."""
    if tx.touched & {store.CHANGED, "rules"}:
        row = _row(tx)
        _name(tx, row, row.inventory.nodes)


def name_choice(tx: Transaction, caller: Caller, wanted: Choice) -> Choice:
    return Choice(gpu_model=pools.choice(wanted.gpu_model, store.catalog(tx)))


def _row(tx: Transaction) -> InventoryRow:
    return tx.get(InventoryRow, 1) or InventoryRow(reports_version=0, inventory=Inventory(version=0, nodes=[]))


def _name(tx: Transaction, row: InventoryRow, reports: Sequence[NodeReport]) -> None:
    catalog, site = store.catalog(tx), naming.namer(tx, OWN_CLUSTER)

    def named(node: str, gpus: GpuReport) -> Pool:
        return pools.pool(gpus, site(gpus.product, node, memory_mib=pools.card_memory(gpus)), catalog)

    nodes = [Node(**dict(node) | {"gpus": [named(node.name, gpus) for gpus in node.gpus]}) for node in reports]
    pools.keep_spellings(pool for node in nodes for pool in node.gpus)
    if nodes != row.inventory.nodes:
        row.inventory = Inventory(version=row.inventory.version + 1, nodes=nodes)
        tx.emit(INVENTORY, "changed", row.inventory)
    tx.add(row)
