"""Sends each channel's digests as they fall due."""

import asyncio
from contextlib import suppress

from ocean_notifications import credentials, digests, recipients
from ocean_notifications.failures import Undelivered
from ocean_notifications.tables import Channel, Digest, DigestRow, LabRow
from ocean_shared.clock import now
from ocean_shared.keyed import Signals
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction


async def keep_sending(db: Database, added: Signals, interval: int, channel: Channel) -> None:
    while True:
        with added.watch(channel) as news:
            row = await db.read(digests.first, channel)
            wait = (row.due_at - now()).total_seconds() if row else None
            if row and wait is not None and wait <= 0:
                await _deliver(db, row, interval)
                continue
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), wait)


async def send(db: Database, channel: Channel, user_id: str, digest: Digest) -> bool:
    """False when there is nowhere to send it. Keeps the outcome for the admins."""
    lab, address = await db.read(lambda tx: (tx.get_one(LabRow, 1), recipients.address(tx, user_id)))
    smtp, url = await db.read(credentials.opened, lab)
    try:
        # Imported here, since many labs use neither.
        if channel is Channel.SMTP and smtp and address:
            from ocean_notifications import mail

            await mail.send(smtp, address, digest, lab.public_url)
        elif channel is Channel.WEBHOOK and url:
            from ocean_notifications import webhook

            await webhook.send(url, digest, lab.public_url)
        else:
            return False
    except Undelivered as failure:
        await db.write(_keep_outcome, channel, lab, str(failure))
        raise
    await db.write(_keep_outcome, channel, lab, None)
    return True


async def _deliver(db: Database, row: DigestRow, interval: int) -> None:
    await db.write(lambda _: None)  # refused to an older copy, or each would send it
    try:
        await send(db, row.channel, row.user_id, row.waiting or Digest())
    except Undelivered as failure:
        await (db.write(digests.settle, row, interval) if failure.final else db.write(digests.postpone, row))
    else:
        await db.write(digests.settle, row, interval)


def _keep_outcome(tx: Transaction, channel: Channel, used: LabRow, error: str | None) -> None:
    """Unless the channel was changed meanwhile."""
    lab = tx.get_one(LabRow, 1)
    (smtp, url), (used_smtp, used_url) = credentials.opened(tx, lab), credentials.opened(tx, used)
    if channel is Channel.SMTP and smtp == used_smtp:
        lab.smtp_error = error
    elif channel is Channel.WEBHOOK and url == used_url:
        lab.webhook_error = error
