"""How a service catches up with another's workloads or admissions."""

from collections.abc import AsyncIterator, Iterable

from ocean_shared.bus import Bus
from ocean_shared.contracts.messages import Rpc, Versions
from ocean_shared.contracts.workloads import SYNC_UNSETTLED, SYNC_WORKLOADS, Unsettled, Workload

RESYNC_SECONDS = 30


async def current_workloads(
    bus: Bus, in_doubt: Iterable[str], owner_id: str | None = None
) -> AsyncIterator[list[Workload]]:
    """All that are unsettled and do more than wait, and then the rest of those in doubt."""
    unconfirmed = set(in_doubt)
    async for batch in bus.ask_pages(SYNC_UNSETTLED, Unsettled(owner_id=owner_id, limit=200)):
        unconfirmed -= {workload.id for workload in batch}
        if batch:
            yield batch
    async for batch in bus.ask_about(SYNC_WORKLOADS, sorted(unconfirmed)):
        yield batch


async def versions(bus: Bus, rpc: Rpc[Unsettled, Versions], owner_id: str | None = None) -> dict[str, int]:
    """A long queue is compared by these, and only what differs is asked for whole."""
    found: dict[str, int] = {}
    page = Versions(items={})
    while True:
        page = await bus.ask(rpc, Unsettled(owner_id=owner_id, after=page.next))
        found |= page.items
        if not page.next:
            return found
