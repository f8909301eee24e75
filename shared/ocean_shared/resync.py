"""How a service that follows workloads catches up with them."""

from collections.abc import AsyncIterator, Iterable

from ocean_shared.bus import Bus
from ocean_shared.contracts.workloads import SYNC_UNSETTLED, SYNC_WORKLOADS, Unsettled, Workload


async def current_workloads(
    bus: Bus, believed_live: Iterable[str], owner_id: str | None = None, only_waiting_too: bool = True
) -> AsyncIterator[list[Workload]]:
    """All that are unsettled, and then those that the asker takes for live and are not."""
    unconfirmed = set(believed_live)
    async for batch in bus.ask_pages(
        SYNC_UNSETTLED, Unsettled(owner_id=owner_id, only_waiting_too=only_waiting_too, limit=200)
    ):
        unconfirmed -= {workload.id for workload in batch}
        yield batch
    async for batch in bus.ask_about(SYNC_WORKLOADS, sorted(unconfirmed)):
        yield batch
