"""Puts the policy's decisions into effect. The one place where anyone gets a GPU."""

import asyncio
import time
from contextlib import suppress

from sqlmodel import select

from ocean_quota import capacity, claims, policy, snapshots
from ocean_quota.settings import Settings
from ocean_quota.tables import ClaimRow, Stage
from ocean_shared.contracts.messages import Caller, Nothing
from ocean_shared.contracts.quota import Placement, Wish
from ocean_shared.contracts.workloads import Demand, Workload
from ocean_shared.problems import Refusal, conflict, invalid
from ocean_shared.quantities import counted
from ocean_shared.resync import current_workloads
from ocean_shared.service import Service
from ocean_shared.store.database import Transaction

_MOST_REST_SECONDS = 0.2
_CALENDAR_SECONDS = 20  # grants begin and end with no event


class Scheduler:
    def __init__(self, service: Service, settings: Settings) -> None:
        self._service = service
        self._settings = settings
        self._due = asyncio.Event()
        service.db.listeners.append(lambda _: self._due.set())

    async def run(self) -> None:
        self._service.require_ready()
        while True:
            self._due.clear()
            began = time.monotonic()
            await self._service.db.write(self.admit)
            # A pass over a long queue is slow. Resting after it lets the events that wait for the database in.
            await asyncio.sleep(min(time.monotonic() - began, _MOST_REST_SECONDS))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._due.wait(), _CALENDAR_SECONDS)

    async def catch_up(self, owner_id: str | None = None) -> None:
        bus, db = self._service.bus, self._service.db
        async for batch in current_workloads(bus, await db.read(claims.live_ids, owner_id), owner_id):
            await db.write(claims.follow_all, batch)

    def check_job(self, tx: Transaction, caller: Caller, wish: Wish) -> Nothing:
        self._service.require_ready()
        _require_hardware(tx, wish.demand, wish.required_node)
        if wish.demand.gpus > (most := snapshots.allowances(tx, self._settings)(wish.owner_id).most_to_come):
            needs = f"This Job needs {counted(wish.demand.gpus, 'GPU')} and you may hold {most} at most."
            raise conflict("over_quota", f"{needs} Choose a smaller type, or {policy.ASK_FOR_MORE}", "type")
        return Nothing()

    async def reserve_instance(self, caller: Caller, instance: Workload) -> Nothing:
        self._service.require_ready()
        try:
            await self._service.db.write(self._reserve, instance)
        except Refusal:
            # The owner may have ended something a moment ago, whose event is still on its way.
            await self.catch_up(instance.owner.id)
            await self._service.db.write(self._reserve, instance)
        return Nothing()

    def _reserve(self, tx: Transaction, instance: Workload) -> None:
        tx.require_lease()
        claim = tx.get(ClaimRow, instance.id)
        if claim and claim.attempt >= instance.attempt:
            return
        if claim:
            # Its earlier attempt has ended, whether or not that news has arrived.
            claim.stage = Stage.DONE
            tx.flush()
        _require_hardware(tx, instance.demand, instance.required_node)
        if why := policy.why_no_instance(snapshots.take(tx, self._settings), instance.owner.id, instance.demand.gpus):
            raise conflict("over_quota", why, "type")
        claims.follow(tx, instance)

    def admit(self, tx: Transaction) -> None:
        tx.require_lease()
        told = dict(tx.exec(select(ClaimRow.id, ClaimRow.reason).where(ClaimRow.stage == Stage.WAITING)).all())
        if not told:
            return
        decisions = list(policy.decide(snapshots.take(tx, self._settings)))
        # Grants leave first, ahead of what may be a thousand new reasons.
        for claim, decision in sorted(decisions, key=lambda each: not isinstance(each[1], Placement)):
            if isinstance(decision, Placement):
                claims.grant(tx, tx.get_one(ClaimRow, claim.id), decision)
            elif decision != told[claim.id]:
                claims.defer(tx, tx.get_one(ClaimRow, claim.id), decision)


def _require_hardware(tx: Transaction, demand: Demand, required_node: str | None) -> None:
    nodes = snapshots.inventory(tx).nodes
    if why := capacity.beyond_hardware(demand, nodes):
        detail = f"No node can run this. {why} Choose another instance type: `ocean types`."
        raise invalid("beyond_hardware", detail, "type")
    if capacity.beyond_hardware(demand, [node for node in nodes if required_node in (None, node.name)]):
        detail = (
            f"Its Volume is on node {required_node}, which cannot run this. "
            "Choose an instance type that fits that node, or use a new Volume."
        )
        raise conflict("volume_on_other_node", detail, "volumes")
