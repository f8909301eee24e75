"""Signing in through the provider, and linking an account there to one here. An e-mail address links nothing."""

from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError
from sqlmodel import select

from ocean_auth import sign_up, tokens, tries, users
from ocean_auth.oidc import Provider, Subject
from ocean_auth.settings import Settings
from ocean_auth.tables import IdentityRow, UserRow
from ocean_shared.contracts import auth
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import Email, Identity, IssuedToken, SsoAttempt, SsoProof
from ocean_shared.contracts.fields import Name
from ocean_shared.contracts.messages import Caller, Nothing, Ref
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, forbidden, not_found
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction


def serve(service: Service, settings: Settings) -> None:
    db, provider = service.db, _provider(settings)

    async def approach(caller: Caller) -> Provider:
        if not provider:
            raise conflict("no_sso", "This Ocean has no single sign-on. Sign in with a password.")
        await db.write(tries.spend, tries.for_provider(caller.address))
        return provider

    async def begin(caller: Caller, _: Nothing) -> SsoAttempt:
        return await (await approach(caller)).begin()

    async def sign_in(caller: Caller, proof: SsoProof) -> IssuedToken:
        return await db.write(_sign_in, caller, await (await approach(caller)).identify(proof))

    async def link(caller: Caller, proof: SsoProof) -> Identity:
        return await db.write(_link, caller, await (await approach(caller)).identify(proof))

    service.answers(auth.BEGIN_SSO, begin)
    service.answers(auth.SIGN_IN_BY_SSO, sign_in)
    service.answers(auth.LINK_IDENTITY, link)
    service.writes(auth.UNLINK_IDENTITY, _unlink)
    service.reads(auth.GET_INSTALLATION, partial(sign_up.installation, provider.name if provider else None))


def _provider(settings: Settings) -> Provider | None:
    if not (settings.oidc_issuer and settings.oidc_client_id and settings.oidc_client_secret and settings.public_url):
        return None
    return Provider(
        name=settings.oidc_name or urlsplit(settings.oidc_issuer).netloc,
        issuer=settings.oidc_issuer,
        client_id=settings.oidc_client_id,
        client_secret=settings.oidc_client_secret,
        redirect_uri=f"{settings.public_url.rstrip('/')}/sso",
    )


def _sign_in(tx: Transaction, caller: Caller, subject: Subject) -> IssuedToken:
    known = _find(tx, subject)
    user = users.load(tx, known.user_id) if known else _admit(tx, caller, subject)
    return tokens.open_session(tx, user, caller.address)


def _admit(tx: Transaction, caller: Caller, subject: Subject) -> UserRow:
    if not (email := _claim(subject, "email", Email)):
        detail = "The sign-in provider gave no e-mail address for you. Register with a password, or ask an admin."
        raise forbidden("sso_no_email", detail)
    if users.by_email(tx, email):
        detail = "This e-mail address has an account. Sign in with its password, then link the two in your profile."
        raise conflict("email_taken", detail)
    tries.spend(tx, tries.for_sign_up(caller.address))
    user = sign_up.add_pending(tx, email, _claim(subject, "name", Name) or email.partition("@")[0][:63], "")
    _add(tx, user, subject)
    sign_up.register(tx, user)
    return user


def _link(tx: Transaction, caller: Caller, subject: Subject) -> Identity:
    user = users.load_present(tx, caller.id)
    if known := _find(tx, subject):
        if known.user_id != user.id:
            detail = (
                "That sign-in belongs to another account here. Unlink it there, or ask an admin to remove that one."
            )
            raise conflict("identity_taken", detail)
        return Identity(**dict(known))
    if tx.exec(select(IdentityRow).filter_by(user_id=user.id, issuer=subject.issuer)).first():
        raise conflict("already_linked", "Your account is linked to another sign-in there. Unlink that first.")
    row = _add(tx, user, subject)
    users.record(tx, user, AuditAction.IDENTITY_LINKED, detail=f"{row.email} {row.issuer}".strip())
    users.announce(tx, user, "updated", caller)
    return Identity(**dict(row))


def _unlink(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    row, user = tx.get(IdentityRow, ref.id), users.load(tx, caller.id)
    if not row or row.user_id != user.id:
        raise not_found("linked sign-in")
    if not user.password_hash:
        raise conflict("no_password", "You have no password, so this is your only way in. Ask an admin for a reset.")
    tx.delete(row)
    tokens.revoke_other_sessions(tx, caller)  # it may have been another person's
    users.record(tx, user, AuditAction.IDENTITY_UNLINKED, detail=f"{row.email} {row.issuer}".strip())
    users.announce(tx, user, "updated", caller)
    return Nothing()


def _find(tx: Transaction, subject: Subject) -> IdentityRow | None:
    return tx.exec(select(IdentityRow).filter_by(issuer=subject.issuer, subject=subject.id)).first()


def _add(tx: Transaction, user: UserRow, subject: Subject) -> IdentityRow:
    email = _claim(subject, "email", Email)
    row = IdentityRow(id=new_id("idn"), user_id=user.id, issuer=subject.issuer, subject=subject.id, email=email)
    tx.add(row)
    return row


def _claim(subject: Subject, name: str, kind: Any) -> str:
    """Held to the rules for what users type. Empty if it breaks them."""
    with suppress(ValidationError):
        return str(TypeAdapter(kind).validate_python(subject.claims.get(name)))
    return ""
