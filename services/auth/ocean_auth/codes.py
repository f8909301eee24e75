"""One-time codes, for password resets and for the first admin."""

import secrets
from datetime import timedelta

from sqlmodel import col, delete

from ocean_auth.hashing import digest
from ocean_auth.tables import CodeRow
from ocean_shared.clock import now
from ocean_shared.contracts.auth import PasswordReset
from ocean_shared.store.transaction import Transaction

VALID_FOR = timedelta(days=1)


def issue(tx: Transaction, user_id: str | None) -> PasswordReset:
    """Replaces the earlier one."""
    void(tx, user_id)
    issued = PasswordReset(code=secrets.token_hex(20), expires_at=now() + VALID_FOR)
    tx.add(CodeRow(digest=digest(issued.code), user_id=user_id, expires_at=issued.expires_at))
    return issued


def find(tx: Transaction, code: str) -> CodeRow | None:
    found = tx.get(CodeRow, digest(code.strip()))
    return found if found and found.expires_at > now() else None


def void(tx: Transaction, user_id: str | None) -> None:
    tx.exec(delete(CodeRow).where(col(CodeRow.user_id) == user_id))
