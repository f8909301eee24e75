"""The admins' notice to all users."""

from ocean_auth.tables import NoticeRow
from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import NOTICE, NewNotice, Notice
from ocean_shared.contracts.messages import Caller, Nothing
from ocean_shared.store import acts
from ocean_shared.store.transaction import Transaction


def get(tx: Transaction, caller: Caller, _: Nothing) -> Notice:
    return Notice(**dict(tx.get(NoticeRow, 1) or NoticeRow()))


def put(tx: Transaction, caller: Caller, new: NewNotice) -> Notice:
    """The same text keeps its version, so that it does not come back for those who dismissed it."""
    current = get(tx, caller, Nothing())
    if new.text == current.text:
        return current
    notice = Notice(text=new.text, version=current.version + 1, updated_at=now())
    tx.merge(NoticeRow(**dict(notice)))
    tx.emit(NOTICE, "updated", notice, caller)
    acts.record(tx, caller, AuditAction.NOTICE_POSTED if new.text else AuditAction.NOTICE_CLEARED, detail=new.text)
    return notice
