"""Lists the catalog, and adds and removes the admins' cards."""

from sqlmodel import select

from ocean_gpu_catalog.cards import rules, store
from ocean_gpu_catalog.cards.tables import CardRow
from ocean_gpu_catalog.names import BUILT_IN
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.gpu_names import CARD, Card, Cards, NewCard
from ocean_shared.contracts.messages import Caller, Nothing, Ref
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, not_found
from ocean_shared.store import acts, receipts
from ocean_shared.store.queries import count
from ocean_shared.store.transaction import Transaction

MAX_CARDS = 50
"""The catalog is one message, and this many of the largest cards fit in it."""


def list_cards(tx: Transaction, caller: Caller, _: Nothing) -> Cards:
    return Cards(items=store.catalog(tx).cards)


def add(tx: Transaction, caller: Caller, new: NewCard) -> Card:
    if earlier := receipts.find(tx, caller, new):
        return _load(tx, earlier).card
    if count(tx, select(CardRow.id)) >= MAX_CARDS:
        raise conflict("too_many_cards", f"Admins have added {MAX_CARDS} cards. Remove one first.")
    card = rules.make(new_id("card"), new, store.catalog(tx))
    tx.add(CardRow(id=card.id, card=card))
    receipts.keep(tx, caller, new, card.id)
    _announce(tx, caller, card, "added", AuditAction.GPU_CARD_ADDED)
    return card


def remove(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    if any(card.id == ref.id for card in BUILT_IN.cards):
        raise conflict("built_in_card", "A built-in card cannot be removed. Add one of its model to take its place.")
    row = _load(tx, ref.id)
    tx.delete(row)
    _announce(tx, caller, row.card, "removed", AuditAction.GPU_CARD_REMOVED)
    return Nothing()


def _announce(tx: Transaction, caller: Caller, card: Card, verb: str, action: AuditAction) -> None:
    tx.emit(CARD, verb, card, caller)
    sizes = ", ".join(f"{variant.memory_gb} GB = {variant.weight:g}" for variant in card.variants)
    acts.record(tx, caller, action, card.id, card.model, detail=sizes)
    tx.touch(store.CHANGED)


def _load(tx: Transaction, card_id: str) -> CardRow:
    if row := tx.get(CardRow, card_id):
        return row
    raise not_found("card")
