"""How a transaction says that the queue needs a look."""

from ocean_shared.contracts.messages import Nothing
from ocean_shared.contracts.quota import CLUSTER
from ocean_shared.store.transaction import Transaction

QUEUE = "queue"
"""Touched by whatever may change a decision."""
DECIDED = "decided"
"""Touched by what calls for new forecasts and no pass, such as a pass that changed something."""


def announce_cluster(tx: Transaction) -> None:
    """Once a transaction, which may move a thousand claims."""
    if not tx.info.get(CLUSTER):
        tx.info[CLUSTER] = True
        tx.emit(CLUSTER, "changed", Nothing())
