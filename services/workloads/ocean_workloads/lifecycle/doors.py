"""Lets the gateway into a running Instance, and the Instance back to Ocean as its owner's helper."""

import hmac
from functools import partial

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.contracts import doors
from ocean_shared.contracts.auth import Bearer, UserStatus
from ocean_shared.contracts.doors import Door, PassKey
from ocean_shared.contracts.messages import Caller, Ids, Nothing, Page, Paging, Ref
from ocean_shared.contracts.workloads import Kind, Status
from ocean_shared.problems import conflict, forbidden, unauthenticated
from ocean_shared.service import Service
from ocean_shared.store.queries import page
from ocean_shared.store.transaction import Transaction
from ocean_workloads import installation
from ocean_workloads.lifecycle import queries, ssh
from ocean_workloads.settings import RuntimeName, Settings
from ocean_workloads.tables import OwnerRow, WorkloadRow


def serve(service: Service, settings: Settings) -> None:
    # On `local` the name that users know may be one that the machine cannot reach itself by.
    own_address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    door = partial(_door, own_address if settings.runtime is RuntimeName.LOCAL else None)

    def open_door(tx: Transaction, caller: Caller, ref: Ref) -> Door:
        row = queries.load(tx, caller, Kind.INSTANCE, ref.id)
        if row.owner_id != caller.id:
            raise forbidden("owner_only", "Only this Instance's owner can get into it.")
        if row.status is not Status.RUNNING or row.stopping:
            raise conflict("not_running", "This Instance is not running. Start it: `ocean instance start`.")
        return door(row)

    def sync_doors(tx: Transaction, caller: Caller, wanted: Ids) -> Page[Door]:
        return Page(items=[door(row) for row in tx.exec(_running().where(col(WorkloadRow.id).in_(wanted.ids)))])

    def list_doors(tx: Transaction, caller: Caller, paging: Paging) -> Page[Door]:
        return page(tx, _running(), paging, door)

    service.reads(doors.OPEN_DOOR, open_door)
    service.reads(doors.SYNC_DOORS, sync_doors)
    service.reads(doors.LIST_DOORS, list_doors)
    service.reads(doors.GET_PASS_KEY, _pass_key)
    service.reads(doors.AUTHENTICATE_INSTANCE, _authenticate)


def token(tx: Transaction, row: WorkloadRow) -> str:
    """Derived, so that nothing is stored, and it ends with the attempt."""
    return f"ocean_{row.id}_{_derived(tx, f'instance:{row.id}:{row.attempt}')[:48]}"


def _authenticate(tx: Transaction, caller: Caller, bearer: Bearer) -> Caller:
    row = queries.find(tx, bearer.token.split("_")[1])
    live = row and row.status in (Status.STARTING, Status.RUNNING) and not row.stopping
    if not (row and live and hmac.compare_digest(bearer.token.encode(), token(tx, row).encode())):
        raise unauthenticated("invalid_token", "This token ended when its Instance stopped. Log in to it anew.")
    approved = tx.get_one(OwnerRow, row.owner_id).status is UserStatus.ACTIVE
    return Caller(id=row.owner_id, name=row.owner_name, approved=approved, instance=row.id)


def _pass_key(tx: Transaction, caller: Caller, _: Nothing) -> PassKey:
    return PassKey(key=_derived(tx, "passes"))


def _derived(tx: Transaction, purpose: str) -> str:
    return hmac.digest(installation.load(tx).secret.encode(), purpose.encode(), "sha256").hex()


def _running() -> SelectOfScalar[WorkloadRow]:
    return select(WorkloadRow).filter_by(kind=Kind.INSTANCE, status=Status.RUNNING, stop_reason=None, eviction=None)


def _door(host: str | None, row: WorkloadRow) -> Door:
    assert row.host_key and row.ssh_host and row.ssh_port
    return Door(
        id=row.id,
        attempt=row.attempt,
        owner_id=row.owner_id,
        host=host or row.ssh_host,
        port=row.ssh_port,
        host_key=ssh.public_host_key(row.host_key),
        key=ssh.gateway_key(row.host_key).hex(),
    )
