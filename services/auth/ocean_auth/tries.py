"""Limits on guessing passwords, on signing up, and on calling the sign-in provider."""

from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import col, delete, select

from ocean_auth.tables import TryRow
from ocean_shared.clock import now
from ocean_shared.ids import new_id
from ocean_shared.problems import too_many
from ocean_shared.quantities import counted
from ocean_shared.store.transaction import Transaction

WINDOW = timedelta(minutes=15)


@dataclass(frozen=True)
class Allowance:
    key: str
    tries: int


def for_password(email: str, address: str) -> list[Allowance]:
    """The tight limit is per address, so that a stranger's guesses do not lock the owner out."""
    return [
        Allowance(f"password {email} {address}", 10),
        Allowance(f"password {email}", 100),
        Allowance(f"address {address}", 300),
    ]


def for_sign_up(address: str) -> list[Allowance]:
    return [Allowance(f"sign-up {address}", 300)]


def for_provider(address: str) -> list[Allowance]:
    """Each try makes Ocean call the provider, and a sign-in takes two."""
    return [Allowance(f"provider {address}", 1000)]


def spend(tx: Transaction, allowances: list[Allowance]) -> str:
    """Counts a try before it is made, so that simultaneous ones cannot pass the limit."""
    tx.exec(delete(TryRow).where(col(TryRow.expires_at) <= now()))
    batch = new_id("try")
    for allowance in allowances:
        expiries = tx.exec(select(TryRow.expires_at).where(TryRow.key == allowance.key)).all()
        if len(expiries) >= allowance.tries:
            seconds = int((min(expiries) - now()).total_seconds()) + 1
            raise too_many("too_many_tries", f"Too many tries. Wait {counted(seconds // 60 + 1, 'minute')}.", seconds)
        tx.add(TryRow(key=allowance.key, batch=batch, expires_at=now() + WINDOW))
    return batch


def refund(tx: Transaction, batch: str) -> None:
    tx.exec(delete(TryRow).where(col(TryRow.batch) == batch))


def forget(tx: Transaction, email: str) -> None:
    key = col(TryRow.key)
    tx.exec(delete(TryRow).where((key == f"password {email}") | key.startswith(f"password {email} ", autoescape=True)))
