"""Turns events into notifications, once each however often they are delivered."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from sqlmodel import col, delete, select

from ocean_notifications import digests, inbox, occasions, recipients
from ocean_notifications.occasions import Crowd, News
from ocean_notifications.tables import Channel, LabRow, Line, MarkRow
from ocean_shared.clock import now
from ocean_shared.contracts.auth import User
from ocean_shared.contracts.messages import Event, State
from ocean_shared.contracts.workloads import Kind, Workload
from ocean_shared.service import Change
from ocean_shared.store.transaction import Transaction

MARKS_KEPT_FOR = timedelta(days=90)
MAX_MARKS = 500_000


def hear(read: Callable[[str, Event[State]], News | None], verb: str, event: Event[State]) -> Change | None:
    news = read(verb, event)
    return partial(_tell_once, news, event) if news else None


def hear_of_user(verb: str, event: Event[User]) -> Change:
    def follow_and_tell(tx: Transaction) -> None:
        recipients.follow(tx, event.object)
        if news := occasions.of_user(verb, event):
            _tell_once(news, event, tx)

    return follow_and_tell


def hear_of_workload(verb: str, event: Event[Workload]) -> Change | None:
    if key := occasions.own_stop(verb, event):
        return lambda tx: _mark(tx, key)
    return hear(occasions.of_job if event.object.kind is Kind.JOB else occasions.of_instance, verb, event)


def prune(tx: Transaction) -> None:
    beyond = tx.exec(select(MarkRow.at).order_by(col(MarkRow.at).desc()).offset(MAX_MARKS).limit(1)).first()
    oldest = now() - MARKS_KEPT_FOR
    tx.exec(delete(MarkRow).where(col(MarkRow.at) <= max(beyond or oldest, oldest)))


def _mark(tx: Transaction, key: str) -> bool:
    """False if it was marked before."""
    if tx.get(MarkRow, key):
        return False
    tx.add(MarkRow(key=key))
    return True


def _tell_once(news: News, event: Event[State], tx: Transaction) -> None:
    lab = tx.get_one(LabRow, 1)
    if event.at >= max(lab.since, now() - MARKS_KEPT_FOR) and _mark(tx, news.key or event.id):
        _tell(tx, lab, news)


def _tell(tx: Transaction, lab: LabRow, news: News) -> None:
    line, people = Line(occasion=news.occasion, text=news.text, path=news.path), recipients.among(tx, news.to)
    for person in people:
        inbox.add(tx, person, line)
        if lab.smtp and news.occasion in recipients.mailed_occasions(tx, person.id):
            digests.add(tx, Channel.SMTP, person.id, line)
    if people and lab.webhook_url and news.occasion in lab.webhook_occasions:
        text = news.text if isinstance(news.to, Crowd) else f"{news.to.name}: {news.text}"
        digests.add(tx, Channel.WEBHOOK, "", line.model_copy(update={"text": text}))
