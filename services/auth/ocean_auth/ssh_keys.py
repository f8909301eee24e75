"""The keys that open a user's Instances."""

from sqlmodel import select

from ocean_auth import public_keys, users
from ocean_auth.tables import SshKeyRow
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.auth import NewSshKey, SshKey
from ocean_shared.contracts.messages import Caller, Nothing, Page, Paging, Ref
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, invalid, not_found
from ocean_shared.store import acts
from ocean_shared.store.queries import page
from ocean_shared.store.transaction import Transaction

MAX_KEYS = 32


def add(tx: Transaction, caller: Caller, new: NewSshKey) -> SshKey:
    try:
        key = public_keys.parse(new.public_key)
    except ValueError as error:
        raise invalid("invalid_key", str(error), "public_key") from None
    known = {row.fingerprint: row for row in tx.exec(select(SshKeyRow).where(SshKeyRow.user_id == caller.id))}
    if key.fingerprint in known:
        return SshKey(**dict(known[key.fingerprint]))
    if len(known) >= MAX_KEYS:
        raise conflict("too_many_keys", f"You have {MAX_KEYS} SSH keys. Remove one first.")
    name = new.name or key.comment or key.line.split()[0]
    row = SshKeyRow(id=new_id("key"), user_id=caller.id, name=name, public_key=key.line, fingerprint=key.fingerprint)
    tx.add(row)
    acts.record(tx, caller, AuditAction.SSH_KEY_ADDED, row.id, row.name, caller.person, row.fingerprint)
    users.announce(tx, users.load_present(tx, caller.id), "updated", caller)
    return SshKey(**dict(row))


def list_keys(tx: Transaction, caller: Caller, paging: Paging) -> Page[SshKey]:
    return page(tx, select(SshKeyRow).where(SshKeyRow.user_id == caller.id), paging, lambda row: SshKey(**dict(row)))


def remove(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    row = tx.get(SshKeyRow, ref.id)
    if not row or row.user_id != caller.id:
        raise not_found("SSH key")
    tx.delete(row)
    acts.record(tx, caller, AuditAction.SSH_KEY_REMOVED, row.id, row.name, caller.person, row.fingerprint)
    users.announce(tx, users.load(tx, caller.id), "updated", caller)
    return Nothing()
