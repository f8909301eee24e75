"""Which instance types the caller could start now: this service's own limits first, and then the quota service's."""

from collections.abc import Callable

from sqlmodel import col, select

from ocean_shared.contracts.messages import Caller, Nothing
from ocean_shared.contracts.offer import Availability, Outlook, Start, TypeAvailability
from ocean_shared.contracts.quota import FORESEE, Wishes
from ocean_shared.contracts.workloads import Demand
from ocean_shared.problems import Refusal
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction
from ocean_workloads.groups import membership
from ocean_workloads.lifecycle import instances, room
from ocean_workloads.tables import InstanceTypeRow


async def get(service: Service, caller: Caller, _: Nothing) -> Availability:
    demands = await service.db.read(_demands)
    group = await service.db.read(membership.charged, caller.id, None)
    wishes = Wishes(owner_id=caller.id, demands=list(demands.values()), group_id=group.id if group else None)
    foreseen = await service.bus.ask(FORESEE, wishes)

    def with_own_limits(tx: Transaction) -> Availability:
        no_job = _refusal(room.require_for_job, tx, caller.id)
        no_instance = _refusal(instances.require_room, tx, caller)
        items = [
            TypeAvailability(
                type=name,
                job=no_job or outlooks.job,
                preemptible_job=no_job or outlooks.preemptible_job,
                instance=_refusal(instances.require_within_limit, tx, demand) or no_instance or outlooks.instance,
            )
            for (name, demand), outlooks in zip(demands.items(), foreseen.items, strict=True)
        ]
        return Availability(items=items)

    return await service.db.read(with_own_limits)


def _demands(tx: Transaction) -> dict[str, Demand]:
    rows = tx.exec(select(InstanceTypeRow).order_by(col(InstanceTypeRow.id).desc()))
    return {row.name: Demand(**dict(row)) for row in rows}


def _refusal(require: Callable[..., None], *arguments: object) -> Outlook | None:
    try:
        require(*arguments)
    except Refusal as refused:
        return Outlook(start=Start.NEVER, reason=str(refused))
    return None
