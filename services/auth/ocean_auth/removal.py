"""Removing a person for good. Their row stays, for the name in the accounting and the audit log."""

from sqlmodel import delete

from ocean_auth import codes, groups, tokens, tries, users
from ocean_auth.tables import IdentityRow, SshKeyRow
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import Role, UserStatus
from ocean_shared.contracts.messages import Caller, Nothing, Ref
from ocean_shared.store.transaction import Transaction


def remove(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    user = users.load(tx, ref.id)
    if user.status is UserStatus.REMOVED:
        return Nothing()
    users.keep_an_admin(tx, user)
    tokens.revoke_all(tx, user.id)
    codes.void(tx, user.id)
    tries.forget(tx, user.email)
    tx.exec(delete(SshKeyRow).filter_by(user_id=user.id))
    tx.exec(delete(IdentityRow).filter_by(user_id=user.id))
    users.record(tx, user, AuditAction.USER_REMOVED, caller, user.email)
    user.status, user.role, user.note, user.password_hash = UserStatus.REMOVED, Role.RESEARCHER, "", ""
    user.email = f"{user.id} {user.email}"
    users.announce(tx, user, "removed", caller)
    groups.leave_all(tx, caller, user)
    return Nothing()
