"""Signing in with a password, changing it, and resetting it."""

import asyncio

from sqlmodel import delete

from ocean_auth import codes, tokens, tries, users
from ocean_auth.hashing import hash_password, matches
from ocean_auth.tables import IdentityRow, UserRow
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import Credentials, IssuedToken, NewPassword, PasswordChange, PasswordReset
from ocean_shared.contracts.messages import Caller, Nothing, Ref
from ocean_shared.problems import conflict, forbidden, unauthenticated
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction

_checks = asyncio.Semaphore(2)  # a try counts until it proves right, so only a few may be under way
_WRONG = "The e-mail address or the password is wrong. If you forgot yours, an admin can issue a reset."


async def sign_in(db: Database, caller: Caller, given: Credentials) -> IssuedToken:
    checked = await _check(db, caller, given.email, given.password)

    def open_session(tx: Transaction) -> IssuedToken:
        # The password may have been reset while it was being checked.
        if not checked or (user := users.load(tx, checked.id)).password_hash != checked.password_hash:
            raise unauthenticated("wrong_credentials", _WRONG)
        return tokens.open_session(tx, user, caller.address)

    return await db.write(open_session)


async def change(db: Database, caller: Caller, given: PasswordChange) -> Nothing:
    user = await db.read(users.load, caller.id)
    if not user.password_hash:
        raise conflict("no_password", "You have no password, as you use single sign-on. Ask an admin for a reset.")
    if not await _check(db, caller, user.email, given.current_password):
        raise forbidden("wrong_password", "That is not your current password.", "current_password")
    password_hash = await hash_password(given.new_password)

    def store(tx: Transaction) -> Nothing:
        tokens.revoke_other_sessions(tx, caller)
        return _set(tx, users.load_present(tx, caller.id), password_hash, AuditAction.PASSWORD_CHANGED)

    return await db.write(store)


def issue_reset(tx: Transaction, caller: Caller, ref: Ref) -> PasswordReset:
    user = users.load_present(tx, ref.id)
    users.record(tx, user, AuditAction.PASSWORD_RESET_ISSUED, caller)
    return codes.issue(tx, user.id)


async def use_reset(db: Database, caller: Caller, given: NewPassword) -> Nothing:
    await db.read(_user_of, given.code)
    password_hash = await hash_password(given.password)

    def store(tx: Transaction) -> Nothing:
        user = _user_of(tx, given.code)
        tokens.revoke_all(tx, user.id)
        tries.forget(tx, user.email)
        # Whoever had the account before may have linked a sign-in of their own.
        unlinked = tx.exec(delete(IdentityRow).filter_by(user_id=user.id)).rowcount
        _set(tx, user, password_hash, AuditAction.PASSWORD_RESET)
        if unlinked:
            users.announce(tx, user, "updated", None)
        return Nothing()

    return await db.write(store)


async def _check(db: Database, caller: Caller, email: str, password: str) -> UserRow | None:
    async with _checks:
        batch = await db.write(tries.spend, tries.for_password(email, caller.address))
        user = await db.read(users.by_email, email)
        if not await matches(password, user.password_hash if user else None):
            return None
        await db.write(tries.refund, batch)
        return user


def _user_of(tx: Transaction, code: str) -> UserRow:
    found = codes.find(tx, code)
    if not found or not found.user_id:
        raise forbidden("wrong_code", "This reset code is wrong, used or expired. Ask an admin for a new one.", "code")
    return users.load(tx, found.user_id)


def _set(tx: Transaction, user: UserRow, password_hash: str, action: AuditAction) -> Nothing:
    users.record(tx, user, action)
    user.password_hash = password_hash
    codes.void(tx, user.id)
    return Nothing()
