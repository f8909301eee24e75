"""Sessions and API tokens."""

import secrets
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlmodel import col, delete, select

from ocean_auth import users
from ocean_auth.hashing import digest
from ocean_auth.tables import TokenRow, UserRow
from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import Bearer, IssuedToken, NewToken, Role, Token, TokenKind, UserStatus
from ocean_shared.contracts.messages import Caller, Ids, Nothing, Page, Paging, Ref
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, forbidden, not_found, unauthenticated
from ocean_shared.store import acts
from ocean_shared.store.database import Database
from ocean_shared.store.queries import page
from ocean_shared.store.transaction import Transaction

SESSION_DAYS = 30
MAX_OF_A_KIND = 100
_INVALID = "This token is unknown, revoked or expired. Sign in again: `ocean login`."
_HOLDERS = sa.select(
    *map(col, (TokenRow.id, TokenRow.user_id, TokenRow.expires_at, UserRow.name, UserRow.status, UserRow.role))
).join(UserRow)


async def authenticate(db: Database, _: Caller, bearer: Bearer) -> Caller:
    return _unless_expired(*await db.recall(_holder, "digest", digest(bearer.token)))


async def authenticate_by_id(db: Database, _: Caller, token: Ref) -> Caller:
    return _unless_expired(*await db.recall(_holder, "id", token.id))


def confirm(tx: Transaction, _: Caller, tokens: Ids) -> Page[Caller]:
    rows = tx.connection().execute(_HOLDERS.where(col(TokenRow.id).in_(tokens.ids)))
    valid = (row for row in rows if not (row.status.shut_out or _has_passed(row.expires_at)))
    return Page(items=[_caller(row) for row in valid])


def _caller(row: sa.Row[*tuple[Any, ...]]) -> Caller:
    approved, admin = row.status is UserStatus.ACTIVE, row.role is Role.ADMIN
    return Caller(id=row.user_id, name=row.name, approved=approved, admin=admin, token_id=row.id)


def _holder(tx: Transaction, column: str, value: str) -> tuple[Caller, datetime | None]:
    found = tx.connection().execute(_HOLDERS.where(getattr(TokenRow, column) == value)).first()
    if not found:
        raise unauthenticated("invalid_token", _INVALID)
    caller = _unless_expired(_caller(found), found.expires_at)
    if found.status.shut_out:
        _refuse_shut_out(tx.get_one(UserRow, found.user_id))
    return caller, found.expires_at


def _has_passed(expires_at: datetime | None) -> bool:
    return expires_at is not None and expires_at <= now()


def _unless_expired(caller: Caller, expires_at: datetime | None) -> Caller:
    if _has_passed(expires_at):
        raise unauthenticated("invalid_token", _INVALID)
    return caller


def open_session(tx: Transaction, user: UserRow, address: str) -> IssuedToken:
    _refuse_shut_out(user)
    for oldest in _live(tx, user.id, TokenKind.SESSION)[MAX_OF_A_KIND - 1 :]:
        tx.delete(oldest)
    users.record(tx, user, AuditAction.USER_SIGNED_IN, detail=address)
    return _issue(tx, user.id, TokenKind.SESSION, f"Sign-in from {address}", SESSION_DAYS)


def create(tx: Transaction, caller: Caller, new: NewToken) -> IssuedToken:
    if len(_live(tx, caller.id, TokenKind.API)) >= MAX_OF_A_KIND:
        raise conflict("too_many_tokens", f"You have {MAX_OF_A_KIND} API tokens. Revoke one first.")
    token = _issue(tx, caller.id, TokenKind.API, new.name, new.days)
    acts.record(tx, caller, AuditAction.TOKEN_CREATED, token.id, token.name, caller.person)
    return token


def list_tokens(tx: Transaction, caller: Caller, paging: Paging) -> Page[Token]:
    return page(tx, select(TokenRow).where(TokenRow.user_id == caller.id), paging, lambda row: Token(**dict(row)))


def revoke(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    token = tx.get(TokenRow, ref.id)
    if not token or token.user_id != caller.id:
        raise not_found("token")
    tx.delete(token)
    if token.id == caller.token_id and token.kind is TokenKind.SESSION:
        users.record(tx, users.load(tx, caller.id), AuditAction.USER_SIGNED_OUT)
    else:
        acts.record(tx, caller, AuditAction.TOKEN_REVOKED, token.id, token.name, caller.person)
    return Nothing()


def end_session(tx: Transaction, _: Caller, bearer: Bearer) -> Nothing:
    """By its secret, so that a suspended user can sign out too."""
    if token := tx.exec(select(TokenRow).where(TokenRow.digest == digest(bearer.token))).first():
        user = users.load(tx, token.user_id)
        revoke(tx, Caller(id=user.id, name=user.name, token_id=token.id), Ref(id=token.id))
    return Nothing()


def revoke_other_sessions(tx: Transaction, caller: Caller) -> None:
    for session in _live(tx, caller.id, TokenKind.SESSION):
        if session.id != caller.token_id:
            tx.delete(session)


def revoke_all(tx: Transaction, user_id: str) -> None:
    tx.exec(delete(TokenRow).where(col(TokenRow.user_id) == user_id))


def _refuse_shut_out(user: UserRow) -> None:
    if user.status.shut_out:
        raise forbidden(user.status, str(users.notice(user)))


def _live(tx: Transaction, user_id: str, kind: TokenKind) -> list[TokenRow]:
    """Newest first. Drops the expired ones on the way."""
    tx.exec(delete(TokenRow).where(col(TokenRow.user_id) == user_id, col(TokenRow.expires_at) <= now()))
    return list(tx.exec(select(TokenRow).filter_by(user_id=user_id, kind=kind).order_by(col(TokenRow.id).desc())))


def _issue(tx: Transaction, user_id: str, kind: TokenKind, name: str, days: int | None) -> IssuedToken:
    secret = f"ocean_{secrets.token_hex(24)}"
    expires_at = now() + timedelta(days=days) if days else None
    row = TokenRow(
        id=new_id("tok"), user_id=user_id, digest=digest(secret), name=name, kind=kind, expires_at=expires_at
    )
    tx.add(row)
    return IssuedToken(**dict(row), token=secret)
