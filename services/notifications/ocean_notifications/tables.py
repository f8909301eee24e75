"""What the notifications service stores."""

from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa
from pydantic import BaseModel
from sqlmodel import Field

from ocean_shared.clock import now
from ocean_shared.contracts.auth import UserStatus
from ocean_shared.contracts.notifications import NewSmtp, Occasion
from ocean_shared.store import columns


class Table(columns.Row, registry=columns.new_registry()):
    pass


class LabRow(Table, table=True):
    """The only row."""

    __tablename__ = "lab"

    id: int = Field(default=1, primary_key=True)
    since: datetime = columns.time(default_factory=now)
    """This service's first start. The stream holds older events, which are no news."""
    smtp: NewSmtp | None = columns.document(NewSmtp, default=None)
    webhook_url: str | None = None
    """Only as far as its host."""
    sealed: str | None = None
    """The whole of that, and the mail server's password."""
    webhook_occasions: list[str] = columns.json(default_factory=lambda: list(Occasion))
    public_url: str | None = None
    smtp_error: str | None = None
    webhook_error: str | None = None


class RecipientRow(Table, table=True):
    """What this service needs to know of a user."""

    __tablename__ = "recipients"

    id: str = Field(primary_key=True)
    version: int
    name: str
    email: str
    status: UserStatus = columns.word(UserStatus)
    admin: bool


class PreferencesRow(Table, table=True):
    __tablename__ = "preferences"

    user_id: str = Field(primary_key=True)
    email: list[str] = columns.json()


class NotificationRow(Table, table=True):
    __tablename__ = "notifications"
    __table_args__ = (sa.Index("ix_notifications_by_owner", "owner_id", "id"),)

    id: str = Field(primary_key=True)
    owner_id: str
    occasion: Occasion = columns.word(Occasion)
    text: str
    path: str
    read: bool = False
    created_at: datetime = columns.time(default_factory=now)


class MarkRow(Table, table=True):
    """Something that has been told, or is not to be."""

    __tablename__ = "marks"

    key: str = Field(primary_key=True)
    at: datetime = columns.time(default_factory=now, index=True)


class Channel(StrEnum):
    SMTP = "smtp"
    WEBHOOK = "webhook"


class Line(BaseModel):
    occasion: Occasion
    text: str
    path: str


class Digest(BaseModel):
    lines: list[Line] = []
    more: int = 0
    """How many further ones are only counted."""


class DigestRow(Table, table=True):
    """What waits to be sent to one recipient."""

    __tablename__ = "digests"

    channel: Channel = columns.word(Channel, primary_key=True)
    user_id: str = Field(primary_key=True)
    """Empty for the webhook, which is the whole lab's."""
    waiting: Digest | None = columns.document(Digest, default=None)
    due_at: datetime = columns.time()
    """Nothing goes before this: for the rate of messages, or after a failure."""
    failures: int = 0
