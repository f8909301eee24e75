"""What the auth service stores. No secret is here but as a hash."""

from datetime import datetime

import sqlalchemy as sa
from sqlmodel import Field

from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import Role, TokenKind, UserStatus
from ocean_shared.store import columns


class Table(columns.Row, registry=columns.new_registry()):
    pass


class UserRow(Table, table=True):
    __tablename__ = "users"

    id: str = Field(primary_key=True)
    version: int = 0
    email: str = Field(unique=True)
    """A removed user's follows their id and a space, which frees it."""
    name: str
    password_hash: str
    """Empty for one who has no password."""
    status: UserStatus = columns.word(UserStatus, default=UserStatus.PENDING, index=True)
    role: Role = columns.word(Role, default=Role.RESEARCHER)
    note: str = ""
    created_at: datetime = columns.time(default_factory=now)


class IdentityRow(Table, table=True):
    __tablename__ = "identities"
    __table_args__ = (sa.Index("ix_identities_by_subject", "issuer", "subject", unique=True),)

    id: str = Field(primary_key=True)
    user_id: str = Field(foreign_key="users.id", index=True)
    issuer: str
    subject: str
    email: str
    created_at: datetime = columns.time(default_factory=now)


class TokenRow(Table, table=True):
    __tablename__ = "tokens"

    id: str = Field(primary_key=True)
    user_id: str = Field(foreign_key="users.id", index=True)
    digest: str = Field(unique=True)
    name: str
    kind: TokenKind = columns.word(TokenKind)
    created_at: datetime = columns.time(default_factory=now)
    expires_at: datetime | None = columns.time()


class SshKeyRow(Table, table=True):
    __tablename__ = "ssh_keys"

    id: str = Field(primary_key=True)
    user_id: str = Field(foreign_key="users.id", index=True)
    name: str
    public_key: str
    fingerprint: str
    created_at: datetime = columns.time(default_factory=now)


class GroupRow(Table, table=True):
    """A deleted one stays, with no members, so that a service that missed the event still learns of it."""

    __tablename__ = "groups"

    id: str = Field(primary_key=True)
    version: int = 0
    name: str = Field(index=True)
    gpus: int | None
    storage: int | None = columns.big()
    created_at: datetime = columns.time(default_factory=now)
    deleted: bool = False


class MemberRow(Table, table=True):
    __tablename__ = "members"

    group_id: str = Field(foreign_key="groups.id", primary_key=True)
    user_id: str = Field(foreign_key="users.id", primary_key=True, index=True)


class CodeRow(Table, table=True):
    """A one-time code: a password reset for a user or, with no user, the set-up of the first admin."""

    __tablename__ = "codes"

    digest: str = Field(primary_key=True)
    user_id: str | None = Field(foreign_key="users.id")
    expires_at: datetime = columns.time()


class TryRow(Table, table=True):
    __tablename__ = "tries"

    id: int | None = Field(default=None, primary_key=True)
    key: str = Field(index=True)
    batch: str = Field(index=True)
    expires_at: datetime = columns.time(index=True)


class NoticeRow(Table, table=True):
    """The only row."""

    __tablename__ = "notice"

    id: int = Field(default=1, primary_key=True)
    version: int = 0
    text: str = ""
    updated_at: datetime | None = columns.time(default=None)


class AuditRow(Table, table=True):
    __tablename__ = "audit"
    __table_args__ = (sa.Index("ix_audit_by_actor", "actor_id", "id"),)

    id: str = Field(primary_key=True)
    at: datetime = columns.time(index=True)
    actor_id: str
    actor_name: str
    action: AuditAction = columns.word(AuditAction)
    object_id: str
    object_name: str
    owner_id: str | None
    owner_name: str | None
    detail: str
