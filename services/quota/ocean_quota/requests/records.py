"""Loads, shows and moves a quota request, and tells of it."""

from ocean_quota.changes import QUEUE, announce_cluster
from ocean_quota.requests.tables import RequestRow
from ocean_quota.settings import Settings
from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.requests import REQUEST, QuotaRequest, RequestStatus
from ocean_shared.days import DAY, dawn
from ocean_shared.problems import Refusal, conflict, not_found
from ocean_shared.store import acts
from ocean_shared.store.transaction import Transaction

MOVES = {
    RequestStatus.PENDING: {RequestStatus.APPROVED, RequestStatus.REJECTED, RequestStatus.WITHDRAWN},
    RequestStatus.APPROVED: {RequestStatus.WITHDRAWN, RequestStatus.REVOKED},
    RequestStatus.REJECTED: set(),
    RequestStatus.WITHDRAWN: set(),
    RequestStatus.REVOKED: set(),
}


def load(tx: Transaction, caller: Caller, request_id: str) -> RequestRow:
    row = tx.get(RequestRow, request_id)
    if not row or not caller.may_see(row.owner_id):
        raise not_found("quota request")
    return row


def view(settings: Settings, row: RequestRow) -> QuotaRequest:
    starts_at, ends_at = dawn(row.start, settings.timezone), dawn(row.end + DAY, settings.timezone)
    return QuotaRequest(**dict(row), owner=row.owner, starts_at=starts_at, ends_at=ends_at)


def move(settings: Settings, row: RequestRow, status: RequestStatus) -> None:
    if status not in MOVES[row.status]:
        raise not_a_grant() if row.status is RequestStatus.PENDING else already_decided(row)
    today = settings.today()
    if row.end < today and row.status is RequestStatus.APPROVED:
        raise conflict("period_over", f"This grant ended on {row.end}. There is nothing left to take back.")
    if row.end < today and status is RequestStatus.APPROVED:
        raise conflict("period_over", f"This request's period ended on {row.end}. Give it a later end, or reject it.")
    row.status = status
    if status is RequestStatus.APPROVED:
        row.began = row.start <= today  # then its approval is the news
    elif status is RequestStatus.WITHDRAWN:
        row.withdrawn_on = today


def sign(row: RequestRow, admin: Caller, note: str) -> None:
    row.note, row.by_rule, row.decided_by, row.decided_at = note, False, admin.person, now()


def tell(settings: Settings, tx: Transaction, row: RequestRow, verb: str, by: Caller | None = None) -> None:
    row.version += 1
    tx.emit(REQUEST, verb, view(settings, row), by)
    if row.decided_at and row.status is not RequestStatus.REJECTED:
        tx.touch(QUEUE)
        announce_cluster(tx)  # everyone's calendar shows what is promised


def record(tx: Transaction, caller: Caller, row: RequestRow, action: AuditAction, text: str = "") -> None:
    acts.record(tx, caller, action, row.id, "", row.owner, f"{row.terms}: {text}" if text else str(row.terms))


def already_decided(row: RequestRow) -> Refusal:
    return conflict("already_decided", f"This request is {row.status} already. Its owner can make a new one.")


def not_a_grant() -> Refusal:
    return conflict("not_a_grant", "This request is still pending. Its owner can amend it, and an admin can decide it.")
