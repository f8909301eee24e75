"""Puts the policy's decisions into effect. The one place where anyone gets a GPU."""

import asyncio
import time
from contextlib import suppress

import sqlalchemy as sa
from sqlmodel import col, select

from ocean_quota import admissions, claims, snapshots
from ocean_quota.changes import QUEUE
from ocean_quota.live_claims import LiveClaims
from ocean_quota.nodes import suspects, windows
from ocean_quota.scheduling import acceptance
from ocean_quota.settings import Settings
from ocean_quota.tables import LIVE, ClaimRow, Stage
from ocean_shared.clock import now
from ocean_shared.contracts.messages import Caller, Nothing, Page
from ocean_shared.contracts.offer import Outlooks
from ocean_shared.contracts.quota import Wish, Wishes
from ocean_shared.contracts.workloads import SYNC_WAITING, Kind, Workload
from ocean_shared.problems import Refusal
from ocean_shared.resync import current_workloads, versions
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction

_MAX_REST_SECONDS = 0.2
_REASONS_SECONDS = 0.15  # so that reasons leave no faster than the other services take them in
_CALENDAR_SECONDS = 20  # grants begin and end, and suspicions lapse, with no event
# No waiting Job keeps an Instance from being accepted, and there may be thousands.
_BUT_WAITING_JOBS = (col(ClaimRow.stage) == Stage.HOLDING) | (LIVE & (col(ClaimRow.kind) == Kind.INSTANCE))
_TURN = sa.func.row_number().over(
    partition_by=ClaimRow.owner_id,
    order_by=(col(ClaimRow.bumped_at).is_(None), col(ClaimRow.priority).desc(), ClaimRow.id),
)
_TURNS = select(ClaimRow.id, _TURN.label("turn")).filter_by(stage=Stage.WAITING, kind=Kind.JOB).subquery()
# An outlook needs those that may have a reservation, which are at the front of each owner's.
_FRONT = _BUT_WAITING_JOBS | col(ClaimRow.id).in_(select(_TURNS.c.id).where(_TURNS.c.turn <= 3))


class Scheduler:
    def __init__(self, service: Service, settings: Settings) -> None:
        self._service = service
        self._settings = settings
        self._live = LiveClaims(service.db)
        self._due = asyncio.Event()
        service.db.listeners.append(self._notice)

    def _notice(self, key: str) -> None:
        if key == QUEUE:
            self._due.set()

    async def run(self) -> None:
        self._service.require_ready()
        while True:
            self._due.clear()
            began = time.monotonic()
            again_at = await self._service.db.write(self.admit)
            # A pass over a long queue is slow. Resting after it lets the events that wait for the database in.
            await asyncio.sleep(min(time.monotonic() - began, _MAX_REST_SECONDS))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._due.wait(), again_at - now().timestamp())

    def admit(self, tx: Transaction) -> float:
        """One pass. Gives the time of the next, should nothing happen before."""
        moment = now()
        times = [moment.timestamp() + _CALENDAR_SECONDS, windows.advance(tx, moment)]
        suspects.review(tx, moment.timestamp())
        self._live.refresh(tx)
        if self._live.reasons:
            lab, plan = self._live.decide(tx, self._settings)
            untold = admissions.apply(tx, lab, plan, self._live.reasons)
            times += [plan.look_again_at, lab.now + _REASONS_SECONDS if untold else None]
        return min(each for each in times if each is not None)

    async def catch_up(self, owner_id: str | None = None) -> None:
        bus, db = self._service.bus, self._service.db
        in_doubt = await db.read(claims.in_doubt, await versions(bus, SYNC_WAITING, owner_id), owner_id)
        async for batch in current_workloads(bus, in_doubt, owner_id):
            await db.write(claims.follow_all, batch)

    async def check_job(self, caller: Caller, wish: Wish) -> Nothing:
        self._service.require_ready()
        here = self._settings
        lab = await self._service.db.recall(snapshots.empty_lab, here.default_gpus, here.today(), here.timezone)
        acceptance.require_for_job(lab, wish)
        return Nothing()

    def foresee(self, tx: Transaction, caller: Caller, wishes: Wishes) -> Page[Outlooks]:
        self._service.require_ready()
        snapshot = snapshots.take(tx, self._settings, LIVE & _FRONT)
        wished = [
            Wish(owner_id=wishes.owner_id, demand=demand, required_node=None, group_id=wishes.group_id)
            for demand in wishes.demands
        ]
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
        claim = tx.get(ClaimRow, instance.id)
        if claim and claim.attempt >= instance.attempt:
            return
        self._require_room(tx, instance)
        claims.follow(tx, instance)

    def check_instance(self, tx: Transaction, caller: Caller, instance: Workload) -> Nothing:
        self._service.require_ready()
        self._require_room(tx, instance)
        return Nothing()

    def _require_room(self, tx: Transaction, instance: Workload) -> None:
        # Its earlier attempt has ended by then, whether or not that news has arrived.
        others = _BUT_WAITING_JOBS & (col(ClaimRow.id) != instance.id)
        wish = Wish(
            owner_id=instance.owner.id,
            demand=instance.demand,
            required_node=instance.required_node,
            group_id=instance.group.id if instance.group else None,
        )
        acceptance.require_for_instance(snapshots.take(tx, self._settings, others), wish)
