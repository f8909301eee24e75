"""Users as others see them, and what admins do with them."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from sqlmodel import col, func, select

from ocean_auth.tables import IdentityRow, SshKeyRow, UserRow
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import USER, Identity, Role, SshKey, User, UserFilter, UserStatus, Verdict
from ocean_shared.contracts.messages import About, Caller, Checksum, Nothing, Page, Person, Ref
from ocean_shared.problems import conflict, not_found
from ocean_shared.store import acts
from ocean_shared.store.queries import containing, matching, page
from ocean_shared.store.transaction import Transaction

MOVES = {
    UserStatus.PENDING: {UserStatus.ACTIVE, UserStatus.REJECTED, UserStatus.SUSPENDED},
    UserStatus.ACTIVE: {UserStatus.SUSPENDED},
    UserStatus.REJECTED: {UserStatus.ACTIVE},
    UserStatus.SUSPENDED: {UserStatus.ACTIVE},
}
"""Beside these, anyone can be removed, which is final."""
_NOTICES = {
    UserStatus.PENDING: "Your account waits for an admin's approval. Until then you can only see your profile.",
    UserStatus.REJECTED: "An admin rejected your sign-up. Ask an admin of your lab.",
    UserStatus.SUSPENDED: "Your account is suspended. Ask an admin of your lab.",
    UserStatus.REMOVED: "This account was removed. Its address can sign up anew.",
}


def notice(user: UserRow) -> str | None:
    sentence = _NOTICES.get(user.status)
    return f"{sentence} Their note: {user.note}" if sentence and user.note else sentence


def view(tx: Transaction, user: UserRow) -> User:
    return _viewer(tx, [user.id])(user)


def _viewer(tx: Transaction, user_ids: Sequence[str]) -> Callable[[UserRow], User]:
    """Reads the keys and identities of them all at once."""
    keys: defaultdict[str, list[SshKey]] = defaultdict(list)
    identities: defaultdict[str, list[Identity]] = defaultdict(list)
    for key in tx.exec(select(SshKeyRow).where(col(SshKeyRow.user_id).in_(user_ids)).order_by(SshKeyRow.id)):
        keys[key.user_id].append(SshKey(**dict(key)))
    for each in tx.exec(select(IdentityRow).where(col(IdentityRow.user_id).in_(user_ids)).order_by(IdentityRow.id)):
        identities[each.user_id].append(Identity(**dict(each)))
    return lambda user: User(
        **vars(user) | {"email": user.email.rpartition(" ")[2]},
        notice=notice(user),
        ssh_keys=keys[user.id],
        has_password=bool(user.password_hash),
        identities=identities[user.id],
    )


def announce(tx: Transaction, user: UserRow, verb: str, by: Caller | None) -> User:
    user.version += 1
    state = view(tx, user)
    tx.emit(USER, verb, state, by)
    return state


def record(tx: Transaction, user: UserRow, action: AuditAction, by: Caller | None = None, detail: str = "") -> None:
    """An act on an account. With no `by` it is its user's own, who may not have signed in yet."""
    owner = Person(id=user.id, name=user.name)
    acts.record(tx, by or Caller(**dict(owner)), action, user.id, user.name, owner, detail)


def load(tx: Transaction, user_id: str) -> UserRow:
    if user := tx.get(UserRow, user_id):
        return user
    raise not_found("user")


def load_present(tx: Transaction, user_id: str) -> UserRow:
    """For a change, which a removed account takes none of."""
    user = load(tx, user_id)
    if user.status is UserStatus.REMOVED:
        raise conflict("wrong_status", _NOTICES[UserStatus.REMOVED])
    return user


def by_email(tx: Transaction, email: str) -> UserRow | None:
    return tx.exec(select(UserRow).where(UserRow.email == email)).first()


def get_me(tx: Transaction, caller: Caller, _: Nothing) -> User:
    return view(tx, load(tx, caller.id))


def get(tx: Transaction, caller: Caller, ref: Ref) -> User:
    return view(tx, load(tx, ref.id))


def list_users(tx: Transaction, caller: Caller, wanted: UserFilter) -> Page[User]:
    query = matching(select(UserRow), status=wanted.status, email=wanted.email)
    query = containing(query, wanted.q, UserRow.name, UserRow.email)
    ids = query.with_only_columns(col(UserRow.id)).order_by(col(UserRow.id).desc()).limit(wanted.limit)
    shown = tx.scalars(ids.where(col(UserRow.id) < wanted.after) if wanted.after else ids).all()
    return page(tx, query, wanted, _viewer(tx, shown))


def checksum(tx: Transaction, caller: Caller, _: Nothing) -> Checksum:
    rows, versions, newest = tx.exec(select(func.count(), func.sum(UserRow.version), func.max(UserRow.id))).one()
    return Checksum(rows=rows, versions=versions or 0, newest=newest)


def approve(tx: Transaction, caller: Caller, ref: Ref) -> User:
    return _move(tx, caller, load_present(tx, ref.id), UserStatus.ACTIVE, "approved", note="")


def reject(tx: Transaction, caller: Caller, verdict: About[Verdict]) -> User:
    return _move(tx, caller, load_present(tx, verdict.id), UserStatus.REJECTED, "rejected", verdict.body.note)


def suspend(tx: Transaction, caller: Caller, verdict: About[Verdict]) -> User:
    user = load_present(tx, verdict.id)
    keep_an_admin(tx, user)
    return _move(tx, caller, user, UserStatus.SUSPENDED, "suspended", verdict.body.note)


def promote(tx: Transaction, caller: Caller, ref: Ref) -> User:
    user = load_present(tx, ref.id)
    if user.status is not UserStatus.ACTIVE:
        raise conflict("wrong_status", f"This user is {user.status}. Approve them first.")
    return _give_role(tx, caller, user, Role.ADMIN, "promoted")


def demote(tx: Transaction, caller: Caller, ref: Ref) -> User:
    user = load_present(tx, ref.id)
    keep_an_admin(tx, user)
    return _give_role(tx, caller, user, Role.RESEARCHER, "demoted")


def active_admin_ids(tx: Transaction) -> list[str]:
    return list(tx.exec(select(UserRow.id).where(UserRow.role == Role.ADMIN, UserRow.status == UserStatus.ACTIVE)))


def keep_an_admin(tx: Transaction, leaving: UserRow) -> None:
    if active_admin_ids(tx) == [leaving.id]:
        raise conflict("last_admin", "This is the only admin. Promote someone else first.")


def _move(tx: Transaction, caller: Caller, user: UserRow, status: UserStatus, verb: str, note: str) -> User:
    if user.status is status:
        return view(tx, user)
    if status not in MOVES[user.status]:
        way_out = "Suspend them instead." if user.status is UserStatus.ACTIVE else "They have no access as it is."
        raise conflict("wrong_status", f"This user is {user.status}, so cannot be {verb}. {way_out}")
    user.status, user.note = status, note
    record(tx, user, AuditAction(f"user.{verb}"), caller, note)
    return announce(tx, user, verb, caller)


def _give_role(tx: Transaction, caller: Caller, user: UserRow, role: Role, verb: str) -> User:
    if user.role is role:
        return view(tx, user)
    user.role = role
    record(tx, user, AuditAction(f"user.{verb}"), caller)
    return announce(tx, user, verb, caller)
