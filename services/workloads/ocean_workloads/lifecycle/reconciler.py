"""Makes what runs agree with what is stored. Every step can be repeated, so a crash at any of them heals."""

from collections.abc import Callable
from contextlib import suppress

from ocean_shared.contracts.workloads import Kind, Status
from ocean_shared.problems import Refusal
from ocean_shared.service import Service
from ocean_shared.store.database import Transaction
from ocean_workloads import owners
from ocean_workloads.lifecycle import attempts, queries, reservations, rules, ssh
from ocean_workloads.lifecycle.launches import launch_of
from ocean_workloads.runtimes.port import (
    Access,
    Attempt,
    Observation,
    Running,
    Runtime,
    RuntimeUnavailable,
    Starting,
    Unplaceable,
)
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes import reconciler as volumes


class Reconciler:
    def __init__(self, service: Service, runtime: Runtime) -> None:
        self._service = service
        self._db = service.db
        self._runtime = runtime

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
        if row.cleared < row.attempt - 1:
            await self._clear(row, row.attempt - 1)
        if row.provisional:
            with suppress(Refusal):
                await reservations.reserve(self._service, row)
        elif row.status.ended:
            if row.kind is Kind.INSTANCE or row.log_sealed or row.deleted:
                await self._settle(row)
        elif row.status is not Status.QUEUED and (row.launched or row.stop_reason or await self._launch(row)):
            await self._watch(row)

    async def _launch(self, row: WorkloadRow) -> bool:
        with self._service.bus.telemetry.span("start attempt", row.trace):
            mounted = [await volumes.reconcile(self._db, self._runtime, volume) for volume in row.volume_ids]
            tied_to = next((volume.node for volume in mounted if volume and volume.node), None)
            if tied_to not in (None, row.node) and tied_to != row.required_node:
                await self._update(row, required_node=tied_to)
                await self._record(row, Unplaceable(f"Its Volume is on {tied_to}."))
                return False
            access, port, digest = None, None, None
            if row.kind is Kind.INSTANCE:
                port = await self._runtime.ensure_port(row.id)
                keys = await self._db.read(owners.ssh_keys, row.owner_id)
                access, digest = _access(row, keys), _digest(row, keys)
            await self._db.write(Transaction.require_lease)
            await self._runtime.start(launch_of(row, access))
            await self._update(row, launched=True, ssh_port=port, access_digest=digest)
            row.access_digest = digest
            return True

    async def _watch(self, row: WorkloadRow) -> None:
        attempt = Attempt(row.id, row.attempt)
        seen = await self._runtime.observe(attempt)
        if _is_news(row, seen):
            await self._record(row, seen)
        if not isinstance(seen, Starting | Running):
            return
        if row.stop_reason:
            await self._runtime.stop(attempt, rules.GRACE_SECONDS[row.kind])
        elif row.kind is Kind.INSTANCE:
            keys = await self._db.read(owners.ssh_keys, row.owner_id)
            if (digest := _digest(row, keys)) != row.access_digest:
                await self._runtime.set_access(attempt, _access(row, keys))
                await self._update(row, access_digest=digest)

    async def _settle(self, row: WorkloadRow) -> None:
        with self._service.bus.telemetry.span("remove attempt", row.trace):
            if row.admitted_at:
                await self._runtime.remove(Attempt(row.id, row.attempt))
            if row.deleted and row.kind is Kind.INSTANCE:
                await self._runtime.release_port(row.id)

        def mark(tx: Transaction, current: WorkloadRow) -> None:
            current.cleared, current.settled = row.attempt, current.deleted == row.deleted
            if row.deleted:
                current.env, current.command, current.password, current.host_key = {}, None, None, None

        await self._change(row, mark)

    async def _clear(self, row: WorkloadRow, up_to: int) -> None:
        for number in range(row.cleared + 1, up_to + 1):
            await self._runtime.remove(Attempt(row.id, number))
        await self._update(row, cleared=up_to)

    async def _record(self, row: WorkloadRow, seen: Observation | None) -> None:
        await self._change(
            row, lambda tx, current: None if current.status.ended else attempts.observe(tx, current, seen)
        )

    async def _update(self, row: WorkloadRow, **values: object) -> None:
        await self._change(row, lambda tx, current: current.sqlmodel_update(values))

    async def _change(self, row: WorkloadRow, change: Callable[[Transaction, WorkloadRow], object]) -> None:
        """Compare and set: what was learnt of one attempt never lands on the next."""

        def apply(tx: Transaction) -> None:
            tx.require_lease()
            if (current := tx.get_one(WorkloadRow, row.id)).attempt == row.attempt:
                change(tx, current)

        await self._db.write(apply)


def _access(row: WorkloadRow, keys: list[str]) -> Access:
    assert row.host_key and row.password
    return ssh.access(row.host_key, row.password, keys)


def _digest(row: WorkloadRow, keys: list[str]) -> str:
    assert row.password
    return ssh.digest(row.password, keys)


def _is_news(row: WorkloadRow, seen: Observation | None) -> bool:
    if isinstance(seen, Starting):
        return row.status is Status.STARTING and seen.reason != row.reason
    return not isinstance(seen, Running) or row.status is Status.STARTING
