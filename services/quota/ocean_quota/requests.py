"""Quota requests, and admins' decisions on them."""

from datetime import timedelta

from sqlmodel import select

from ocean_quota.claims import QUEUE
from ocean_quota.settings import Settings
from ocean_quota.tables import RequestRow
from ocean_shared.clock import now
from ocean_shared.contracts.auth import Verdict
from ocean_shared.contracts.messages import About, Caller, Page, Person, Ref
from ocean_shared.contracts.quota import REQUEST, NewQuotaRequest, QuotaRequest, RequestFilter, RequestStatus
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, invalid, not_found
from ocean_shared.store import receipts
from ocean_shared.store.database import Transaction
from ocean_shared.store.queries import count, matching, page

MAX_PENDING = 20
HORIZON = timedelta(days=5 * 365)


def submit(settings: Settings, tx: Transaction, caller: Caller, new: NewQuotaRequest) -> QuotaRequest:
    if earlier := receipts.find(tx, caller, new):
        return get(tx, caller, Ref(id=earlier))
    today = settings.today()
    if new.end < new.start:
        raise invalid("invalid_period", f"The period ends on {new.end}, before it starts. Swap the dates.", "end")
    if new.end < today:
        raise invalid("invalid_period", f"That period is over: today is {today}. Choose a later end.", "end")
    if new.end > today + HORIZON:
        raise invalid("invalid_period", "A period must end within five years. Choose an earlier end.", "end")
    if count(tx, select(RequestRow.id).filter_by(owner_id=caller.id, status=RequestStatus.PENDING)) >= MAX_PENDING:
        raise conflict(
            "too_many_requests", f"{MAX_PENDING} of your requests wait already. Ask an admin to decide them."
        )
    row = RequestRow(id=new_id("req"), owner_id=caller.id, owner_name=caller.name, **dict(new))
    tx.add(row)
    receipts.keep(tx, caller, new, row.id)
    tx.emit(REQUEST, "submitted", _view(row), caller)
    return _view(row)


def get(tx: Transaction, caller: Caller, ref: Ref) -> QuotaRequest:
    return _view(_load(tx, caller, ref.id))


def list_requests(tx: Transaction, caller: Caller, wanted: RequestFilter) -> Page[QuotaRequest]:
    owner_id = None if caller.admin and wanted.all is not False else caller.id
    return page(tx, matching(select(RequestRow), owner_id=owner_id, status=wanted.status), wanted, _view)


def approve(settings: Settings, tx: Transaction, caller: Caller, verdict: About[Verdict]) -> QuotaRequest:
    row = _load(tx, caller, verdict.id)
    if row.status is RequestStatus.PENDING and row.end < settings.today():
        raise conflict("period_over", f"This request's period ended on {row.end}. Reject it, and ask for a new one.")
    tx.touch(QUEUE)
    return _decide(tx, caller, row, RequestStatus.APPROVED, verdict.body.note)


def reject(tx: Transaction, caller: Caller, verdict: About[Verdict]) -> QuotaRequest:
    return _decide(tx, caller, _load(tx, caller, verdict.id), RequestStatus.REJECTED, verdict.body.note)


def _decide(tx: Transaction, caller: Caller, row: RequestRow, status: RequestStatus, note: str) -> QuotaRequest:
    if row.status is RequestStatus.PENDING:
        row.status, row.note, row.decided_by, row.decided_at = status, note, caller.person, now()
        row.version += 1
        tx.emit(REQUEST, status.value, _view(row), caller)
    elif row.status is not status:
        raise conflict("already_decided", f"This request is {row.status} already. Its owner can make a new one.")
    return _view(row)


def _load(tx: Transaction, caller: Caller, request_id: str) -> RequestRow:
    row = tx.get(RequestRow, request_id)
    if not row or not caller.may_see(row.owner_id):
        raise not_found("quota request")
    return row


def _view(row: RequestRow) -> QuotaRequest:
    return QuotaRequest(**dict(row), owner=Person(id=row.owner_id, name=row.owner_name))
