"""Of two copies of a service on PostgreSQL one is active, and one that was paused can do no harm."""

import asyncio
import threading
from contextlib import AsyncExitStack

import pytest

from ocean_deploy.copies import Copy
from ocean_shared.contracts.gpu_catalog import INVENTORY, SYNC_INVENTORY, Inventory
from ocean_shared.contracts.messages import Nothing
from ocean_shared.keyed import end_tasks
from ocean_shared.problems import Refusal
from ocean_shared.service import Service
from ocean_shared.settings import ServiceSettings
from ocean_shared.store import advisory_lease
from tests.lab.stores import migrations_of

pytestmark = pytest.mark.parametrize("store", ["postgresql"], indirect=True)


@pytest.fixture
def new_copy(store, nats, tmp_path):
    def build(number):
        service = Service("gpu-catalog", ServiceSettings(data=tmp_path, **nats), migrations_of("gpu-catalog"))
        service.reads(SYNC_INVENTORY, lambda *_: Inventory(version=number, nodes=[]))
        return service

    return build


async def until(holds):
    async with asyncio.timeout(60):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def emit(tx, version):
    tx.emit(INVENTORY, "changed", Inventory(version=version, nodes=[]))


async def test_a_copy_that_is_paused_within_a_write_commits_nothing_and_then_stands_by(new_copy, monkeypatch):
    monkeypatch.setattr(advisory_lease, "RENEW_SECONDS", 0.1)
    first, second = Copy(lambda: new_copy(1)), Copy(lambda: new_copy(2))
    paused, woken, heard, value = threading.Event(), threading.Event(), asyncio.Queue(), advisory_lease._value
    second.service.bus.consume(INVENTORY, heard.put)
    tasks = [asyncio.create_task(first.run())]
    try:
        await first.started.wait()
        tasks.append(asyncio.create_task(second.run()))
        await until(lambda: second.ready)
        old = first.service
        assert not second.active and (await old.bus.ask(SYNC_INVENTORY, Nothing())).version == 1

        def stalling(connection, query):
            if threading.current_thread() is old.db.backend._lease._thread:
                woken.wait()
            return value(connection, query)

        writing = asyncio.create_task(old.db.write(lambda tx: (emit(tx, 1), paused.set(), woken.wait())))
        await until(paused.is_set)
        monkeypatch.setattr(advisory_lease, "_value", stalling)
        await second.started.wait()

        with pytest.raises(Refusal):
            old.db.require_lease()
        woken.set()
        with pytest.raises(Refusal):
            await writing
        await second.service.db.write(emit, 2)
        assert (await heard.get()).version == 2
        await until(lambda: first.service.lease.standing_by)
        assert (await second.service.bus.ask(SYNC_INVENTORY, Nothing())).version == 2
    finally:
        woken.set()
        await end_tasks(tasks)


async def test_a_copy_whose_connections_were_ended_goes_on_by_itself(new_copy, postgresql):
    async with AsyncExitStack() as stack:
        await stack.enter_async_context((service := new_copy(1)).running())
        ending = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = 'used_gpu_catalog'"
        assert postgresql.execute("postgres", ending)

        statuses = set()
        while True:
            try:
                await service.db.write(emit, 1)
                break
            except Refusal as refused:
                statuses.add(refused.problem.status)
                await asyncio.sleep(0)

        assert statuses <= {503} and not service.retired.is_set()
