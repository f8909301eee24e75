"""Quota requests: what their owners do with them, and admins' decisions."""

from datetime import timedelta
from functools import partial
from typing import Any

from sqlmodel import col, select

from ocean_quota.requests import approval, records
from ocean_quota.requests.records import load, view
from ocean_quota.requests.tables import RequestRow
from ocean_quota.settings import Settings
from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import Verdict
from ocean_shared.contracts.messages import About, Caller, Page, Paging, Ref
from ocean_shared.contracts.requests import (
    Amendment,
    Approval,
    Extension,
    NewQuotaRequest,
    QuotaRequest,
    RequestFilter,
    RequestStatus,
    Terms,
    TermsChange,
)
from ocean_shared.days import DAY, require_period
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, forbidden, invalid, too_many
from ocean_shared.store import receipts
from ocean_shared.store.queries import count, matching, page
from ocean_shared.store.transaction import Transaction

MAX_PENDING = 20
MAX_A_DAY = 100
HORIZON = timedelta(days=5 * 365)
_STANDING = col(RequestRow.status).in_([RequestStatus.PENDING, RequestStatus.APPROVED])


def submit(settings: Settings, tx: Transaction, caller: Caller, new: NewQuotaRequest) -> QuotaRequest:
    if earlier := receipts.find(tx, caller, new):
        return get(settings, tx, caller, Ref(id=earlier))
    if not new.gpus and not new.storage:
        raise invalid("invalid", "Ask for GPUs, storage or both.", "gpus")
    row = _open(settings, tx, caller, Terms(**dict(new) | {"gpus": new.gpus or 0}), new.reason)
    receipts.keep(tx, caller, new, row.id)
    return view(settings, row)


def get(settings: Settings, tx: Transaction, caller: Caller, ref: Ref) -> QuotaRequest:
    return view(settings, load(tx, caller, ref.id))


def list_requests(settings: Settings, tx: Transaction, caller: Caller, wanted: RequestFilter) -> Page[QuotaRequest]:
    owner_id = None if caller.admin and wanted.all is not False else caller.id
    rows = matching(select(RequestRow), owner_id=owner_id, status=wanted.status)
    return page(tx, rows, wanted, partial(view, settings))


def storage_grants(settings: Settings, tx: Transaction, caller: Caller, paging: Paging) -> Page[QuotaRequest]:
    """Also those that have ended, as the news of that may be what was lost."""
    rows = select(RequestRow).where(col(RequestRow.storage).is_not(None), col(RequestRow.decided_at).is_not(None))
    return page(tx, rows, paging, partial(view, settings))


def extend(settings: Settings, tx: Transaction, caller: Caller, wanted: About[Extension]) -> QuotaRequest:
    if earlier := receipts.find(tx, caller, wanted):
        return get(settings, tx, caller, Ref(id=earlier))
    grant, end, reason = _own(tx, caller, wanted.id), wanted.body.end, wanted.body.reason
    if grant.status is not RequestStatus.APPROVED:
        raise records.not_a_grant() if grant.status is RequestStatus.PENDING else records.already_decided(grant)
    if end <= grant.end:
        raise invalid("invalid_period", f"This grant lasts until {grant.end}. Choose a later end.", "end")
    row = tx.exec(select(RequestRow).filter_by(owner_id=caller.id, extends=grant.id).where(_STANDING)).first()
    if not row:
        terms = grant.terms.model_copy(update={"start": grant.end + DAY, "end": end})
        row = _open(settings, tx, caller, terms, reason, grant.id)
    elif (row.end, row.reason) != (end, reason):
        raise conflict("already_extended", f"This grant has an extension already ({row.id}). Amend or extend that one.")
    receipts.keep(tx, caller, wanted, row.id)
    return view(settings, row)


def amend(settings: Settings, tx: Transaction, caller: Caller, wanted: About[Amendment]) -> QuotaRequest:
    row, change = load(tx, caller, wanted.id), wanted.body
    terms = _changed(row, change)
    if (terms, change.reason or row.reason, change.note or row.note) == (row.terms, row.reason, row.note):
        return view(settings, row)
    if row.status is RequestStatus.PENDING:
        _amend_request(settings, tx, caller, _own(tx, caller, row.id), terms, change)
    elif row.status is not RequestStatus.APPROVED:
        raise records.already_decided(row)
    elif caller.admin:
        _amend_grant(settings, tx, caller, row, terms, change)
    else:
        raise forbidden("admins_only", "Only an admin can amend a grant. Extend it, or make a new request.")
    return view(settings, row)


def withdraw(settings: Settings, tx: Transaction, caller: Caller, ref: Ref) -> QuotaRequest:
    row = _own(tx, caller, ref.id)
    if row.status is not RequestStatus.WITHDRAWN:
        records.move(settings, row, RequestStatus.WITHDRAWN)
        records.tell(settings, tx, row, "withdrawn", caller)
        records.record(tx, caller, row, AuditAction.QUOTA_REQUEST_WITHDRAWN)
    return view(settings, row)


def approve(settings: Settings, tx: Transaction, caller: Caller, verdict: About[Approval]) -> QuotaRequest:
    row = load(tx, caller, verdict.id)
    if row.status is RequestStatus.PENDING and verdict.body.version not in (None, row.version):
        raise conflict("request_amended", "Its owner has amended this request meanwhile. Open it again, then decide.")
    if (granted := _changed(row, verdict.body)) != row.terms:
        if row.status is not RequestStatus.PENDING:
            raise records.already_decided(row)
        _grant_instead(settings, row, granted)
    return decide(settings, RequestStatus.APPROVED, tx, caller, About(id=row.id, body=Verdict(note=verdict.body.note)))


def decide(
    settings: Settings, status: RequestStatus, tx: Transaction, caller: Caller, verdict: About[Verdict]
) -> QuotaRequest:
    row = load(tx, caller, verdict.id)
    if row.status is not status:
        records.move(settings, row, status)
        records.sign(row, caller, verdict.body.note)
        records.tell(settings, tx, row, status, caller)
        deed = "amended" if status is RequestStatus.APPROVED and row.requested else status
        records.record(tx, caller, row, AuditAction(f"quota_request.{deed}"), row.note)
    return view(settings, row)


def _open(
    settings: Settings, tx: Transaction, caller: Caller, terms: Terms, reason: str, extends: str | None = None
) -> RequestRow:
    _require_valid(settings, terms)
    theirs = select(RequestRow.id).filter_by(owner_id=caller.id)
    if count(tx, theirs.filter_by(status=RequestStatus.PENDING)) >= MAX_PENDING:
        raise conflict(
            "too_many_requests", f"{MAX_PENDING} of your requests wait already. Ask an admin to decide them."
        )
    if count(tx, theirs.where(RequestRow.created_at > now() - DAY)) >= MAX_A_DAY:
        raise too_many("too_many_requests", f"You made {MAX_A_DAY} requests in a day. Try again tomorrow.", 3600)
    asked: dict[str, Any] = dict(terms) | {"reason": reason, "extends": extends}
    row = RequestRow(id=new_id("req"), version=0, owner_id=caller.id, owner_name=caller.name, **asked)
    tx.add(row)
    records.record(tx, caller, row, AuditAction.QUOTA_REQUEST_SUBMITTED, reason)
    if not approval.approve_by_rule(settings, tx, row):
        records.tell(settings, tx, row, "submitted", caller)
    return row


def _amend_request(
    settings: Settings, tx: Transaction, caller: Caller, row: RequestRow, terms: Terms, change: Amendment
) -> None:
    if change.note:
        raise invalid("invalid", "A note goes with an admin's decision. Write yours in the reason.", "note")
    _require_valid(settings, terms)
    row.sqlmodel_update({**dict(terms), "reason": change.reason or row.reason})
    records.record(tx, caller, row, AuditAction.QUOTA_REQUEST_CHANGED, row.reason)
    if not approval.approve_by_rule(settings, tx, row):
        records.tell(settings, tx, row, "amended", caller)


def _amend_grant(
    settings: Settings, tx: Transaction, caller: Caller, row: RequestRow, terms: Terms, change: Amendment
) -> None:
    if change.reason not in (None, row.reason):
        raise invalid("invalid", "A grant keeps its owner's reason. Write yours in the note.", "reason")
    if terms.end != row.end:
        row.warned = row.expired = False
    row.began &= terms.start <= settings.today()
    _grant_instead(settings, row, terms)
    records.sign(row, caller, change.note or row.note)
    records.tell(settings, tx, row, "amended", caller)
    records.record(tx, caller, row, AuditAction.QUOTA_REQUEST_CHANGED, change.note)


def _grant_instead(settings: Settings, row: RequestRow, terms: Terms) -> None:
    _require_valid(settings, terms)
    asked = row.requested or row.terms
    row.sqlmodel_update({**dict(terms), "requested": None if asked == terms else asked})


def _changed(row: RequestRow, change: TermsChange) -> Terms:
    return row.terms.model_copy(update=change.model_dump(include=set(Terms.model_fields), exclude_none=True))


def _own(tx: Transaction, caller: Caller, request_id: str) -> RequestRow:
    row = load(tx, caller, request_id)
    if row.owner_id != caller.id:
        detail = "Only its owner can do that. An admin approves or rejects a request, and amends or revokes a grant."
        raise forbidden("owner_only", detail)
    return row


def _require_valid(settings: Settings, terms: Terms) -> None:
    today = settings.today()
    if terms.end > today + HORIZON:
        raise invalid("invalid_period", "A period must end within five years. Choose an earlier end.", "end")
    require_period(terms.start, terms.end)
    if terms.end < today:
        raise invalid("invalid_period", f"That period is over: today is {today}. Choose a later end.", "end")
