"""Reads what the policy decides on."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

import sqlalchemy as sa
from sqlmodel import col, select

from ocean_quota.grants import Allowance
from ocean_quota.policy import Claim, Snapshot
from ocean_quota.settings import Settings
from ocean_quota.tables import ClaimRow, InventoryRow, RequestRow, Stage
from ocean_shared.contracts.gpu_catalog import Inventory
from ocean_shared.contracts.quota import Grant, RequestStatus
from ocean_shared.store.database import Transaction

LIVE = col(ClaimRow.stage).in_([Stage.WAITING, Stage.HOLDING])


def inventory(tx: Transaction) -> Inventory:
    row = tx.get(InventoryRow, 1)
    return row.inventory if row else Inventory(version=0, nodes=[])


def allowances(tx: Transaction, settings: Settings) -> Callable[[str], Allowance]:
    today = settings.today()
    grants = defaultdict(list)
    for row in tx.exec(select(RequestRow).where(RequestRow.status == RequestStatus.APPROVED, RequestRow.end >= today)):
        grants[row.owner_id].append(Grant(**dict(row)))
    return cache(lambda owner_id: Allowance(settings.default_gpus, grants[owner_id], today))


def take(tx: Transaction, settings: Settings, among: sa.ColumnElement[bool] = LIVE) -> Snapshot:
    # Plain columns, as whole rows cost several times more in a long queue.
    columns = [getattr(ClaimRow, field) for field in Claim.__dataclass_fields__]
    claims = [Claim(*row) for row in tx.connection().execute(sa.select(*columns).where(among))]
    return Snapshot(inventory(tx).nodes, claims, allowances(tx, settings))
