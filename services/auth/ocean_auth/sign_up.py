"""New accounts, the first admin's among them."""

from sqlmodel import select

from ocean_auth import codes, tries, users
from ocean_auth.hashing import hash_password
from ocean_auth.tables import UserRow
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import FirstAdmin, Installation, NewUser, Role, SetupCode, User, UserStatus
from ocean_shared.contracts.messages import Caller, Nothing
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, forbidden
from ocean_shared.store.database import Database
from ocean_shared.store.queries import count
from ocean_shared.store.transaction import Transaction

MAX_PENDING = 1000


async def sign_up(db: Database, caller: Caller, new: NewUser) -> User:
    await db.write(tries.spend, tries.for_sign_up(caller.address))
    return await db.write(_add_researcher, new, await hash_password(new.password))


async def set_up(db: Database, caller: Caller, new: FirstAdmin) -> User:
    await db.read(_require_setup_code, new.code)
    password_hash = await hash_password(new.password)

    def add(tx: Transaction) -> User:
        _require_setup_code(tx, new.code)
        return _add_admin(tx, new, password_hash)

    return await db.write(add)


async def ensure_admin(db: Database, new: NewUser) -> None:
    """Only while there is none, so that old settings never undo a change of password or role."""
    if not await db.read(users.active_admin_ids):
        await db.write(_add_admin, new, await hash_password(new.password))


def installation(sso: str | None, tx: Transaction, caller: Caller, _: Nothing) -> Installation:
    return Installation(needs_setup=not users.active_admin_ids(tx), sso=sso)


def issue_setup_code(tx: Transaction, caller: Caller, _: Nothing) -> SetupCode:
    return SetupCode(code=None if users.active_admin_ids(tx) else codes.issue(tx, None).code)


def add_pending(tx: Transaction, email: str, name: str, password_hash: str) -> UserRow:
    """To be followed by `register`."""
    if count(tx, select(UserRow.id).where(UserRow.status == UserStatus.PENDING)) >= MAX_PENDING:
        raise conflict("too_many_pending", f"{MAX_PENDING} sign-ups wait for approval. Ask an admin to clear them.")
    user = UserRow(id=new_id("usr"), email=email, name=name, password_hash=password_hash)
    tx.add(user)
    tx.flush()
    return user


def register(tx: Transaction, user: UserRow) -> User:
    users.record(tx, user, AuditAction.USER_REGISTERED, detail=user.email)
    return users.announce(tx, user, "registered", None)


def _require_setup_code(tx: Transaction, code: str) -> None:
    if users.active_admin_ids(tx):
        raise conflict("already_set_up", "This Ocean has an admin already. Sign in, or sign up.")
    found = codes.find(tx, code)
    if not found or found.user_id:
        raise forbidden("wrong_code", "This set-up link is not valid. Use the one that `ocean up` printed last.")


def _add_researcher(tx: Transaction, new: NewUser, password_hash: str) -> User:
    if users.by_email(tx, new.email):
        detail = "This e-mail address has an account. Sign in, or ask an admin for a password reset."
        raise conflict("email_taken", detail, "email")
    return register(tx, add_pending(tx, new.email, new.name, password_hash))


def _add_admin(tx: Transaction, new: NewUser, password_hash: str) -> User:
    """Whoever signed up under this address first has proved nothing, so their account is set aside, not promoted."""
    if squatter := users.by_email(tx, new.email):
        squatter.email, squatter.status = f"{squatter.id}+{new.email}", UserStatus.SUSPENDED
        users.announce(tx, squatter, "suspended", None)
    user = UserRow(id=new_id("usr"), email=new.email, name=new.name, password_hash=password_hash)
    user.status, user.role = UserStatus.ACTIVE, Role.ADMIN
    codes.void(tx, None)
    tx.add(user)
    return register(tx, user)
