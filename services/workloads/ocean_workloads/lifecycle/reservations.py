"""Has the quota service accept or refuse an Instance's provisional attempt. Safe to repeat after a crash."""

from ocean_shared.contracts.quota import RESERVE_INSTANCE
from ocean_shared.problems import Refusal
from ocean_shared.service import Service
from ocean_workloads.lifecycle import attempts, views
from ocean_workloads.tables import WorkloadRow


async def reserve(service: Service, row: WorkloadRow) -> None:
    if not row.provisional:
        return
    try:
        await service.bus.ask(RESERVE_INSTANCE, views.workload(row))
    except Refusal as refused:
        # Also when there was no answer: the withdrawal's event frees what may have been reserved.
        if await service.db.write(attempts.withdraw, row.id, row.attempt, str(refused)):
            raise
    else:
        await service.db.write(attempts.confirm, row.id, row.attempt)
