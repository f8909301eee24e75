"""Setting, listing and deleting secrets. Only a workload's start opens one."""

from functools import partial

from sqlalchemy import bindparam
from sqlmodel import delete, select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.clock import now
from ocean_shared.contracts import secrets
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller, Nothing, Page, Paging, Ref
from ocean_shared.contracts.secrets import NewRegistryLogin, NewSecret, RegistryLogin, Secret, registry_of
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, not_found
from ocean_shared.sealing import WrongKey
from ocean_shared.service import Service
from ocean_shared.store import acts
from ocean_shared.store.queries import count, page
from ocean_shared.store.transaction import Transaction
from ocean_workloads import standing
from ocean_workloads.runtimes import port
from ocean_workloads.secrets.tables import SecretRow

MAX_OF_A_KIND = 64
_OF_OWNER = select(SecretRow).filter_by(owner_id=bindparam("owner_id"))


def serve(service: Service) -> None:
    service.writes(secrets.SET_SECRET, _set_secret)
    service.reads(secrets.LIST_SECRETS, _list_secrets)
    service.writes(secrets.DELETE_SECRET, partial(_delete, False))
    service.writes(secrets.SET_LOGIN, _set_login)
    service.reads(secrets.LIST_LOGINS, _list_logins)
    service.writes(secrets.DELETE_LOGIN, partial(_delete, True))


def opened(tx: Transaction, owner_id: str, image: str) -> tuple[dict[str, str], port.RegistryLogin | None]:
    """All their variables, and only the login that this image needs."""
    variables, login = {}, None
    for row in tx.exec(_OF_OWNER, params={"owner_id": owner_id}):
        try:
            if not row.login:
                variables[row.name] = tx.sealer.open(row.sealed, row.purpose)
            elif row.name == registry_of(image):
                login = port.RegistryLogin(row.name, row.username, tx.sealer.open(row.sealed, row.purpose))
        except WrongKey:
            detail = (
                f"The secret for {row.name} cannot be read, as Ocean's key has changed. Set it again, or delete it."
            )
            raise conflict("secret_unreadable", detail) from None
    return variables, login


def erase_all(tx: Transaction, owner_id: str) -> None:
    tx.exec(delete(SecretRow).filter_by(owner_id=owner_id))


def _set_secret(tx: Transaction, caller: Caller, new: NewSecret) -> Secret:
    return _secret(_set(tx, caller, False, new.name, new.value))


def _set_login(tx: Transaction, caller: Caller, new: NewRegistryLogin) -> RegistryLogin:
    row = _set(tx, caller, True, new.registry, new.password)
    row.username = new.username
    return _login(row)


def _set(tx: Transaction, caller: Caller, login: bool, name: str, value: str) -> SecretRow:
    standing.require_not_shut_out(tx, caller.id)
    row = tx.exec(_own(caller, login).filter_by(name=name)).first()
    if not row and count(tx, _own(caller, login)) >= MAX_OF_A_KIND:
        raise conflict("too_many_secrets", f"You have {MAX_OF_A_KIND} of these. Delete one first.")
    row = row or SecretRow(id=new_id("sec"), owner_id=caller.id, login=login, name=name, sealed="", updated_at=now())
    row.sealed, row.updated_at = tx.sealer.seal(value, row.purpose), now()
    tx.add(row)
    _record(tx, caller, row, "set")
    return row


def _list_secrets(tx: Transaction, caller: Caller, paging: Paging) -> Page[Secret]:
    return page(tx, _own(caller, False), paging, _secret)


def _list_logins(tx: Transaction, caller: Caller, paging: Paging) -> Page[RegistryLogin]:
    return page(tx, _own(caller, True), paging, _login)


def _delete(login: bool, tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    if not (row := tx.exec(_own(caller, login).filter_by(id=ref.id)).first()):
        raise not_found("secret")
    tx.delete(row)
    _record(tx, caller, row, "deleted")
    return Nothing()


def _own(caller: Caller, login: bool) -> SelectOfScalar[SecretRow]:
    return select(SecretRow).filter_by(owner_id=caller.id, login=login)


def _record(tx: Transaction, caller: Caller, row: SecretRow, verb: str) -> None:
    action = AuditAction(f"{'registry_login' if row.login else 'secret'}.{verb}")
    acts.record(tx, caller, action, row.id, row.name, caller.person)
    tx.emit(secrets.SECRETS, "changed", secrets.SecretsOf(user_id=caller.id), caller)


def _secret(row: SecretRow) -> Secret:
    return Secret(id=row.id, name=row.name, updated_at=row.updated_at)


def _login(row: SecretRow) -> RegistryLogin:
    return RegistryLogin(id=row.id, registry=row.name, username=row.username, updated_at=row.updated_at)
