"""Makes what runs agree with what is stored. Every step can be repeated, so a crash at any of them heals."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ocean_shared.clock import now
from ocean_shared.contracts.quota import Eviction
from ocean_shared.contracts.workloads import Ending, Kind, Status
from ocean_shared.problems import Refusal
from ocean_shared.quantities import format_duration
from ocean_shared.resync import RESYNC_SECONDS
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction
from ocean_workloads import owners
from ocean_workloads.keeper import snapshots
from ocean_workloads.keeper.refusal import KeeperRefusal
from ocean_workloads.lifecycle import attempts, bulk, endings, launches, queries, ranks, reservations, rules, ssh
from ocean_workloads.lifecycle.ranks import Failing, RankEnd, Sight
from ocean_workloads.runtimes.port import (
    Access,
    Attempt,
    Cause,
    Ended,
    Running,
    Runtime,
    RuntimeUnavailable,
    Starting,
    Unplaceable,
)
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes import reconciler as volumes


class Reconciler:
    def __init__(self, service: Service, runtime: Runtime, wake: Callable[[str], None]) -> None:
        self._service = service
        self._db = service.db
        self._runtime = runtime
        self._wake = wake

    async def step(self, workload_id: str) -> None:
        row = await self._db.read(queries.find, workload_id)
        if not row or row.settled:
            return
        try:
            await self._advance(row)
        except RuntimeUnavailable as error:
            if row.status is Status.STARTING:
                await self._record(row, Starting(str(error)))
            raise

    async def _advance(self, row: WorkloadRow) -> None:
        if row.fenced and not row.deleted:
            await self._watch_fence(row, row.fenced)
        elif row.cleared < row.attempt - 1:
            await self._clear(row)
        if row.provisional:
            with suppress(Refusal):
                await reservations.reserve(self._service, row)
        elif row.status.ended:
            if row.cleared >= row.attempt - 1 and _removable(row, row.attempt):
                await self._settle(row)
        elif row.status is not Status.QUEUED and (row.launched or row.stopping or await self._launch(row)):
            await self._watch(row)

    async def _launch(self, row: WorkloadRow) -> bool:
        with self._service.bus.telemetry.span("start attempt", row.trace):
            mounted = [await volumes.reconcile(self._db, self._runtime, volume) for volume in row.volume_ids]
            tied_to = next((volume.node for volume in mounted if volume and volume.node), None)
            if tied_to and row.demand.ranks > 1:
                detail = f"Its Volume can be mounted only on node {tied_to}. Use one node, or shared storage."
                await self._record(row, RankEnd(rank=0, ended=Ended(Cause.CANNOT_START, detail=detail)))
                return False
            if tied_to and tied_to != row.required_node:
                await self._change(row, partial(bulk.tie, node=tied_to))
                if [tied_to] != row.nodes:
                    await self._record(row, Unplaceable(f"Its Volume is on {tied_to}."))
                    return False
            access, port, digest = None, None, None
            if row.kind is Kind.INSTANCE:
                port = await self._runtime.ensure_port(row.id)
                keys = await self._db.read(_keys, row)
                access, digest = _access(row, keys), _digest(row, keys)
            try:
                if row.code:
                    code = {"snapshot": row.code.snapshot, "path": row.own_folder}
                    await self._runtime.ask_keeper(row.volume_ids[0], snapshots.unpack, code)
                elif row.own_folder:
                    await self._runtime.ask_keeper(row.volume_ids[0], snapshots.mark_runs, {"path": row.own_folder})
                each_launch = await self._db.read(launches.of, row, access)
            except (KeeperRefusal, Refusal) as error:
                if isinstance(error, Refusal) and error.problem.status >= 500:
                    raise
                await self._record(row, RankEnd(rank=0, ended=Ended(Cause.BAD_INPUT, detail=str(error))))
                return False
            for launch in each_launch:
                await self._runtime.start(launch)
            await self._change(row, partial(launches.note, ssh_port=port, access_digest=digest))
            row.access_digest = digest
            return True

    async def _watch(self, row: WorkloadRow) -> None:
        each_rank = _ranks(row, row.attempt)
        observed = [await self._runtime.observe(attempt) for attempt in each_rank]
        seen = ranks.combine(observed, row.failure)
        if seen == Starting(""):
            seen = Starting(attempts.starting_on(row))
        if _is_news(row, seen):
            await self._record(row, seen)
        if isinstance(seen, RankEnd | Unplaceable):
            return
        if row.stopping:
            await self._stop(row, each_rank)
        elif row.kind is Kind.INSTANCE:
            keys = await self._db.read(_keys, row)
            if (digest := _digest(row, keys)) != row.access_digest:
                await self._runtime.set_access(each_rank[0], _access(row, keys))
                await self._update(row, access_digest=digest)
        elif (left := _seconds_left(row)) is not None and left < 2 * RESYNC_SECONDS:  # until then, resyncs look again
            if left > 0:
                asyncio.get_running_loop().call_later(left, self._wake, row.id)
            else:
                await self._change(row, _time_out)

    async def _stop(self, row: WorkloadRow, each_rank: list[Attempt]) -> None:
        grace = rules.GRACE_SECONDS[row.kind]
        if row.eviction and not row.stop_reason:
            grace = row.eviction.grace_seconds
            if not row.signalled:
                await self._update(row, signalled=True)
        for attempt in each_rank:
            await self._runtime.stop(attempt, grace)

    async def _watch_fence(self, row: WorkloadRow, number: int) -> None:
        gone = True
        for attempt in _ranks(row, number):
            seen = await self._runtime.observe(attempt)
            if seen and (not isinstance(seen, Ended) or seen.unconfirmed):
                gone = False
                await self._runtime.stop(attempt, 0)
        if gone:
            await self._change(row, _lift_fence)

    async def _clear(self, row: WorkloadRow) -> None:
        """One whose output is still being read stays, and the mark with it; those after it go all the same."""
        cleared = row.cleared
        for number in range(row.cleared + 1, row.attempt):
            if _removable(row, number):
                await self._remove(row, number)
                cleared += number == cleared + 1
        if cleared > row.cleared:
            await self._update(row, cleared=cleared)
            row.cleared = cleared

    async def _settle(self, row: WorkloadRow) -> None:
        with self._service.bus.telemetry.span("remove attempt", row.trace):
            if row.admitted_at:
                await self._remove(row, row.attempt)
            if row.deleted and row.kind is Kind.INSTANCE:
                await self._runtime.release_port(row.id)

        def mark(tx: Transaction, current: WorkloadRow) -> None:
            current.cleared, current.settled = row.attempt, current.deleted == row.deleted
            if row.deleted:
                current.env, current.command, current.password, current.host_key = {}, None, None, None

        await self._change(row, mark)

    async def _remove(self, row: WorkloadRow, number: int) -> None:
        for attempt in _ranks(row, number):
            await self._runtime.remove(attempt)

    async def _record(self, row: WorkloadRow, seen: Sight) -> None:
        await self._change(
            row, lambda tx, current: None if current.status.ended else endings.observe(tx, current, seen)
        )

    async def _update(self, row: WorkloadRow, **values: object) -> None:
        await self._change(row, lambda tx, current: current.sqlmodel_update(values))

    async def _change(self, row: WorkloadRow, change: Callable[[Transaction, WorkloadRow], object]) -> None:
        """Compare and set: what was learnt of one attempt never lands on the next."""

        def apply(tx: Transaction) -> None:
            if (current := tx.get_one(WorkloadRow, row.id)).attempt == row.attempt:
                change(tx, current)

        await self._service.batches.write(apply, (WorkloadRow, row.id))


def _ranks(row: WorkloadRow, number: int) -> list[Attempt]:
    return [Attempt(row.id, number, rank) for rank in range(row.demand.ranks)]


def _removable(row: WorkloadRow, number: int) -> bool:
    return row.deleted or not (row.fenced or row.sealed < number <= row.spooled)


def _seconds_left(row: WorkloadRow) -> float | None:
    return row.time_limit - (now() - row.started_at).total_seconds() if row.time_limit and row.started_at else None


def _time_out(tx: Transaction, row: WorkloadRow) -> None:
    """Unless it was extended at the last moment."""
    if row.time_limit and (left := _seconds_left(row)) is not None and left <= 0:
        reason = (
            f"It reached its time limit of {format_duration(row.time_limit)}. "
            "Give it a longer one, or extend it while it runs: `ocean job extend`."
        )
        eviction = Eviction(ending=Ending.TIME_LIMIT, reason=reason, grace_seconds=rules.TIME_LIMIT_GRACE_SECONDS)
        attempts.evict(tx, row, eviction)


def _lift_fence(tx: Transaction, row: WorkloadRow) -> None:
    row.fenced = None
    attempts.regate(tx, row)
    tx.touch(row.id)


def _keys(tx: Transaction, row: WorkloadRow) -> list[str]:
    assert row.host_key
    return ssh.with_gateway(row.host_key, owners.ssh_keys(tx, row.owner_id))


def _access(row: WorkloadRow, keys: list[str]) -> Access:
    assert row.host_key and row.password
    return ssh.access(row.host_key, row.password, keys)


def _digest(row: WorkloadRow, keys: list[str]) -> str:
    assert row.password
    return ssh.digest(row.password, keys)


def _is_news(row: WorkloadRow, seen: Sight) -> bool:
    if isinstance(seen, Starting):
        return row.status is Status.STARTING and seen.reason != row.reason and not row.stopping
    if isinstance(seen, Failing):
        return not row.stopping
    return not isinstance(seen, Running) or row.status is Status.STARTING
