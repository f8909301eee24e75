"""How admins set up e-mail and the webhook, and try them."""

import asyncio
import re
from urllib.parse import urlsplit

from ocean_notifications import credentials, delivery, digests
from ocean_notifications.failures import Undelivered
from ocean_notifications.tables import Channel, Digest, LabRow, Line
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller, Nothing
from ocean_shared.contracts.notifications import MAILBOX, Channels, ChannelsChange, NewSmtp, Occasion, Smtp, Trial
from ocean_shared.problems import invalid
from ocean_shared.store import acts
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction


def ensure(tx: Transaction) -> None:
    tx.add(lab := tx.get(LabRow, 1) or LabRow())
    if not lab.sealed and (lab.smtp or lab.webhook_url):  # a migration has no key to do this with
        credentials.keep(tx, lab, lab.smtp, lab.webhook_url)


def get(tx: Transaction, caller: Caller, _: Nothing) -> Channels:
    lab = tx.get_one(LabRow, 1)
    return Channels(
        smtp=Smtp(**lab.smtp.model_dump(exclude={"password"})) if lab.smtp else None,
        webhook_host=urlsplit(lab.webhook_url).hostname if lab.webhook_url else None,
        webhook_occasions=[occasion for occasion in Occasion if occasion in lab.webhook_occasions],
        public_url=lab.public_url,
        smtp_error=lab.smtp_error,
        webhook_error=lab.webhook_error,
    )


def change(tx: Transaction, caller: Caller, wanted: ChannelsChange) -> Channels:
    lab, given = tx.get_one(LabRow, 1), wanted.given
    smtp, url = credentials.opened(tx, lab)
    if "smtp" in given:
        smtp, lab.smtp_error = _smtp(wanted.smtp, smtp) if wanted.smtp else None, None
        digests.retry_now(tx, Channel.SMTP)
    if "webhook_url" in given:
        url, lab.webhook_error = _url(wanted.webhook_url, "webhook_url"), None
        digests.retry_now(tx, Channel.WEBHOOK)
    credentials.keep(tx, lab, smtp, url)
    if "webhook_occasions" in given:
        lab.webhook_occasions = list(wanted.webhook_occasions)
    if "public_url" in given:
        lab.public_url = _public_url(wanted.public_url)
    if given:
        acts.record(tx, caller, AuditAction.CHANNELS_UPDATED, detail=", ".join(given))
    return get(tx, caller, Nothing())


async def try_out(db: Database, caller: Caller, _: Nothing) -> Trial:
    line = Line(occasion=Occasion.LAB, text=f"This is a test of Ocean's notifications by {caller.name}.", path="/")

    async def sent(channel: Channel) -> bool | None:
        try:
            return await delivery.send(db, channel, caller.id, Digest(lines=[line])) or None
        except Undelivered:
            return False

    by_smtp, by_webhook = await asyncio.gather(sent(Channel.SMTP), sent(Channel.WEBHOOK))
    return Trial(smtp_sent=by_smtp, webhook_sent=by_webhook, channels=await db.read(get, caller, Nothing()))


def _smtp(new: NewSmtp, old: NewSmtp | None) -> NewSmtp:
    if not re.fullmatch(MAILBOX, new.sender):
        raise invalid("invalid", "Write the sender as a plain ASCII address, such as ocean@example.org.", "smtp.sender")
    login = new.user + (new.password or "")
    if not (login.isascii() and login.isprintable()):
        raise invalid("invalid", "Write the mail server's user and password in printable ASCII.", "smtp.password")
    if new.password is None and old and _login(old) == _login(new):
        new = new.model_copy(update={"password": old.password})
    if new.user and not new.password:
        raise invalid("invalid", "Give the password of this user on the mail server.", "smtp.password")
    return new


def _login(smtp: Smtp) -> tuple[object, ...]:
    """The stored password goes only where and how it was entered for: any admin could else have it sent in clear."""
    return smtp.host, smtp.port, smtp.security, smtp.user


def _url(text: str | None, field: str) -> str | None:
    if text is None:
        return None
    url = text.strip()
    try:
        parts = urlsplit(url)
        well_formed = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        well_formed = False
    if not (well_formed and re.fullmatch(r"[!-~]+", url)):
        raise invalid("invalid", "Write a whole http or https URL, in ASCII and with no spaces.", field)
    return url


def _public_url(text: str | None) -> str | None:
    url = _url(text, "public_url")
    if url and set(url) & set('?#@<>|&"'):
        raise invalid("invalid", "Give only the address of Ocean, such as https://ocean.example.org.", "public_url")
    return url and url.rstrip("/")
