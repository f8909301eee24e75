"""Makes a create that carries an `Idempotency-Key` happen once."""

import hashlib
from datetime import timedelta

from pydantic import BaseModel

from ocean_shared.clock import now
from ocean_shared.contracts.messages import Caller
from ocean_shared.problems import invalid
from ocean_shared.store.columns import RECEIPTS
from ocean_shared.store.transaction import Transaction

KEPT_FOR = timedelta(days=1)


def find(tx: Transaction, caller: Caller, body: BaseModel) -> str | None:
    """The id of what an earlier request with this key made."""
    if not caller.idempotency_key:
        return None
    mine = RECEIPTS.select().where(RECEIPTS.c.user_id == caller.id, RECEIPTS.c.key == caller.idempotency_key)
    receipt = tx.connection().execute(mine).first()
    if receipt and receipt.digest != _digest(body):
        raise invalid("idempotency_key_reused", "This Idempotency-Key came with another request before. Use a new key.")
    return str(receipt.object_id) if receipt else None


def keep(tx: Transaction, caller: Caller, body: BaseModel, object_id: str) -> None:
    if caller.idempotency_key:
        tx.connection().execute(RECEIPTS.delete().where(RECEIPTS.c.at < now() - KEPT_FOR))
        receipt = {"user_id": caller.id, "key": caller.idempotency_key, "digest": _digest(body)}
        tx.connection().execute(RECEIPTS.insert().values(**receipt, object_id=object_id, at=now()))


def void(tx: Transaction, object_id: str) -> None:
    """For what was refused after all, so that its key may be tried again."""
    tx.connection().execute(RECEIPTS.delete().where(RECEIPTS.c.object_id == object_id))


def _digest(body: BaseModel) -> str:
    return hashlib.sha256(f"{type(body).__name__}{body.model_dump_json()}".encode()).hexdigest()
