"""What readings and events add up to, and what of it is kept, on the service's real database and a simulated clock."""

import random
from dataclasses import replace

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlmodel import select

from ocean.cli import report
from ocean_monitor import tables
from ocean_monitor.lab import health, ledger, metrics
from ocean_monitor.usage import following, recording, samples, views
from ocean_shared.clock import now
from ocean_shared.contracts.messages import Paging, Person
from ocean_shared.contracts.readings import GpuState, Metric, Report, Scope, Totals, Trouble
from tests.lab.stores import database_of, open_migrated
from tests.monitor.service.makers import ADMIN, GAP, T0, moment, reading, run, workload

DAY = 86400
MIB = 2**20


@pytest.fixture
async def db(store, tmp_path):
    db = database_of("monitor", tmp_path)
    open_migrated(db)
    yield db
    db.close()


async def hear(db, *workloads):
    await db.write(following.follow_all, list(workloads))


async def measure(db, *readings):
    await db.write(recording.record, list(readings), GAP)


async def usage(db, at=100, id="job-1"):
    row, parts = await db.read(following.stored, id)
    return views.usage(row, parts, [], views.missing(row, parts, {}, T0 + at, GAP), T0 + at)


async def line(db, metric, points=300):
    series = views.series(await db.read(samples.load, "job-1", 0), points)
    return next(each.values for each in series.lines if each.metric == metric)


async def rows(db, table):
    return await db.read(lambda tx: tx.exec(select(table)).all())


async def test_readings_that_repeat_come_late_or_lack_a_counter_count_once(db):
    await hear(db, workload())
    readings = [reading(at, cpu_seconds=cpu, memory_bytes=MIB) for at, cpu in ((0, 1), (10, 11), (20, None), (30, 41))]
    await measure(db, *readings[:2])
    await measure(db, *reversed(readings))
    await measure(db, reading(5, cpu_seconds=6, memory_bytes=9 * MIB), reading(40, cpu_seconds=46))

    seen = await usage(db)
    assert (seen.cpu_seconds, seen.peak_memory_bytes, seen.measured_seconds) == (46, 9 * MIB, 40)
    assert await line(db, Metric.CPU) == [1, None, None, 0.5]


async def test_a_counter_that_restarts_goes_on_and_one_that_dips_is_not_counted_twice(db):
    await hear(db, workload())
    await measure(db, *(reading(10 * n, cpu_seconds=cpu) for n, cpu in enumerate((90, 100, 98, 110, 2, 12))))

    assert (await usage(db)).cpu_seconds == 122
    assert await line(db, Metric.CPU) == [1, 0, 1, None, 1]


async def test_a_gap_stays_a_gap_and_its_cpu_time_still_counts(db):
    await hear(db, workload())
    await measure(db, *(reading(at, cpu_seconds=at) for at in (0, 10, 300, 310)))

    seen = await usage(db, 310)
    assert (seen.cpu_seconds, seen.measured_seconds, seen.mean_cpus) == (310, 20, 1)
    assert await line(db, Metric.CPU) == [1, None, 1]
    assert await line(db, Metric.CPU, points=2) == [1]


@pytest.mark.parametrize(("sampled", "largest", "peak"), [(10, 50, 50), (60, 50, 60), (10, 90, 80), (None, 50, 50)])
async def test_the_totals_at_the_end_bound_a_peak_that_samples_missed(db, sampled, largest, peak):
    await hear(db, workload())
    await measure(db, reading(1, cpu_seconds=0.5, memory_bytes=sampled))
    await hear(db, workload("succeeded", last_run=run(0, 2, Totals(1.75, 80, largest))))

    seen = await usage(db)
    assert (seen.cpu_seconds, seen.peak_memory_bytes, seen.peak_memory_with_cache_bytes) == (1.75, peak, 80)


async def test_attempts_and_ranks_add_up_in_whatever_order_their_events_come(db):
    first = workload("queued", 2, gpus=1, ranks=2, last_run=run(0, 60, Totals(1, 9, 5), Totals(2, 9, 7)))
    second = workload("succeeded", 2, gpus=1, ranks=2, last_run=run(90, 120, Totals(4, 9, 6), Totals(8), attempt=2))
    await hear(db, workload(gpus=1, ranks=2).model_copy(update={"version": first.version - 1}), second, first, first)

    seen = await usage(db)
    assert (seen.cpu_seconds, seen.peak_memory_bytes, seen.seconds) == (15, 7, 90)
    [efficiency] = await db.read(ledger.over, None, 1, T0 + 200)
    assert efficiency.gpu_hours == efficiency.unmeasured_gpu_hours == pytest.approx(180 / 3600)


async def test_a_job_that_fills_the_cpus_of_two_nodes_is_reported_at_all_it_asked_for(db):
    await hear(db, job := workload("succeeded", ranks=2, last_run=run(0, 60, Totals(120), Totals(120))))

    assert report._totals(job, await usage(db), 0)["CPUs"] == "2.00 of 2 (100%) on average, 4m in all"


async def test_the_agent_is_sent_looking_only_when_there_is_something_to_find(db):
    touched = []
    db.listeners.append(touched.append)

    for status, nudges in (("starting", 0), ("running", 1), ("succeeded", 1)):
        await hear(db, workload(status))
        assert touched.count(f"{following.STARTED_ON}node-0") == nudges


async def test_what_is_not_measured_has_its_cause(db):
    async def causes(at):
        return {each.metric: each.cause for each in (await usage(db, at)).missing}

    await hear(db, workload(gpus=1))
    await measure(db, *(reading(at, cpu_seconds=at, missing={Metric.GPU_USE: "No driver."}) for at in (0, 10)))
    assert (await causes(15))[Metric.GPU_USE] == "No driver." and Metric.CPU not in await causes(15)
    assert "sends no readings" in (await causes(100))[Metric.CPU]

    await hear(db, workload("succeeded", gpus=1, last_run=run(0, 100)))
    assert (await causes(200))[Metric.GPU_USE] == "No driver." and Metric.CPU not in await causes(200)
    assert (await usage(db)).disk_read_bytes is None and Metric.DISK_READ in await causes(200)


async def test_only_what_was_measured_idle_is_wasted_and_it_outlives_the_workload(db):
    await hear(db, workload(gpus=2, started_at=moment(DAY - 1800)))
    await measure(db, *(reading(DAY + at, 0, 0.8) for at in range(0, 901, 10)))
    await measure(db, *(reading(DAY + at, None, None) for at in range(910, 1801, 10)))
    running = await db.read(ledger.over, None, 2, T0 + DAY + 1800)
    ended = workload("succeeded", gpus=2, last_run=run(DAY - 1800, DAY + 1800))
    await hear(db, workload("succeeded", gpus=2, last_run=ended.last_run, deleted=True), ended)

    [both], [last] = [await db.read(ledger.over, None, days, T0 + DAY + 9000) for days in (2, 1)]
    assert running == [both] and both.simulated
    assert (both.gpu_hours, both.unmeasured_gpu_hours, both.wasted_gpu_hours) == (2, 1.5, 0.25)
    assert (last.gpu_hours, last.wasted_gpu_hours, last.mean_gpu_use) == (1, 0.25, pytest.approx(0.4))
    assert await rows(db, tables.SampleRow) == await rows(db, tables.PartRow) == []


async def test_a_slices_hours_are_its_part_of_a_cards(db):
    await hear(db, workload(gpus=1, gpu_fraction=0.5, started_at=moment(0)))
    await measure(db, *(reading(at, 0) for at in range(0, 1801, 10)))
    running = await db.read(ledger.over, None, 1, T0 + 3600)
    await hear(db, workload("succeeded", gpus=1, gpu_fraction=0.5, last_run=run(0, 3600)))

    [ended] = await db.read(ledger.over, None, 1, T0 + 4000)
    assert running == [ended]
    assert (ended.gpu_hours, ended.unmeasured_gpu_hours, ended.wasted_gpu_hours) == (0.5, 0.25, 0.25)


async def test_a_job_that_waits_costs_no_row(db):
    await hear(db, workload("queued"), workload("queued", id="job-2").model_copy(update={"status": "cancelled"}))

    assert await rows(db, tables.WorkloadRow) == []


async def test_one_that_restarts_for_ever_keeps_its_totals_in_few_rows(db):
    def settle(tx):
        row, parts = following.stored(tx, "job-1")
        for part in parts:
            part.settled = True
        following.fold(tx, row, parts)

    for attempt in range(1, 31):
        ran = run(attempt * 10, attempt * 10 + 5, Totals(2, 99, 50 - attempt), attempt=attempt)
        await hear(db, workload("queued", attempt + 1, last_run=ran))
        await db.write(settle)

    seen = await usage(db)
    assert (seen.cpu_seconds, seen.peak_memory_bytes, seen.seconds) == (60, 49, 150)
    assert len(await rows(db, tables.PartRow)) <= following.ATTEMPTS_KEPT_APART


def weight_of(stretches):
    """What thinning must keep: sums over time, and peaks."""
    keys = ("cpu", "gpu_use:0")
    sums = [sum(each.values.get(key, 0) * each.weight(key) for each in stretches) for key in keys]
    weights = [sum(each.weight(key) for each in stretches) for key in keys]
    return [*sums, *weights, sum(each.seconds for each in stretches), max(each.values["memory"] for each in stretches)]


@pytest.mark.parametrize("seed", range(3))
async def test_thinning_bounds_a_series_and_keeps_its_totals_and_peaks(db, seed):
    chance, at, cpu, last_batch = random.Random(seed), 0, 0, []
    expected = [0.0] * 6
    await hear(db, workload(gpus=1))
    await measure(db, reading(0, 0, cpu_seconds=0))
    for _ in range(12):
        last_batch = []
        for _ in range(chance.randint(150, 350)):
            seconds = chance.choice([600, DAY]) if chance.random() < 0.02 else chance.randint(1, 20)
            cores, use, memory = chance.randint(0, 8) / 4, chance.choice([None, 0, 0.5, 1]), chance.randint(1, 2**30)
            at, cpu = at + seconds, cpu + cores * seconds
            last_batch.append(reading(at, use, cpu_seconds=cpu, memory_bytes=memory))
            if seconds <= GAP:
                added = [cores * seconds, (use or 0) * seconds, seconds, seconds * (use is not None), seconds]
                expected = [*(a + b for a, b in zip(expected, added, strict=False)), max(expected[5], memory)]
        await measure(db, *last_batch)
        stretches = await db.read(samples.load, "job-1", 0)
        assert len(stretches) <= samples.MAX_PER_RANK
        assert weight_of(stretches) == pytest.approx(expected)
    assert max(each.end - each.start for each in stretches) < DAY  # no long gap was bridged
    assert max(each.seconds for each in stretches[-samples.NEWEST_UNTHINNED :]) <= GAP
    assert max(filter(None, shown := await line(db, Metric.MEMORY, 50))) == expected[5] and len(shown) <= 50
    await hear(db, workload("succeeded", gpus=1, last_run=run(0, at)))
    totals = await usage(db)

    assert not await db.write(samples.prune, T0 + at + 6 * DAY, 10_000)
    assert await db.write(samples.prune, T0 + at + 8 * DAY, 10_000)
    assert not await db.write(samples.prune, T0 + at + 8 * DAY, 10_000)
    stretches = await db.read(samples.load, "job-1", 0)
    assert len(stretches) == samples.SHRUNK_TO and weight_of(stretches) == pytest.approx(expected)

    await db.write(samples.prune, T0 + at + 91 * DAY, 10_000)
    assert await rows(db, tables.SampleRow) == [] and await usage(db) == totals
    assert totals.cpu_seconds == cpu


async def test_beyond_the_labs_bound_the_series_that_ended_first_go_and_never_a_running_one(db):
    for id, ended in (("job-1", 300), ("job-2", 200), ("job-3", None), ("job-4", 400)):
        await hear(db, workload("succeeded", id=id, last_run=run(0, ended)) if ended else workload(id=id))
        await measure(db, *(reading(at, id=id, cpu_seconds=at) for at in range(11)))

    for most, left in ((25, {"job-3", "job-4"}), (1, {"job-3"})):
        await db.write(samples.prune, T0 + 500, most)
        assert {row.id for row in await rows(db, tables.SampleRow)} == left


async def test_metrics_of_many_pages_are_one_text_with_users_words_as_they_are(db):
    name, base = 'a"} 1\nocean_forged{x="\\ 이', now().timestamp()
    ids = [f"job-{number}" for number in range(200)]
    await hear(db, *(workload(id=id, gpus=1, name=name, owner=Person(id="usr-1", name=name)) for id in ids))
    await measure(db, *(reading(0, 0.5, id=id, base=base, cpu_seconds=3, memory_bytes=MIB) for id in ids[1:]))

    scrapes = metrics.Scrapes(db, 3600)
    pages = [await scrapes.get(ADMIN, Paging())]
    while pages[-1].next:
        pages.append(await scrapes.get(ADMIN, Paging(after=pages[-1].next)))

    parsed = list(text_string_to_metric_families("".join(page.text for page in pages)))
    families = {family.name: family for family in parsed}
    assert len(pages) > 1 and len(families) == len(parsed)
    assert {(each.labels["name"], each.labels["owner_name"]) for each in families["ocean_workload_info"].samples} == {
        (name, name)
    }
    cpu = families["ocean_workload_cpu_seconds"]
    assert cpu.type == "counter" and [each.value for each in cpu.samples] == [3] * 199
    assert "ocean_workload_disk_read_bytes" not in families


async def test_a_faulty_gpu_stays_so_while_a_restarted_agent_has_not_read_it(db):
    async def troubles_after(gpus, no_gpus_because=None):
        await db.write(health.hear, "node", Report("", [], gpus, no_gpus_because))
        [node] = (await db.read(health.list_nodes, ADMIN, Paging())).items
        return [(gpu.trouble, gpu.watts) for gpu in node.gpus]

    faulty = GpuState("GPU-0", 0, "A100", False, [], False, 0, 0, 1, 60, 40, Trouble.HARDWARE, "ECC.")

    assert await troubles_after([faulty]) == [(Trouble.HARDWARE, 60)]
    assert await troubles_after([], "The driver does not answer.") == [(Trouble.HARDWARE, None)]
    assert await troubles_after([replace(faulty, trouble=None)]) == [(None, 60)]


async def test_it_is_news_when_a_faulty_gpu_is_let_go_and_no_new_trouble(db):
    async def after(*workloads):
        gpu = GpuState("GPU-0", 0, "A100", False, list(workloads), False, 0, 0, 1, 60, 40, Trouble.HARDWARE, "Xid.")
        await db.write(health.hear, "node", Report("", [], [gpu], None))
        return (await db.read(health.list_nodes, ADMIN, Paging())).items[0]

    held, free = await after("job-1"), await after()

    assert free.version > held.version and (held.newly_troubled, free.newly_troubled) == (["GPU-0"], [])


@pytest.mark.parametrize(("shared", "scope"), [({0, 10, 200}, Scope.DEVICE), (range(100, 200), Scope.PROCESS)])
async def test_a_gpu_is_not_shared_for_a_process_that_was_leaving_it(db, shared, scope):
    readings = {at: reading(at, 0.5) for at in range(0, 300, 10)}
    for at in readings.keys() & shared:
        readings[at].gpus[0].scope = Scope.PROCESS
    await hear(db, workload(gpus=1))
    await measure(db, *readings.values())

    assert [gpu.scope for gpu in (await usage(db)).gpus] == [scope]


async def test_a_peak_between_two_readings_counts_and_adds_no_sample(db):
    await hear(db, workload())
    for each in (reading(0, cpu_seconds=0), reading(1, cpu_seconds=1, memory_bytes=5), reading(1, memory_bytes=9)):
        await measure(db, each)

    assert (await usage(db)).peak_memory_bytes == 9 and await line(db, Metric.CPU) == [1]
