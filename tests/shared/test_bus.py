"""The plumbing, on a real NATS server."""

import asyncio
import gc
import itertools
from contextlib import AsyncExitStack
from functools import partial

import pytest
from nats.aio.msg import Msg

from ocean_shared import bus, parking, streams
from ocean_shared.contracts import auth
from ocean_shared.contracts.gpu_catalog import INVENTORY, SYNC_INVENTORY, Inventory
from ocean_shared.contracts.messages import PING, SERVICE, Caller, Checksum, Nothing, Page, Paging
from ocean_shared.problems import Refusal, unavailable
from ocean_shared.service import Service
from ocean_shared.settings import BusSettings, ServiceSettings
from ocean_shared.store.batches import Batches
from ocean_shared.store.columns import OUTBOX
from tests.lab.stores import migrations_of


@pytest.fixture
def new_service(store, nats, tmp_path):
    return lambda: Service("gpu-catalog", ServiceSettings(data=tmp_path, **nats), migrations_of("gpu-catalog"))


def emit(tx, version, then_fail=False):
    tx.emit(INVENTORY, "changed", Inventory(version=version, nodes=[]))
    if then_fail:
        raise RuntimeError


async def status_of(asking):
    with pytest.raises(Refusal) as refused:
        await asking
    return refused.value.problem.status


async def test_every_request_gets_a_reply_and_the_owning_service_checks_who_asks(new_service):
    service = new_service()
    service.reads(SYNC_INVENTORY, lambda tx, caller, body: 1 / 0)

    async with service.running():
        assert await status_of(service.bus.ask(SYNC_INVENTORY, Nothing(), SERVICE)) == 500
        assert await status_of(service.bus.ask(SYNC_INVENTORY, Nothing(), Caller(id="u", admin=True))) == 403
        assert await status_of(service.bus.ask(auth.GET_ME, Nothing())) == 503


async def test_a_request_that_is_answered_is_freed_with_no_collection(new_service):
    service = new_service()
    service.reads(SYNC_INVENTORY, lambda tx, caller, body: Inventory(version=1, nodes=[]))

    async with service.running():
        gc.collect()
        gc.disable()
        try:
            for _ in range(50):
                await service.bus.ask(SYNC_INVENTORY, Nothing())
            assert sum(type(each) is Msg and each.subject == SYNC_INVENTORY.subject for each in gc.get_objects()) < 5
        finally:
            gc.enable()


async def test_only_committed_events_leave_in_order_also_across_a_restart(new_service):
    stopped, heard = new_service(), asyncio.Queue()
    stopped.db.open()
    for version in range(1, 301):
        await stopped.db.write(emit, version)
    with pytest.raises(RuntimeError):
        await stopped.db.write(emit, 999, then_fail=True)
    stopped.db.close()
    service = new_service()
    service.bus.consume(INVENTORY, heard.put)

    async with service.running():
        await service.db.write(emit, 301)
        assert [(await heard.get()).version for _ in range(301)] == list(range(1, 302))


async def test_events_that_could_not_be_sent_leave_later_once_and_are_then_forgotten(new_service, monkeypatch):
    service, heard, failing = new_service(), asyncio.Queue(), {3, 4, 9}
    publish, calls = service.bus.publish, itertools.count(1)

    async def unreliable(*event):
        if next(calls) in failing:
            raise unavailable("The bus is away.")
        await publish(*event)

    monkeypatch.setattr(service.bus, "publish", unreliable)
    service.bus.consume(INVENTORY, heard.put)
    async with service.running():
        for version in range(1, 21):
            await service.db.write(emit, version)
        assert sorted([(await heard.get()).version for _ in range(20)]) == list(range(1, 21))
        while await service.db.read(lambda tx: tx.connection().execute(OUTBOX.select()).all()):
            pass
        assert (await service.bus.client.jetstream().stream_info(streams.EVENTS)).state.messages == 20


async def test_an_event_that_keeps_failing_is_parked_holds_up_no_other_and_can_be_replayed(new_service, monkeypatch):
    monkeypatch.setattr(bus, "RETRY_DELAYS", (0.01, 0.01))
    service, handled, failures, broken = new_service(), asyncio.Queue(), [], {1}

    async def handle(inventory):
        if inventory.version in broken:
            failures.append(inventory.version)
            raise RuntimeError("a bug")
        await handled.put(inventory.version)

    service.bus.consume(INVENTORY, handle)
    async with service.running():
        client = service.bus.client
        for version in (1, 2):
            await service.db.write(emit, version)
        assert await handled.get() == 2
        while not (parked := (await parking.list_parked(client, Paging())).items):
            pass
        assert (failures, parked[0].subject, parked[0].error) == (
            [1] * 3,
            INVENTORY.subject("changed"),
            "RuntimeError('a bug')",
        )

        ask = partial(service.bus.ask, caller=Caller(id="u", approved=True, admin=True))
        assert await status_of(parking.replay(client, parked[0].id, ask)) == 409
        broken.clear()
        await parking.replay(client, parked[0].id, ask)

        assert await handled.get() == 1
        assert (await parking.list_parked(client, Paging())).items == []


async def test_a_bad_change_fails_alone_and_the_rest_of_its_batch_is_kept_once(new_service):
    service, heard = new_service(), asyncio.Queue()
    batches = Batches(service.db)
    service.runs(batches.run)
    service.bus.consume(INVENTORY, heard.put)

    async with service.running():
        changes = [batches.write(partial(emit, version=n, then_fail=n == 2)) for n in (1, 2, 3)]
        outcomes = await asyncio.gather(*changes, return_exceptions=True)

        assert [type(outcome) for outcome in outcomes] == [type(None), RuntimeError, type(None)]
        assert [(await heard.get()).version for _ in range(2)] == [1, 3]


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
async def test_long_polls_take_no_room_from_other_requests(new_service, monkeypatch):
    monkeypatch.setattr(bus, "_REQUESTS_AT_ONCE", 1)
    monkeypatch.setattr(SYNC_INVENTORY, "poll", True)
    service, taken, news = new_service(), asyncio.Queue(), asyncio.Event()

    async def wait_for_news(caller, body):
        taken.put_nowait(None)
        await news.wait()
        return Inventory(version=1, nodes=[])

    service.answers(SYNC_INVENTORY, wait_for_news)
    async with service.running():
        polls = [asyncio.create_task(service.bus.ask(SYNC_INVENTORY, Nothing())) for _ in range(3)]
        for _ in polls:
            await taken.get()
        assert (await service.bus.ask(PING["gpu-catalog"], Nothing())).connected_seconds > 0
        news.set()
        assert [answer.version for answer in await asyncio.gather(*polls)] == [1, 1, 1]


async def test_an_outage_parks_no_event_however_long(new_service, monkeypatch):
    monkeypatch.setattr(bus, "RETRY_DELAYS", (0.01,))
    monkeypatch.setattr(bus, "_OUTAGE_DELAY", 0.01)
    service, handled, tries = new_service(), asyncio.Queue(), itertools.count()

    async def handle(inventory):
        if next(tries) < 5:
            raise unavailable("The database is away.")
        await handled.put(inventory.version)

    service.bus.consume(INVENTORY, handle)
    async with service.running():
        await service.db.write(emit, 1)
        assert await handled.get() == 1
        assert (await parking.list_parked(service.bus.client, Paging())).items == []


async def test_a_consumer_that_another_version_made_otherwise_is_made_anew(new_service):
    old, heard = new_service(), asyncio.Queue()
    async with old.running():
        name = streams.consumer_name("gpu-catalog", INVENTORY)
        await old.bus.client.jetstream().add_consumer(
            streams.EVENTS,
            **dict.fromkeys(["durable_name", "deliver_group"], name),
            filter_subject=INVENTORY.subject(),
            deliver_subject="_INBOX.old",
            max_deliver=50,
        )
        await old.db.write(emit, 1)
    service = new_service()
    service.bus.consume(INVENTORY, heard.put)

    async with service.running():
        assert (await heard.get()).version == 1


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
@pytest.mark.parametrize("replaced", [False, True])
async def test_a_request_is_given_up_once_its_service_has_gone(new_service, nats, monkeypatch, replaced):
    monkeypatch.setattr(SYNC_INVENTORY, "timeout", 3600)
    service, taken, asker = new_service(), asyncio.Event(), bus.Bus("asker", BusSettings(**nats))

    async def never(caller, body):
        taken.set()
        await asyncio.Event().wait()

    service.answers(SYNC_INVENTORY, never)
    await asker.open()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(asker.close)
        async with service.running():
            asking = asyncio.create_task(asker.ask(SYNC_INVENTORY, Nothing()))
            await taken.wait()
        if replaced:
            await stack.enter_async_context(new_service().running())

        assert await status_of(asking) == 503


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
async def test_a_copy_that_hangs_on_the_bus_keeps_no_request_or_event_from_the_active_one(new_service, nats):
    service, heard, hung = new_service(), asyncio.Queue(), bus.Bus("gpu-catalog", BusSettings(**nats))
    service.reads(SYNC_INVENTORY, lambda *_: Inventory(version=1, nodes=[]))
    service.bus.consume_events(INVENTORY, lambda _, event: heard.put(event.object.version))
    hung.answer(SYNC_INVENTORY, lambda *_: asyncio.Event().wait())
    hung.consume(INVENTORY, lambda _: asyncio.Event().wait())
    await hung.open()

    async with service.running():
        for version in range(20):
            await service.bus.ask(SYNC_INVENTORY, Nothing())
            await service.db.write(emit, version)
        assert [await heard.get() for _ in range(20)] == list(range(20))
    await hung.close()


async def test_an_unwanted_verb_is_acknowledged_and_never_read(new_service):
    service, heard = new_service(), asyncio.Queue()
    service.bus.consume_events(auth.USER, lambda verb, _: heard.put(verb), but=("approved",))

    async with service.running():
        await service.bus.publish(auth.USER.subject("approved"), "evt-1", b"not JSON", None)
        name, streams_of = streams.consumer_name("gpu-catalog", auth.USER), service.bus.client.jetstream()
        while (state := await streams_of.consumer_info(streams.EVENTS, name)).ack_floor.consumer_seq < 1:
            pass

        assert (state.delivered.consumer_seq, heard.qsize()) == (1, 0)
        assert (await parking.list_parked(service.bus.client, Paging())).items == []


async def test_a_mirror_is_taken_anew_only_when_its_checksum_differs_or_is_unknown(new_service, nats, monkeypatch):
    monkeypatch.setattr("ocean_shared.service.RESYNC_SECONDS", 0)
    service, source, asked = new_service(), bus.Bus("auth", BusSettings(**nats)), []
    versions, done = iter([1, 1, 2, None, 2, 2]), asyncio.Event()

    async def checksum(caller, _):
        if (version := next(versions, "no more")) == "no more":
            done.set()
            await asyncio.Event().wait()
        asked.append(version)
        if not version:
            raise unavailable("The database is away.")
        return Checksum(rows=1, versions=version, newest="usr-1")

    async def users(caller, _):
        asked.append("users")
        return Page(items=[])

    source.answer(auth.CHECKSUM_USERS, checksum)
    source.answer(auth.SYNC_USERS, users)
    service.mirrors(auth.SYNC_USERS, auth.UserFilter(), lambda tx, page: None, auth.CHECKSUM_USERS)
    await source.open()
    async with service.running():
        await done.wait()
    await source.close()

    assert asked == [1, "users", 1, 2, "users", None, "users", 2, "users", 2]


async def test_a_request_made_while_the_bus_closes_leaves_no_task_and_a_later_one_is_refused(nats):
    closing, taken, before = bus.Bus("gpu-catalog", BusSettings(**nats)), asyncio.Event(), asyncio.all_tasks()

    async def ask_to_the_last(caller, body):
        taken.set()
        while True:
            assert await status_of(closing.ask(auth.GET_ME, Nothing())) == 503
            await asyncio.sleep(0)

    closing.answer(SYNC_INVENTORY, ask_to_the_last)
    await closing.open()
    await closing.client.publish(
        SYNC_INVENTORY.subject, SYNC_INVENTORY.request(caller=SERVICE, body=Nothing()).model_dump_json().encode()
    )
    await taken.wait()
    await closing.close()

    assert [task for task in asyncio.all_tasks() - before if "Vigil" in repr(task)] == []
    assert await status_of(closing.ask(auth.GET_ME, Nothing())) == 503
