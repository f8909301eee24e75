"""What Jobs and Instances have in common when they are asked for."""

from typing import Any

from ocean_shared.contracts.auth import UserStatus
from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.workloads import NewInstance, Stop
from ocean_shared.problems import forbidden
from ocean_shared.store.database import Transaction
from ocean_shared.telemetry import current_trace
from ocean_workloads.offer import images, instance_types
from ocean_workloads.tables import OwnerRow, WorkloadRow
from ocean_workloads.volumes import handlers as volumes


def resolve(tx: Transaction, caller: Caller, new: NewInstance) -> dict[str, Any]:
    """A new row's fields, with the names in the request looked up and frozen."""
    require_not_suspended(tx, caller.id)
    mounted = volumes.to_mount(tx, caller, new.volumes)
    return {
        **new.model_dump(include={"name", "type", "volumes", "env"}),
        "owner_id": caller.id,
        "owner_name": caller.name,
        "demand": instance_types.demand_of(tx, new.type),
        "image": images.reference_of(tx, new.image),
        "volume_ids": [volume.id for volume in mounted],
        "required_node": next((volume.node for volume in mounted if volume.node), None),
        "trace": current_trace(),
    }


def require_not_suspended(tx: Transaction, owner_id: str) -> None:
    """For a request that was let in just before the suspension, which would otherwise outlive it."""
    if (owner := tx.get(OwnerRow, owner_id)) and owner.status is UserStatus.SUSPENDED:
        raise forbidden("suspended", "This account is suspended. Ask an admin of your lab.")


def stop_reason(verb: str, caller: Caller, row: WorkloadRow, stop: Stop) -> str:
    who = "its owner" if caller.id == row.owner_id else f"an admin, {caller.name}"
    return f"{verb} by {who}: {stop.reason}" if stop.reason else f"{verb} by {who}."
