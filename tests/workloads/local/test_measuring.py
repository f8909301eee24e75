"""Real sandboxes as an agent sees them, and the totals that they leave."""

import dataclasses
from pathlib import Path

import pytest

from ocean_monitor.agent.cgroups import Gone
from ocean_monitor.agent.meter import NO_CGROUP, Meter
from ocean_shared.contracts.readings import GpuState, Metric, Trouble
from ocean_workloads.runtimes.local.cgroups import Cgroups
from ocean_workloads.runtimes.port import Cause, Running, RuntimeUnavailable, Unplaceable

MB = 1 << 20
BURN = "python3 -c 'import time\nwhile time.process_time() < 0.1: pass'"
HOLD = f'python3 -c \'import time; held = b"x" * {100 * MB}; print("ready", flush=True); time.sleep(600)\''


@pytest.fixture(params=["cgroups", "no cgroups"])
async def counted(request, machine, needs, monkeypatch):
    """Whether the machine's sandboxes have cgroups."""
    if request.param == "cgroups":
        needs("without limits")
        return True
    monkeypatch.setattr(Cgroups, "find", lambda: Cgroups({}, unified=False))
    await machine.restart()
    return False


def keeps_pressure(site):
    return any(Path(folder, "cpu.pressure").exists() for folder in site.cgroups)


async def ready(machine, command, **fields):
    attempt = await machine.start(command, **fields)
    assert b"ready" in await machine.output(attempt, until=b"ready")
    await machine.until(attempt, Running)
    [site] = [site for site in machine.runtime.sites() if site.attempt == attempt.number]
    return attempt, site


async def test_a_reading_holds_ended_children_and_leaves_out_the_neighbour(machine, counted):
    await ready(machine, f"{BURN}; {BURN}; {HOLD}")
    _, site = await ready(machine, f"{BURN}; ({BURN} &) | cat; {BURN}; head -c {20 * MB} /dev/zero >/dev/shm/a; {HOLD}")

    reading = Meter(site).read()

    assert 0.27 < reading.cpu_seconds < 1.2
    # Only a cgroup knows of shared memory that no process has mapped.
    assert (120 if counted else 100) * MB < reading.memory_bytes < 150 * MB
    assert 2 <= reading.processes <= 4
    if counted:
        assert reading.memory_with_cache_bytes >= reading.memory_bytes
        assert reading.oom_kills == 0
    else:
        assert (reading.memory_with_cache_bytes, reading.missing[Metric.MEMORY_WITH_CACHE]) == (None, NO_CGROUP)


async def test_cache_and_disk_traffic_are_told_from_memory(machine, needs):
    needs("without limits")
    if (await machine.run("stat -f -c %T .")).strip() == "tmpfs":
        pytest.skip("The tests' folder is not on a disk.")
    write, read = "dd if=/dev/zero of=a bs=1M count=40 conv=fsync", "dd if=a of=/dev/null bs=1M count=10 iflag=direct"
    _, site = await ready(machine, f"{write}; {read}; echo ready; sleep 600")

    reading = Meter(site).read()

    # A busy machine takes cache back at any time, so this is the least that there was at the reading.
    cached = int(await machine.run("fincore --bytes --noheadings --output RES a"))
    assert cached > 0
    assert reading.memory_bytes < 20 * MB
    assert cached <= reading.memory_with_cache_bytes - reading.memory_bytes < 60 * MB
    assert 40 * MB <= reading.disk_write_bytes < 60 * MB
    assert 10 * MB <= reading.disk_read_bytes < 40 * MB


async def test_a_workload_at_its_cpu_limit_is_seen_throttled_and_stalled(machine, needs):
    needs("without limits")
    _, site = await ready(machine, f"{BURN}; echo ready; sleep 600", millicpus=100)

    reading = Meter(site).read()

    assert 0 < reading.throttled_periods <= reading.periods
    assert 0 < reading.throttled_seconds < 60
    if keeps_pressure(site):
        assert 0 < reading.cpu_stall_seconds < 60
    else:
        assert Metric.CPU_PRESSURE in reading.missing


async def test_traffic_on_loopback_is_left_out(machine, needs):
    needs("share this machine's network")
    # 10.0.2.2 is the sandbox's own gateway, which drops these.
    script = (
        "import socket, time; s = socket.socket(type=socket.SOCK_DGRAM)\n"
        "for _ in range(1000): s.sendto(bytes(10_000), ('127.0.0.1', 9))\n"
        "for _ in range(100): s.sendto(bytes(1000), ('10.0.2.2', 9)); time.sleep(0.001)\n"
        "print('ready', flush=True); time.sleep(600)"
    )
    _, site = await ready(machine, ["python3", "-c", script])

    assert 50_000 < Meter(site).read().network_out_bytes < 200_000
    shared = Meter(dataclasses.replace(site, own_network=False)).read()
    assert shared.network_out_bytes is None
    assert "shares the machine's network" in shared.missing[Metric.NETWORK_OUT]


async def test_processes_have_the_ids_that_the_workload_sees(machine, counted):
    attempt, site = await ready(machine, "sleep 601 & echo $$ $! ready; wait")
    shell, sleep = map(int, (await machine.output(attempt, until=b"\n")).split()[:2])
    meter = Meter(site)

    listed = {process.pid: process for process in meter.activity.describe(meter.processes(), {})}

    assert listed.keys() == {1, shell, sleep}
    assert (listed[1].parent, listed[shell].parent, listed[sleep].parent) == (None, 1, shell)
    assert listed[shell].command.startswith("sh -c sleep 601 &")


async def test_a_site_outlives_a_restart_and_goes_with_its_attempt(machine, counted):
    attempt, site = await ready(machine, "echo ready; sleep 600", gpus=2)
    assert (site.workload, site.gpus, site.simulated) == ("job-test", ["SIM-0", "SIM-1"], True)
    meter = Meter(site)
    meter.read()

    await machine.restart()
    assert machine.runtime.sites() == [site]
    await machine.runtime.stop(attempt, 0)
    await machine.until(attempt)

    assert machine.runtime.sites() == []
    for late in (meter, Meter(site)):
        with pytest.raises(Gone):
            late.read()


async def test_totals_are_left_by_a_job_that_no_agent_saw(machine, counted):
    attempt = await machine.start(f'{BURN}; {BURN}; python3 -c \'b"x" * int("{100 * MB}")\'')
    await machine.until(attempt)
    await machine.restart()

    totals = (await machine.until(attempt)).totals

    assert 0.2 < totals.cpu_seconds < 1.2
    assert 100 * MB < totals.largest_process_bytes < 150 * MB
    if counted:
        assert totals.oom_kills == 0
        assert 100 * MB < totals.peak_memory_with_cache_bytes < 200 * MB
    else:
        assert (totals.oom_kills, totals.peak_memory_with_cache_bytes) == (None, None)


async def test_setting_the_sandbox_up_is_not_the_workloads_cpu_time(machine, needs):
    needs("without limits")
    _, site = await ready(machine, "echo ready; exec sleep 600")

    own = Meter(site).read().cpu_seconds
    whole = Meter(dataclasses.replace(site, set_up_cpu_seconds=0)).read().cpu_seconds

    assert 0 < own <= whole - site.set_up_cpu_seconds
    assert 0 < site.set_up_cpu_seconds < whole


async def test_the_totals_of_a_killed_job_are_whole_or_missing(machine, counted):
    attempt, _ = await ready(machine, f"trap '' TERM; {BURN}; echo ready; sleep 600")
    await machine.runtime.stop(attempt, 0)

    totals = (await machine.until(attempt)).totals

    assert totals.cpu_seconds > 0.1 if counted else totals is None


async def test_totals_count_a_kill_for_lack_of_memory(machine, needs):
    needs("without limits")
    ended = await machine.until(await machine.start(HOLD, memory_bytes=64 * MB))

    assert (ended.cause, ended.totals.oom_kills >= 1) == (Cause.OUT_OF_MEMORY, True)


async def test_a_troubled_gpu_is_foreign_once_free_and_is_not_handed_out(machine):
    def foreign():
        return [report.foreign for report in machine.runtime.nodes()[0].gpus]

    def troubled(index):
        return GpuState(f"SIM-{index}", index, "", True, [], False, *[None] * 5, Trouble.HARDWARE, "")

    told = []
    await machine.runtime.close()
    await machine.runtime.open(lambda key: (told.append(key), machine._changed.set()))
    node = machine.runtime.nodes()[0].name
    holder, _ = await ready(machine, "echo ready; sleep 600", gpus=1)

    machine.runtime.withhold("another node", [troubled(2)])
    assert None not in told
    machine.runtime.withhold(node, [troubled(0), troubled(1)])
    assert (told[-1], foreign()) == (None, [1, 0])
    assert (await ready(machine, "echo ready; sleep 600", gpus=1))[1].gpus == ["SIM-2"]

    told.clear()
    await machine.runtime.stop(holder, 0)
    await machine.until(holder)
    assert (None in told, foreign()) == (True, [2, 0])
    assert isinstance(await machine.until(await machine.start("true", gpus=1, gpu_product="A100-80GB")), Unplaceable)

    machine.runtime.withhold(node, [])
    assert foreign() == [0, 0]
    assert await machine.run("echo $CUDA_VISIBLE_DEVICES", gpus=2, gpu_product="A100-80GB") == "0,1\n"


async def test_there_is_no_agent_to_call(machine):
    with pytest.raises(RuntimeUnavailable, match="inside its monitor service"):
        await machine.runtime.call_agent("node", "/report", 1)


def test_on_v1_cpu_time_and_pressure_get_cgroups_and_a_shared_hierarchy_only_one(tmp_path):
    for name in ("cpu,cpuacct", "memory", "unified"):
        (tmp_path / name).mkdir()
    for name in ("cpu", "cpuacct"):
        (tmp_path / name).symlink_to("cpu,cpuacct")
    (tmp_path / "membership").write_text("3:memory:/\n2:cpu,cpuacct:/\n0::/\n")

    plan = Cgroups.find(tmp_path, tmp_path / "membership").plan("job", 1000, 4096)

    assert [(Path(group["path"]).parent.name, group["entrance"], group["only_counts"]) for group in plan] == [
        ("memory", "tasks", False),
        ("cpu,cpuacct", "tasks", False),
        ("unified", "cgroup.procs", True),
    ]
