"""Wires the auth service together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from ocean_auth import (
    audit_log,
    groups,
    hashing,
    identities,
    notice,
    passwords,
    removal,
    sign_up,
    ssh_keys,
    tokens,
    users,
)
from ocean_auth.settings import Settings
from ocean_auth.tables import AuditRow
from ocean_shared.contracts import audit, auth
from ocean_shared.service import Service
from ocean_shared.store import acts


def build(settings: Settings) -> Service:
    service = Service("auth", settings, Path(__file__).with_name("migrations"))
    db = service.db
    hashing.use_memory(settings.password_hash_memory)

    @asynccontextmanager
    async def first_admin() -> AsyncIterator[None]:
        if settings.admin_email and settings.admin_password:
            admin = auth.NewUser(email=settings.admin_email, name="Admin", password=settings.admin_password)
            await sign_up.ensure_admin(db, admin)
        yield

    service.holds(first_admin)
    service.answers(auth.SIGN_UP, partial(sign_up.sign_up, db))
    service.answers(auth.SET_UP, partial(sign_up.set_up, db))
    service.writes(auth.ISSUE_SETUP_CODE, sign_up.issue_setup_code)

    service.answers(auth.SIGN_IN, partial(passwords.sign_in, db))
    service.answers(auth.CHANGE_PASSWORD, partial(passwords.change, db))
    service.writes(auth.ISSUE_PASSWORD_RESET, passwords.issue_reset)
    service.answers(auth.USE_PASSWORD_RESET, partial(passwords.use_reset, db))
    identities.serve(service, settings)

    service.answers(auth.AUTHENTICATE, partial(tokens.authenticate, db))
    service.answers(auth.AUTHENTICATE_BY_ID, partial(tokens.authenticate_by_id, db))
    service.reads(auth.CONFIRM_TOKENS, tokens.confirm)
    service.writes(auth.CREATE_TOKEN, tokens.create)
    service.reads(auth.LIST_TOKENS, tokens.list_tokens)
    service.writes(auth.END_SESSION, tokens.end_session)
    service.writes(auth.REVOKE_TOKEN, tokens.revoke)

    service.writes(auth.ADD_SSH_KEY, ssh_keys.add)
    service.reads(auth.LIST_SSH_KEYS, ssh_keys.list_keys)
    service.writes(auth.REMOVE_SSH_KEY, ssh_keys.remove)

    service.reads(auth.GET_ME, users.get_me)
    service.reads(auth.GET_USER, users.get)
    service.reads(auth.LIST_USERS, users.list_users)
    service.writes(auth.APPROVE_USER, users.approve)
    service.writes(auth.REJECT_USER, users.reject)
    service.writes(auth.SUSPEND_USER, users.suspend)
    service.writes(auth.REMOVE_USER, removal.remove)
    service.writes(auth.PROMOTE_USER, users.promote)
    service.writes(auth.DEMOTE_USER, users.demote)
    service.reads(auth.SYNC_USER, users.get)
    service.reads(auth.SYNC_USERS, users.list_users)
    service.reads(auth.CHECKSUM_USERS, users.checksum)

    groups.serve(service)

    service.reads(auth.GET_NOTICE, notice.get)
    service.writes(auth.SET_NOTICE, notice.put)

    service.batches.urgent = False
    for topic in audit.ACTS.values():
        service.consumes(topic, audit_log.keep, AuditRow)
    service.reads(audit.LIST_AUDIT, audit_log.list_entries)
    service.backups.notes.append(lambda tx, by: acts.record(tx, by, audit.AuditAction.BACKUP_TAKEN))
    service.restores.checks.append(lambda tx, _, by: acts.record(tx, by, audit.AuditAction.BACKUP_RESTORED))
    service.prunes(audit_log.PRUNE_SECONDS, audit_log.prune)
    return service
