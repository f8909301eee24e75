"""Quota requests, and admins' decisions on them."""

from datetime import timedelta

from sqlmodel import select

from ocean_quota.claims import QUEUE
from ocean_quota.settings import Settings
from ocean_quota.tables import RequestRow
from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import Verdict
from ocean_shared.contracts.messages import About, Caller, Page, Person, Ref
from ocean_shared.contracts.quota import (
    REQUEST,
    Approval,
    NewQuotaRequest,
    QuotaRequest,
    RequestFilter,
    RequestStatus,
    Terms,
)
from ocean_shared.ids import new_id
from ocean_shared.problems import Refusal, conflict, invalid, not_found
from ocean_shared.store import acts, receipts
from ocean_shared.store.database import Transaction
from ocean_shared.store.queries import count, matching, page

MAX_PENDING = 20
HORIZON = timedelta(days=5 * 365)


def submit(settings: Settings, tx: Transaction, caller: Caller, new: NewQuotaRequest) -> QuotaRequest:
    if earlier := receipts.find(tx, caller, new):
        return get(tx, caller, Ref(id=earlier))
    terms = Terms(**dict(new))
    _require_valid(settings, terms)
    if count(tx, select(RequestRow.id).filter_by(owner_id=caller.id, status=RequestStatus.PENDING)) >= MAX_PENDING:
        raise conflict(
            "too_many_requests", f"{MAX_PENDING} of your requests wait already. Ask an admin to decide them."
        )
    row = RequestRow(id=new_id("req"), owner_id=caller.id, owner_name=caller.name, **dict(new))
    tx.add(row)
    receipts.keep(tx, caller, new, row.id)
    tx.emit(REQUEST, "submitted", _view(row), caller)
    _record(tx, caller, row, AuditAction.QUOTA_REQUEST_SUBMITTED, row.reason)
    return _view(row)


def get(tx: Transaction, caller: Caller, ref: Ref) -> QuotaRequest:
    return _view(_load(tx, caller, ref.id))


def list_requests(tx: Transaction, caller: Caller, wanted: RequestFilter) -> Page[QuotaRequest]:
    owner_id = None if caller.admin and wanted.all is not False else caller.id
    return page(tx, matching(select(RequestRow), owner_id=owner_id, status=wanted.status), wanted, _view)


def approve(settings: Settings, tx: Transaction, caller: Caller, verdict: About[Approval]) -> QuotaRequest:
    row = _load(tx, caller, verdict.id)
    asked = Terms(**dict(row))
    granted = asked.model_copy(update=verdict.body.model_dump(exclude={"note"}, exclude_none=True))
    if granted != asked:
        if row.status is not RequestStatus.PENDING:
            raise _already_decided(row)
        _require_valid(settings, granted)
        row.sqlmodel_update({**dict(granted), "requested": asked})
    elif row.status is RequestStatus.PENDING and row.end < settings.today():
        raise conflict("period_over", f"This request's period ended on {row.end}. Give it a later end, or reject it.")
    tx.touch(QUEUE)
    return _decide(tx, caller, row, RequestStatus.APPROVED, verdict.body.note)


def reject(tx: Transaction, caller: Caller, verdict: About[Verdict]) -> QuotaRequest:
    return _decide(tx, caller, _load(tx, caller, verdict.id), RequestStatus.REJECTED, verdict.body.note)


def _decide(tx: Transaction, caller: Caller, row: RequestRow, status: RequestStatus, note: str) -> QuotaRequest:
    if row.status is RequestStatus.PENDING:
        row.status, row.note, row.decided_by, row.decided_at = status, note, caller.person, now()
        row.version += 1
        tx.emit(REQUEST, status.value, _view(row), caller)
        action = AuditAction.QUOTA_REQUEST_AMENDED if row.requested else AuditAction(f"quota_request.{status}")
        _record(tx, caller, row, action, note)
    elif row.status is not status:
        raise _already_decided(row)
    return _view(row)


def _already_decided(row: RequestRow) -> Refusal:
    return conflict("already_decided", f"This request is {row.status} already. Its owner can make a new one.")


def _require_valid(settings: Settings, terms: Terms) -> None:
    today = settings.today()
    if terms.end < terms.start:
        raise invalid("invalid_period", f"The period ends on {terms.end}, before it starts. Swap the dates.", "end")
    if terms.end < today:
        raise invalid("invalid_period", f"That period is over: today is {today}. Choose a later end.", "end")
    if terms.end > today + HORIZON:
        raise invalid("invalid_period", "A period must end within five years. Choose an earlier end.", "end")


def _record(tx: Transaction, caller: Caller, row: RequestRow, action: AuditAction, text: str) -> None:
    terms = str(Terms(**dict(row)))
    acts.record(tx, caller, action, row.id, "", _view(row).owner, f"{terms}: {text}" if text else terms)


def _load(tx: Transaction, caller: Caller, request_id: str) -> RequestRow:
    row = tx.get(RequestRow, request_id)
    if not row or not caller.may_see(row.owner_id):
        raise not_found("quota request")
    return row


def _view(row: RequestRow) -> QuotaRequest:
    return QuotaRequest(**dict(row), owner=Person(id=row.owner_id, name=row.owner_name))
