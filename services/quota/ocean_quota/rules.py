"""The lab's scheduling rules, as an admin last set them."""

from ocean_quota.tables import SchedulingRow
from ocean_shared.contracts.scheduling import Scheduling
from ocean_shared.store.transaction import Transaction


def current(tx: Transaction) -> Scheduling:
    return tx.recall(_stored)


def _stored(tx: Transaction) -> Scheduling:
    row = tx.get(SchedulingRow, 1)
    return row.rules if row else Scheduling()
