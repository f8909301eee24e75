"""Who can be told, and what each wants by e-mail."""

from sqlmodel import col, select

from ocean_notifications.occasions import Crowd
from ocean_notifications.tables import LabRow, PreferencesRow, RecipientRow
from ocean_shared.contracts.auth import Role, User, UserStatus
from ocean_shared.contracts.messages import Caller, Nothing, Person
from ocean_shared.contracts.notifications import Occasion, OwnChannels, Preferences
from ocean_shared.store.queries import matching
from ocean_shared.store.transaction import Transaction


def follow(tx: Transaction, user: User) -> None:
    known = tx.get(RecipientRow, user.id)
    if not known or known.version < user.version:
        tx.merge(RecipientRow(**dict(user), admin=user.role is Role.ADMIN))


def follow_all(tx: Transaction, users: list[User]) -> None:
    versions = select(RecipientRow.id, RecipientRow.version)
    known = dict(tx.exec(versions.where(col(RecipientRow.id).in_([user.id for user in users]))).all())
    for user in users:
        if known.get(user.id, 0) < user.version:
            follow(tx, user)


def among(tx: Transaction, to: Person | Crowd) -> list[Person]:
    if isinstance(to, Person):
        # Not "is active": word of their approval may be behind the news of their first Job.
        known = tx.get(RecipientRow, to.id)
        return [] if known and known.status.shut_out else [to]
    query = matching(select(RecipientRow), status=UserStatus.ACTIVE, admin=to is Crowd.ADMINS or None)
    return [Person(id=row.id, name=row.name) for row in tx.exec(query)]


def address(tx: Transaction, user_id: str) -> str | None:
    known = tx.get(RecipientRow, user_id)
    return known.email if known and not known.status.shut_out else None


def mailed_occasions(tx: Transaction, user_id: str) -> list[Occasion]:
    chosen = tx.get(PreferencesRow, user_id)
    return [occasion for occasion in Occasion if not chosen or occasion in chosen.email]


def get_preferences(tx: Transaction, caller: Caller, _: Nothing) -> OwnChannels:
    return OwnChannels(email=mailed_occasions(tx, caller.id), email_available=bool(tx.get_one(LabRow, 1).smtp))


def set_preferences(tx: Transaction, caller: Caller, wanted: Preferences) -> OwnChannels:
    tx.merge(PreferencesRow(user_id=caller.id, email=list(wanted.email)))
    return get_preferences(tx, caller, Nothing())
