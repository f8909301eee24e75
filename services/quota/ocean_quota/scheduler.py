"""Puts the policy's decisions into effect. The one place where anyone gets a GPU."""

import asyncio
import time
from contextlib import suppress

from sqlmodel import col, select

from ocean_quota import acceptance, claims, policy, snapshots
from ocean_quota.settings import Settings
from ocean_quota.tables import ClaimRow, Stage
from ocean_shared.contracts.messages import Caller, Nothing, Page
from ocean_shared.contracts.offer import Outlooks
from ocean_shared.contracts.quota import Placement, Wish, Wishes
from ocean_shared.contracts.workloads import Kind, Workload
from ocean_shared.problems import Refusal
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
        allowance = snapshots.allowances(tx, self._settings)(wish.owner_id)
        acceptance.require_for_job(snapshots.inventory(tx).nodes, allowance, wish)
        return Nothing()

    def foresee(self, tx: Transaction, caller: Caller, wishes: Wishes) -> Page[Outlooks]:
        self._service.require_ready()
        # A waiting Job keeps nothing from another, and there may be thousands.
        counting = (col(ClaimRow.stage) == Stage.HOLDING) | (snapshots.LIVE & (col(ClaimRow.kind) == Kind.INSTANCE))
        snapshot = snapshots.take(tx, self._settings, counting)
        wished = [Wish(owner_id=wishes.owner_id, demand=demand, required_node=None) for demand in wishes.demands]
        return Page(items=[acceptance.outlooks(snapshot, wish) for wish in wished])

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
        wish = Wish(owner_id=instance.owner.id, demand=instance.demand, required_node=instance.required_node)
        acceptance.require_for_instance(snapshots.take(tx, self._settings), wish)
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
