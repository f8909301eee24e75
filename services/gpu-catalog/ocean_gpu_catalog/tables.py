"""What the gpu-catalog service stores."""

from sqlmodel import Field

from ocean_shared.contracts.gpu_catalog import Inventory
from ocean_shared.store import columns


class Table(columns.Row, registry=columns.new_registry()):
    pass


class InventoryRow(Table, table=True):
    """The only row."""

    __tablename__ = "inventory"

    id: int = Field(default=1, primary_key=True)
    reports_version: int
    inventory: Inventory = columns.document(Inventory)
