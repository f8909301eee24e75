"""Whether a user is suspended or removed, as far as this service has heard."""

from sqlmodel import select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.contracts.auth import UserStatus
from ocean_shared.problems import forbidden
from ocean_shared.store.transaction import Transaction
from ocean_workloads.tables import OwnerRow


def removed_ids() -> SelectOfScalar[str]:
    return select(OwnerRow.id).filter_by(status=UserStatus.REMOVED)


def is_removed(tx: Transaction, user_id: str) -> bool:
    return _status(tx, user_id) is UserStatus.REMOVED


def require_not_shut_out(tx: Transaction, user_id: str) -> None:
    """For a request that was let in just before, which would otherwise outlive the suspension or the removal."""
    match _status(tx, user_id):
        case UserStatus.SUSPENDED:
            raise forbidden("suspended", "This account is suspended. Ask an admin of your lab.")
        case UserStatus.REMOVED:
            raise forbidden("removed", "This account was removed. Its address can sign up anew.")


def _status(tx: Transaction, user_id: str) -> UserStatus | None:
    return owner.status if (owner := tx.get(OwnerRow, user_id)) else None
