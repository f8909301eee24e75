"""Messages of the auth service."""

import re
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from ocean_shared.contracts.fields import Input, Name, Note, Search
from ocean_shared.contracts.messages import About, Access, Caller, Checksum, Ids, Nothing, Page, Paging, Ref, Rpc, Topic

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


def _email(text: str) -> str:
    email = text.strip().lower()
    if not (_EMAIL.fullmatch(email) and email.isprintable()):
        raise ValueError("Write an e-mail address, such as name@example.org.")
    return email


Email = Annotated[str, Field(max_length=254), AfterValidator(_email)]
Password = Annotated[str, Field(min_length=8, max_length=256)]
Secret = Annotated[str, Field(max_length=256)]


class UserStatus(StrEnum):
    PENDING = "pending"
    ACTIVE = "active"
    REJECTED = "rejected"
    SUSPENDED = "suspended"
    REMOVED = "removed"

    @property
    def shut_out(self) -> bool:
        return self in (UserStatus.SUSPENDED, UserStatus.REMOVED)


class Role(StrEnum):
    RESEARCHER = "researcher"
    ADMIN = "admin"


class SshKey(BaseModel):
    id: str
    name: str
    public_key: str
    fingerprint: str
    created_at: datetime


class Identity(BaseModel):
    """An account at the sign-in provider that opens an account here."""

    id: str
    issuer: str
    email: str
    """As the provider gave it when they were linked. Empty if it gave none."""
    created_at: datetime


class User(BaseModel):
    id: str
    version: int
    email: str
    name: str
    status: UserStatus
    role: Role
    notice: str | None
    """What a user who is not active should know."""
    ssh_keys: list[SshKey]
    created_at: datetime
    has_password: bool = True
    identities: list[Identity] = []


class NewUser(Input):
    email: Email
    name: Name
    password: Password


class FirstAdmin(NewUser):
    code: Secret


class Credentials(Input):
    email: Email
    password: Secret


class SsoAttempt(BaseModel):
    """Ocean keeps none of this. The page keeps `state` and `verifier`, and goes to `url`."""

    url: str
    redirect_uri: str
    state: str
    verifier: str


class SsoProof(Input):
    code: Annotated[str, Field(pattern=r"^[ -~]+$", max_length=8192)]
    """What the provider sent the browser back with."""
    verifier: Annotated[str, Field(pattern=r"^[A-Za-z0-9._~-]+$", min_length=43, max_length=128)]


class UserFilter(Paging):
    status: UserStatus | None = None
    email: Email | None = None
    q: Search | None = None


class Verdict(Input):
    note: Note = ""


class PasswordChange(Input):
    current_password: Secret
    new_password: Password


class PasswordReset(BaseModel):
    code: str
    expires_at: datetime


class NewPassword(Input):
    code: Secret
    password: Password


class NewSshKey(Input):
    public_key: Annotated[str, Field(max_length=8192)]
    name: Name | None = None


class NewToken(Input):
    name: Name
    days: Annotated[int, Field(ge=1, le=3650)] | None = None
    """How long it lasts; until revoked when absent."""


class TokenKind(StrEnum):
    SESSION = "session"
    API = "api"


class Token(BaseModel):
    id: str
    name: str
    kind: TokenKind
    created_at: datetime
    expires_at: datetime | None


class IssuedToken(Token):
    token: str
    """Shown this once: Ocean keeps only its hash."""


class Bearer(BaseModel):
    token: str


class SetupCode(BaseModel):
    code: str | None
    """None once there is an admin."""


class Installation(BaseModel):
    needs_setup: bool
    """It has no admin yet."""
    sso: str | None = None
    """The name of its sign-in provider, if it has one."""


class BrowserSession(Installation):
    user: User | None
    notice: str | None
    """Why the cookie's user is kept out, when they are suspended."""


class NewNotice(Input):
    text: Note
    """Empty takes the notice down."""


class Notice(BaseModel):
    text: str
    version: int
    updated_at: datetime | None


NOTICE = Topic("auth", "notice", Notice, ("updated",))
USER = Topic(
    "auth",
    "user",
    User,
    ("registered", "approved", "rejected", "suspended", "removed", "promoted", "demoted", "updated"),
)

SIGN_UP = Rpc("auth", "sign_up", NewUser, User, Access.ANYONE)
SET_UP = Rpc("auth", "set_up", FirstAdmin, User, Access.ANYONE)
SIGN_IN = Rpc("auth", "sign_in", Credentials, IssuedToken, Access.ANYONE)
BEGIN_SSO = Rpc("auth", "begin_sso", Nothing, SsoAttempt, Access.ANYONE)
SIGN_IN_BY_SSO = Rpc("auth", "sign_in_by_sso", SsoProof, IssuedToken, Access.ANYONE)
LINK_IDENTITY = Rpc("auth", "link_identity", SsoProof, Identity, Access.SIGNED_IN)
UNLINK_IDENTITY = Rpc("auth", "unlink_identity", Ref, Nothing, Access.SIGNED_IN)
END_SESSION = Rpc("auth", "end_session", Bearer, Nothing, Access.ANYONE)
USE_PASSWORD_RESET = Rpc("auth", "use_password_reset", NewPassword, Nothing, Access.ANYONE)
GET_INSTALLATION = Rpc("auth", "get_installation", Nothing, Installation, Access.ANYONE)
GET_NOTICE = Rpc("auth", "get_notice", Nothing, Notice, Access.SIGNED_IN)
SET_NOTICE = Rpc("auth", "set_notice", NewNotice, Notice, Access.ADMIN)
GET_ME = Rpc("auth", "get_me", Nothing, User, Access.SIGNED_IN)
CHANGE_PASSWORD = Rpc("auth", "change_password", PasswordChange, Nothing, Access.SIGNED_IN)
ADD_SSH_KEY = Rpc("auth", "add_ssh_key", NewSshKey, SshKey, Access.SIGNED_IN)
LIST_SSH_KEYS = Rpc("auth", "list_ssh_keys", Paging, Page[SshKey], Access.SIGNED_IN)
REMOVE_SSH_KEY = Rpc("auth", "remove_ssh_key", Ref, Nothing, Access.SIGNED_IN)
CREATE_TOKEN = Rpc("auth", "create_token", NewToken, IssuedToken, Access.APPROVED)
LIST_TOKENS = Rpc("auth", "list_tokens", Paging, Page[Token], Access.SIGNED_IN)
REVOKE_TOKEN = Rpc("auth", "revoke_token", Ref, Nothing, Access.SIGNED_IN)
LIST_USERS = Rpc("auth", "list_users", UserFilter, Page[User], Access.ADMIN)
GET_USER = Rpc("auth", "get_user", Ref, User, Access.ADMIN)
APPROVE_USER = Rpc("auth", "approve_user", Ref, User, Access.ADMIN)
REJECT_USER = Rpc("auth", "reject_user", About[Verdict], User, Access.ADMIN)
SUSPEND_USER = Rpc("auth", "suspend_user", About[Verdict], User, Access.ADMIN)
REMOVE_USER = Rpc("auth", "remove_user", Ref, Nothing, Access.ADMIN)
PROMOTE_USER = Rpc("auth", "promote_user", Ref, User, Access.ADMIN)
DEMOTE_USER = Rpc("auth", "demote_user", Ref, User, Access.ADMIN)
ISSUE_PASSWORD_RESET = Rpc("auth", "issue_password_reset", Ref, PasswordReset, Access.ADMIN)
AUTHENTICATE = Rpc("auth", "authenticate", Bearer, Caller, Access.SERVICE, timeout=5)
AUTHENTICATE_BY_ID = Rpc("auth", "authenticate_by_id", Ref, Caller, Access.SERVICE, timeout=5)
"""For a pass that was given on the strength of a token, and ends with it."""
CONFIRM_TOKENS = Rpc("auth", "confirm_tokens", Ids, Page[Caller], Access.SERVICE, timeout=5, poll=True)
"""The holders of those that are still valid."""
ISSUE_SETUP_CODE = Rpc("auth", "issue_setup_code", Nothing, SetupCode, Access.SERVICE)
SYNC_USER = Rpc("auth", "sync_user", Ref, User, Access.SERVICE)
CHECKSUM_USERS = Rpc("auth", "checksum_users", Nothing, Checksum, Access.SERVICE)
SYNC_USERS = Rpc("auth", "sync_users", UserFilter, Page[User], Access.SERVICE)
