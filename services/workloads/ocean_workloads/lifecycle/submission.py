"""What Jobs, sweeps and Instances have in common when they are asked for."""

import hmac
import re
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import sqlalchemy as sa
from sqlmodel import select

from ocean_shared.clock import now
from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.quota import CHECK_JOB, Wish
from ocean_shared.contracts.workloads import Code, Demand, Kind, NewInstance, NewJob, Stop
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, invalid
from ocean_shared.quantities import format_duration
from ocean_shared.service import Service
from ocean_shared.store import receipts
from ocean_shared.store.transaction import Transaction
from ocean_shared.telemetry import current_trace
from ocean_workloads import standing
from ocean_workloads.groups import membership
from ocean_workloads.keeper import snapshots
from ocean_workloads.keeper.tasks import AskKeeper
from ocean_workloads.offer import images, instance_types
from ocean_workloads.tables import InstallationRow, WorkloadRow
from ocean_workloads.volumes import access, mounting


class _Names(NamedTuple):
    """All in a request that has to be looked up. A script's thousand Jobs have the same."""

    owner_id: str
    volumes: tuple[str, ...]
    writes_to_first: bool
    group: str | None
    type: str
    gpu_model: str | None
    nodes: int
    image: str | None

    @classmethod
    def of(cls, caller: Caller, new: NewInstance) -> Self:
        writes, nodes = (bool(new.code or new.own_folder), new.nodes) if isinstance(new, NewJob) else (False, 1)
        return cls(caller.id, tuple(new.volumes), writes, new.group, new.type, new.gpu_model, nodes, new.image)


def _look_up(tx: Transaction, names: _Names) -> Mapping[str, Any]:
    standing.require_not_shut_out(tx, names.owner_id)
    mounted = mounting.to_mount(tx, names.owner_id, names.volumes)
    if names.writes_to_first:
        access.require_writable(mounted[0], names.owner_id)
    return {
        "volumes": [
            row.name if written == row.id else written for written, row in zip(names.volumes, mounted, strict=True)
        ],
        "owner_id": names.owner_id,
        "group": membership.charged(tx, names.owner_id, names.group),
        "type": names.type,
        "demand": demand_of(tx, names.type, names.gpu_model, names.nodes),
        "image": images.reference_of(tx, names.image),
        "volume_ids": [volume.id for volume in mounted],
        "required_node": next((volume.node for volume in mounted if volume.node), None),
    }


def resolve(tx: Transaction, caller: Caller, new: NewInstance) -> dict[str, Any]:
    """A new row's fields, with the names in the request looked up and frozen."""
    own = {"name": new.name, "env": new.env, "owner_name": caller.name, "trace": current_trace()}
    return {**tx.recall(_look_up, _Names.of(caller, new)), **own}


def new_job(tx: Transaction, caller: Caller, new: NewJob) -> WorkloadRow:
    own = new.model_dump(include={"command", "preemptible", "priority", "held", "after", "retries"})
    row = WorkloadRow(id=new_id("job"), kind=Kind.JOB, **resolve(tx, caller, new), **own, code=new.code)
    row.folder = folder_of(row.name, row.id) if new.code or new.own_folder else None
    if row.required_node and new.nodes > 1:
        detail = f"Its Volume can be mounted only on node {row.required_node}. Use one node, or shared storage."
        raise conflict("volume_on_one_node", detail, "nodes")
    here = tx.recall(_terms)
    row.time_limit = new.time_limit or here.default_time_limit or here.max_time_limit
    require_allowed_time(tx, caller, row.time_limit)
    # Keyed, as events carry it, and a plain digest would let a guess at the command be checked.
    alike = repr((caller.id, row.type, row.image, row.command)).encode()
    row.likeness = hmac.digest(here.secret.encode(), alike, "sha256")[:12].hex()
    return row


def _terms(tx: Transaction) -> sa.Row[Any]:
    here = InstallationRow
    return tx.connection().execute(select(here.secret, here.default_time_limit, here.max_time_limit)).one()


def folder_of(name: str, work_id: str) -> str:
    """The name is cut to what needs no quoting in a shell."""
    return "runs/" + "-".join([*re.findall(r"\w+", name[:40]), work_id])


async def check(service: Service, ask_keeper: AskKeeper, caller: Caller, new: NewJob) -> None:
    if caller.idempotency_key and await service.db.read(receipts.find, caller, new):
        return  # it was accepted before, whatever has changed since
    found = await service.db.recall(_look_up, _Names.of(caller, new))
    group_id = found["group"] and found["group"].id
    await service.bus.ask(CHECK_JOB, Wish(**found, preemptible=new.preemptible, group_id=group_id))
    await require_code(ask_keeper, found["volume_ids"][0], new.code)


async def require_code(ask_keeper: AskKeeper, volume_id: str, code: Code | None) -> None:
    if code and (await ask_keeper(volume_id, snapshots.look, snapshot=code.snapshot))["missing"]:
        raise conflict("snapshot_missing", snapshots.NOT_WHOLE, "code")


def require_runnable(tx: Transaction, row: WorkloadRow) -> None:
    """For one that has ended, and is to start again."""
    standing.require_not_shut_out(tx, row.owner_id)
    mounting.require_access(tx, row.owner_id, row.volume_ids)


def require_allowed_time(tx: Transaction, caller: Caller, time_limit: int | None) -> None:
    """An admin may give a Job more than the lab's maximum."""
    most = tx.recall(_terms).max_time_limit
    if most and not caller.admin and (time_limit is None or time_limit > most):
        detail = f"A Job may run for {format_duration(most)} at most. Give a shorter time limit, or ask an admin."
        raise invalid("time_limit_too_long", detail, "time_limit")


def require_time_left(jobs: list[WorkloadRow], time_limit: int | None) -> None:
    starts = [job.started_at for job in jobs if job.started_at and not job.ended_at]
    if time_limit and starts and time_limit <= (ran := int((now() - min(starts)).total_seconds())):
        detail = f"It has run for {format_duration(ran)} already. Give a longer limit, or cancel it."
        raise conflict("limit_passed", detail, "time_limit")


def stop_reason(verb: str, caller: Caller, owner_id: str, stop: Stop) -> str:
    who = "its owner" if caller.id == owner_id else f"an admin, {caller.name}"
    return f"{verb} by {who}: {stop.reason}" if stop.reason else f"{verb} by {who}."


def changes(given: dict[str, Any]) -> str:
    """For the audit log."""
    shown = given | ({"time_limit": format_duration(given["time_limit"])} if given.get("time_limit") else {})
    return ", ".join(f"{name} {'-' if value is None else value}" for name, value in shown.items())


def demand_of(tx: Transaction, type_name: str, gpu_model: str | None, ranks: int = 1) -> Demand:
    demand = instance_types.demand_of(tx, type_name)
    if gpu_model and not demand.gpus:
        raise invalid("invalid", "This instance type has no GPUs. Choose one that has, or no GPU model.", "gpu_model")
    return demand.model_copy(update={"gpu_model": gpu_model or demand.gpu_model, "ranks": ranks})
