"""The catalog with the admins' cards."""

from sqlmodel import select

from ocean_gpu_catalog.cards.tables import CardRow
from ocean_gpu_catalog.names import BUILT_IN, Catalog
from ocean_shared.store.transaction import Transaction

CHANGED = "cards"
"""The key that a change touches."""

_latest: tuple[list[str], Catalog] = ([], BUILT_IN)


def catalog(tx: Transaction) -> Catalog:
    """The same object while the cards stay the same, as the resolver remembers its answers by catalog."""
    global _latest
    ids = list(tx.exec(select(CardRow.id).order_by(CardRow.id)))
    if not ids:
        return BUILT_IN
    latest = _latest
    if latest[0] != ids:
        rows = tx.exec(select(CardRow).order_by(CardRow.id))
        latest = _latest = ids, BUILT_IN.with_cards(row.card for row in rows)
    return latest[1]
