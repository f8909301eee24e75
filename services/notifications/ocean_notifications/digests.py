"""What waits to leave Ocean. Each recipient has one digest, so neither a flood nor an outage piles up messages."""

from datetime import UTC, datetime, timedelta

from sqlmodel import col, select

from ocean_notifications.tables import Channel, Digest, DigestRow, Line
from ocean_shared.clock import now
from ocean_shared.store.transaction import Transaction

MAX_LINES_PER_OCCASION = 20  # by occasion, so that a flood of Jobs does not crowd out a warning
MAX_RETRY_SECONDS = 900
MAX_FAILURES = 105  # a day
BURST = 10
_LONG_AGO = datetime.fromtimestamp(0, UTC)


def add(tx: Transaction, channel: Channel, user_id: str, line: Line) -> None:
    row = tx.get(DigestRow, (channel, user_id)) or DigestRow(channel=channel, user_id=user_id, due_at=_LONG_AGO)
    digest = row.waiting or Digest()
    if sum(each.occasion is line.occasion for each in digest.lines) < MAX_LINES_PER_OCCASION:
        row.waiting = Digest(lines=[*digest.lines, line], more=digest.more)
    else:
        row.waiting = Digest(lines=digest.lines, more=digest.more + 1)
    tx.add(row)
    tx.touch(channel)


def first(tx: Transaction, channel: Channel) -> DigestRow | None:
    waiting = select(DigestRow).filter_by(channel=channel).where(col(DigestRow.waiting).is_not(None))
    return tx.exec(waiting.order_by(col(DigestRow.due_at)).limit(1)).first()


def settle(tx: Transaction, taken: DigestRow, interval: int) -> None:
    """Removes what was sent or given up. What came meanwhile stays."""
    row, sent = tx.get_one(DigestRow, (taken.channel, taken.user_id)), taken.waiting or Digest()
    digest = row.waiting or Digest()
    rest = Digest(lines=digest.lines[len(sent.lines) :], more=digest.more - sent.more)
    row.waiting = rest if rest.lines or rest.more else None
    # Each message costs an interval, and a quiet recipient saves up for a burst: `due_at` falls behind the clock.
    cost = timedelta(seconds=interval)
    row.due_at, row.failures = max(row.due_at, now() - (BURST - 1) * cost) + cost, 0


def postpone(tx: Transaction, taken: DigestRow) -> None:
    row = tx.get_one(DigestRow, (taken.channel, taken.user_id))
    row.due_at = now() + timedelta(seconds=min(2**row.failures, MAX_RETRY_SECONDS))
    row.failures += 1
    if row.failures >= MAX_FAILURES:
        settle(tx, taken, 0)


def retry_now(tx: Transaction, channel: Channel) -> None:
    for row in tx.exec(select(DigestRow).filter_by(channel=channel).where(DigestRow.failures > 0)):
        row.due_at, row.failures = _LONG_AGO, 0
    tx.touch(channel)
