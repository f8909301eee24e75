"""The logs service on a real bus and database, with a stand-in for the workloads service that a test scripts."""

import asyncio
import itertools
import operator
import random
import re
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from alembic import command
from opentelemetry.sdk.trace import TracerProvider

from ocean_gateway.callers import Asker
from ocean_gateway.log_answers import Answer
from ocean_gateway.relays import Relays
from ocean_logs import app, records
from ocean_logs.settings import Settings
from ocean_shared import telemetry
from ocean_shared.bus import Bus
from ocean_shared.contracts import logs, sweeps, workloads
from ocean_shared.contracts.messages import Access, Caller, Ids, Page
from ocean_shared.contracts.workloads import Workload
from ocean_shared.ids import new_id
from ocean_shared.problems import Refusal, unavailable
from ocean_shared.store import migrate
from tests.lab.stores import bare_connection, insert
from tests.lab.waiting import eventually

OWNER = Caller(id="usr-1", name="Owner", approved=True)
NOW = datetime.now(UTC)
_versions = itertools.count(1)


def job(status, attempt=1, ranks=1, **fields):
    unset = {name: None for name, field in Workload.model_fields.items() if field.is_required()}
    usual = {"id": "job-1", "kind": "job", "owner": OWNER.person, "volumes": [], "created_at": NOW}
    usual |= dict.fromkeys(["name", "type", "image", "reason"], "")
    usual |= dict.fromkeys(["stopping", "simulated", "deleted"], False)
    usual |= {"version": next(_versions), "admitted_at": None if status == "queued" else NOW}
    demand = {"cpus": 1, "memory": "1Gi", "gpus": 0, "ranks": ranks}
    return Workload(**unset | usual | fields | {"status": status, "attempt": attempt, "demand": demand})


class Source:
    """The workloads service's side: Jobs, and what each attempt and rank wrote."""

    def __init__(self, settings):
        self.settings, self.bus = settings, Bus("workloads", settings)
        self.jobs, self.output, self.open, self.lost, self.silent = {}, {}, set(), set(), set()
        self.chunk = 4
        self.seals = asyncio.Queue()
        self.bus.answer(logs.READ_OUTPUT, self._read_output)
        self.bus.answer(workloads.SYNC_WORKLOADS, self._by_ids)
        self.bus.answer(workloads.SYNC_UNSETTLED, self._unsettled)
        self.bus.consume(logs.LOG, self.seals.put)

    async def _read_output(self, caller, query):
        key = (query.attempt, query.rank)
        if key in self.silent:
            raise unavailable("The node does not answer.")
        rest = self.output.get(key, b"")[query.offset :]
        if not rest and key in self.open:
            await asyncio.sleep(0.02)  # as the real one holds its answer
            return logs.Spooled(data=b"", final=False, lost=False)
        final = len(rest) <= self.chunk and key not in self.open
        stamps = [(query.offset, query.offset // self.chunk)]  # a second for each chunk
        return logs.Spooled(data=rest[: self.chunk], stamps=stamps, final=final, lost=key in self.lost)

    async def _by_ids(self, caller, wanted):
        return Page(items=[self.jobs[id] for id in wanted.ids if id in self.jobs])

    async def _unsettled(self, caller, paging):
        return Page(items=[])

    def quietly(self, state):
        self.jobs[state.id] = state

    async def tell(self, state, topic=workloads.JOB, verb="updated"):
        self.quietly(state)
        event = topic.event(id=new_id("evt"), at=NOW, actor=None, object=state)
        await self.bus.publish(topic.subject(verb), event.id, event.model_dump_json().encode(), None)

    async def read(self, offset=0, wait=False, caller=OWNER, id="job-1", **part):
        return await self.bus.ask(logs.READ_LOG, logs.LogQuery(id=id, offset=offset, wait=wait, **part), caller)

    async def follow(self, until=None, **part):
        """With a dot for each byte that was left out."""
        data = b""
        while data != until:
            chunk = await self.read(len(data), wait=True, **part)
            data += b"." * chunk.skipped + chunk.data
            if chunk.sealed and len(data) >= chunk.size:
                break
        return data

    async def sealed(self, count):
        seals = [await self.seals.get() for _ in range(count)]
        return [(seal.attempt, seal.rank, seal.all_ranks) for seal in seals]

    def logs(self, **changes):
        return app.build(self.settings.model_copy(update=changes))


@pytest.fixture
async def source(store, nats, tmp_path):
    source = Source(Settings(data=tmp_path, **nats))
    await source.bus.open()
    yield source
    await source.bus.close()


async def refusal_of(asking):
    with pytest.raises(Refusal) as refused:
        await asking
    return refused.value.problem.code


async def test_a_follow_goes_on_across_attempts_a_restart_and_a_retry(source):
    source.output, source.open = {(1, 0): b"first\n", (3, 0): b"third\n", (4, 0): b"again\n"}, {(1, 0)}
    async with source.logs().running():
        await source.tell(job("running"))
        assert await source.follow(until=b"first\n") == b"first\n"
    source.output[1, 0] += b"saved\n"
    source.open.clear()

    async with source.logs().running():
        await source.tell(job("queued", 3))
        assert await source.sealed(2) == [(1, 0, True), (2, 0, True)]
        assert await source.follow(attempt=1) == b"first\nsaved\n"
        assert not (await source.read()).sealed
        await source.tell(job("failed", 3))
        assert await source.follow() == b"first\nsaved\nthird\n"
        await source.tell(job("succeeded", 4))
        assert await source.sealed(2) == [(3, 0, True), (4, 0, True)]

        assert await source.follow() == b"first\nsaved\nthird\nagain\n"
        assert (await source.read(2, attempt=3)).data == b"ird\n"
        assert await source.follow(attempt=2) == b""
        assert await refusal_of(source.read(attempt=5)) == "no_such_attempt"
        assert await refusal_of(source.read(rank=1)) == "no_such_rank"
        assert await refusal_of(source.read(rank=1, caller=Caller(id="usr-2", approved=True))) == "not_found"


async def test_events_in_any_order_or_only_the_last_give_the_same_log(source):
    source.output = {(1, 0): b"one ", (2, 0): b"two"}
    steps = [("running", 1), ("queued", 2), ("running", 2), ("succeeded", 2)]
    orders = [*itertools.permutations(range(4)), (3,), (3, 3, 0, 0)]
    service = source.logs()
    async with service.running():
        for number, order in enumerate(orders):
            states = [job(*step, id=f"job-{number}") for step in steps]
            for index in order:
                await service.db.write(records.follow, states[index])
            assert await source.follow(id=f"job-{number}") == b"one two"
            assert await source.sealed(2) == [(1, 0, True), (2, 0, True)]


async def test_only_the_last_rank_completes_an_attempt_and_a_silent_one_holds_up_no_other(source):
    source.output = {(1, 0): b"zero", (1, 1): b"one", (2, 0): b" more"}
    source.silent, source.lost = {(1, 1)}, {(1, 1)}
    async with source.logs().running():
        await source.tell(job("succeeded", 2, ranks=2))
        assert await source.sealed(1) == [(1, 0, False)]
        assert (await source.bus.ask(logs.SYNC_LOGS, Ids(ids=["job-1"]))).items == []
        source.silent.clear()
        assert [(attempt, last) for attempt, _, last in await source.sealed(3)] == [(1, True), (2, False), (2, True)]

        (latest,) = (await source.bus.ask(logs.SYNC_LOGS, Ids(ids=["job-1"]))).items
        assert (latest.attempt, latest.all_ranks) == (2, True)
        assert [await source.follow(rank=rank) for rank in (0, 1)] == [b"zero more", b"one"]
        assert [(await source.read(rank=rank)).lost for rank in (0, 1)] == [False, True]


async def test_the_cap_is_for_the_whole_job_also_across_a_restart(source):
    source.output, source.open = {(1, 0): b"a" * 100, (1, 1): b"b" * 100, (2, 0): b"c" * 50}, {(2, 0)}
    async with source.logs(max_log_size=256).running():
        await source.tell(job("running", 2, ranks=2))
        await source.follow(until=b"a" * 100 + b"c" * 50)
    source.output[2, 0] += b"d" * 50
    source.open.clear()
    async with source.logs(max_log_size=256).running():
        await source.tell(job("succeeded", 2, ranks=2))
        await source.follow()
        parts = [await source.follow(attempt=attempt, rank=rank) for attempt, rank in source.output]

    assert 256 - 8 < sum(len(part.replace(b".", b"")) for part in parts) <= 256
    assert [len(part) for part in parts] == [100, 100, 100]
    assert re.fullmatch(rb"a+\.+a+ b+\.+b+ c+\.+d+", b" ".join(parts))


async def test_output_expires_after_its_jobs_end_and_a_retry_goes_on_at_the_same_offsets(source, tmp_path):
    source.output = {(1, 0): b"old\n", (2, 0): b"new\n"}
    async with source.logs(log_retention_days=0).running():
        for id, days in (("job-1", 91), ("job-2", 89)):
            await source.tell(job("failed", id=id, ended_at=NOW - timedelta(days)))
            assert await source.follow(id=id) == b"old\n"
    async with source.logs().running():
        assert await refusal_of(source.read()) == "log_expired"
        assert await refusal_of(source.read(caller=Caller(id="usr-2", approved=True))) == "not_found"
        await asyncio.to_thread(eventually, (tmp_path / "logs/output/job-1").exists, operator.not_)
        assert await source.follow(id="job-2") == b"old\n"

        await source.tell(job("succeeded", 2, ended_at=NOW))
        assert await source.follow() == b"....new\n"
        assert (await source.read()).line == 2
        assert await refusal_of(source.read(attempt=1)) == "log_expired"


async def test_followers_share_one_reader_and_one_that_stalls_goes_back_to_storage(source):
    source.output, source.open, source.chunk = {(1, 0): b""}, {(1, 0)}, 900_000
    asked = []

    async def note(message):
        asked.append(message.subject.rpartition(".")[2])

    async def take(chunks, size):
        data = b""
        while len(data) < size:
            data += await anext(chunks)
        return data

    async with source.logs().running():
        await source.tell(job("running"))
        ask, query, relays = Asker(source.bus, OWNER, Access.APPROVED), logs.LogQuery(id="job-1"), Relays(source.bus)
        first = await source.read()
        stalled, *others = [Answer(ask, query, first, True, relays).chunks() for _ in range(20)]
        await source.bus.client.subscribe("ocean.rpc.logs.*", cb=note)
        source.output[1, 0] = b"hi"
        assert await asyncio.gather(*(take(chunks, 2) for chunks in (stalled, *others))) == [b"hi"] * 20
        assert set(asked) == {"follow_log"} and len(asked) < 10

        more = random.Random(1).randbytes(3_000_000)
        source.output[1, 0] += more
        assert await take(others[0], len(more)) == more
        asked.clear()
        assert await take(stalled, len(more)) == more
        assert "read_log" in asked

        ask.caller = Caller(id="usr-2", approved=True)  # as when an admin is one no longer
        assert await refusal_of(anext(others[0])) == "not_found"
        for chunks in (stalled, *others):
            await chunks.aclose()


async def test_a_run_of_a_sweep_is_followed_though_it_ends_and_is_rerun_with_no_event(source):
    source.quietly(job("queued", sweep="swp-1", gate="sweep"))
    async with source.logs().running():
        assert not (await source.read()).sealed
        source.quietly(job("cancelled", sweep="swp-1", admitted_at=None))
        assert await source.follow() == b""
        source.quietly(job("queued", 2, sweep="swp-1", gate="sweep"))
        assert not (await source.read()).sealed


@pytest.mark.parametrize("event_arrives", [True, False])
async def test_logs_go_with_their_sweep(source, tmp_path, event_arrives):
    source.output, runs = {(1, 0): b"x"}, {"job-1": "swp-1", "job-2": "swp-1", "job-3": "swp-2"}

    async def logs_go():
        for id in ("job-1", "job-2"):
            await asyncio.to_thread(eventually, (tmp_path / "logs" / "output" / id).exists, operator.not_)
            assert await refusal_of(source.read(id=id)) == "not_found"
        assert await source.follow(id="job-3") == b"x"

    async with source.logs().running():
        for id, sweep in runs.items():
            await source.tell(job("succeeded", id=id, sweep=sweep))
            assert await source.follow(id=id) == b"x"
        for id in ("job-1", "job-2"):
            source.quietly(job("succeeded", id=id, sweep="swp-1", deleted=True))
        if event_arrives:
            sweep = sweeps.SweepState(id="swp-1", owner=OWNER.person, name="s", jobs={}, created_at=NOW)
            await source.tell(sweep, sweeps.SWEEP, "deleted")
            await logs_go()
    async with source.logs().running():
        await logs_go()


async def test_a_time_range_within_a_gap_says_so(source):
    source.output, source.chunk = {(1, 0): b"1234567\n" * 100}, 8
    async with source.logs(max_log_size=256).running():
        await source.tell(job("succeeded"))
        await source.sealed(1)
        gap = (await source.follow()).count(b".")
        within = await source.read(since=datetime.fromtimestamp(40, UTC), until=datetime.fromtimestamp(60, UTC))
        assert (within.data, within.skipped) == (b"", gap) and gap > 0
        after = await source.read(since=datetime.fromtimestamp(99, UTC))
        assert (after.data, after.skipped) == (b"1234567\n", 0)


async def test_a_second_copy_of_the_service_waits_for_the_first(source, caplog):
    source.output, source.open = {(1, 0): b"once"}, {(1, 0)}
    async with AsyncExitStack() as second:
        async with source.logs().running():
            await source.tell(job("running"))
            starting = asyncio.create_task(second.enter_async_context(source.logs().running()))
            await asyncio.to_thread(eventually, lambda: "Another logs service" in caplog.text)
            source.output[1, 0] += b" only"
            await source.follow(until=b"once only")
            assert not starting.done()
        await starting
        source.open.clear()
        await source.tell(job("succeeded"))
        assert await source.follow() == b"once only"


def test_a_cap_too_small_to_fill_files_is_refused(tmp_path):
    with pytest.raises(ValueError, match="least size is 1Mi"):
        Settings(data=tmp_path, nats_url="", nats_password="", max_log_size="0")


def store_as_the_first_schema_did(data, **logs):
    """For each Job: its stage, its file, and how far its source had been read past the cap."""
    with bare_connection("logs", data) as connection:
        command.upgrade(migrate._config(connection, Path(app.__file__).with_name("migrations")), "0001")
        for id, (stage, text, dropped_to) in logs.items():
            (data / "logs/output" / id).mkdir(parents=True)
            (data / "logs/output" / id / "2-0.log").write_bytes(text)
            sealed = stage == "sealed"
            row = (stage, len(text) * sealed, dropped_to, not (sealed and dropped_to))
            insert(connection, "logs", (id, 0, 2, 0, "usr-1", "Owner", *row, None))


async def test_logs_of_the_first_schema_are_kept_and_go_on(source, tmp_path):
    store_as_the_first_schema_did(tmp_path, ended=("sealed", b"old", 0), live=("capturing", b"old", 0))
    source.output = {(2, 0): b"old and new"}
    source.quietly(job("succeeded", 2, id="live"))
    source.quietly(job("succeeded", 2, id="ended", ended_at=NOW - timedelta(365)))

    async with source.logs().running():
        assert [await source.follow(id=id) for id in ("ended", "live")] == [b"old", b"old and new"]
        assert len((await source.bus.ask(logs.SYNC_LOGS, Ids(ids=["ended", "live"]))).items) == 2
        assert await refusal_of(source.read(id="ended", attempt=3)) == "no_such_attempt"  # it learns the Job's age
        assert (await source.read(id="ended", tail=1)).data == b"old"


async def test_logs_that_the_first_schema_cut_at_its_cap_keep_their_start_and_get_a_gap(source, tmp_path):
    cut = b"the start\n[Ocean keeps 9 of a Job's output. Write more than that to a Volume.]\n"
    stored = {"ended": ("sealed", cut, 20), "live": ("capturing", cut, 13), "killed": ("capturing", cut, 0)}
    store_as_the_first_schema_did(tmp_path, **stored)
    source.output = {(2, 0): b"the start to the end"}
    for id in stored:
        source.quietly(job("succeeded", 2, id=id))

    async with source.logs(max_log_size=256).running():
        kept = [await source.follow(id=id) for id in stored]
        assert kept == [b"the start...........", b"the start....the end", b"the start to the end"]
        firsts = [await source.read(id=id) for id in stored]
        assert [(first.omitted, first.lost) for first in firsts] == [(11, False), (4, False), (0, False)]


async def test_a_capture_is_in_its_jobs_trace_though_a_viewer_is_quicker_than_the_event(source, monkeypatch):
    monkeypatch.setattr(telemetry, "make_provider", lambda _: TracerProvider(shutdown_on_exit=False))
    trace = f"00-{'1' * 32}-{'2' * 16}-01"
    source.quietly(job("running", trace=trace))
    async with (service := source.logs()).running():
        await source.read()
        log, _ = await service.db.read(records.find, "job-1")
    assert log.trace == trace
