"""Memory, CPU and process limits."""

import json
from pathlib import Path

from ocean_workloads.runtimes.local.cgroups import Cgroups
from ocean_workloads.runtimes.port import Cause, Ended, Running


async def test_running_out_of_memory_is_told_as_such(machine, needs):
    needs("without limits", "memory")
    attempt = await machine.start("python -c 'bytearray(1 << 30)'; exit 1", memory_bytes=64 << 20)
    assert await machine.until(attempt) == Ended(Cause.OUT_OF_MEMORY, 1)


async def test_a_job_that_survives_losing_a_child_to_the_limit_succeeds(machine, needs):
    needs("without limits", "memory")
    attempt = await machine.start("python -c 'bytearray(1 << 30)'; true", memory_bytes=64 << 20)
    assert await machine.until(attempt) == Ended(Cause.EXITED, 0)


async def test_cpu_and_processes_are_limited(machine, needs):
    needs("without limits")
    attempt = await machine.start("sleep 600", millicpus=500)
    await machine.until(attempt, Running)
    limits = settings(machine.data / "attempts" / str(attempt), "cpu.max", "cpu.cfs_quota_us", "pids.max")
    assert limits == ["50000", "8192"]


def settings(folder, *names):
    cgroups = json.loads((folder / "record.json").read_text())["cgroups"]
    files = [Path(cgroup, name) for name in names for cgroup in cgroups]
    return [file.read_text().split()[0] for file in files if file.exists()]


def test_on_v2_ocean_steps_into_a_leaf_so_that_its_cgroup_can_have_children(tmp_path):
    own = tmp_path / "ocean.service"
    own.mkdir()
    (tmp_path / "cgroup.controllers").write_text("cpu memory pids")
    for name, text in {"controllers": "memory pids", "subtree_control": "", "type": "domain", "procs": "41"}.items():
        (own / f"cgroup.{name}").write_text(text)
    (tmp_path / "membership").write_text("0::/ocean.service\n")

    cgroups = Cgroups.find(tmp_path, tmp_path / "membership")

    assert (own / "ocean-services/cgroup.procs").read_text() == "41"
    assert (own / "cgroup.subtree_control").read_text() == "+memory +pids"
    assert cgroups.missing() == ["cpu"]
    [group] = cgroups.plan("job", 1000, 4096)
    assert (group["path"], group["limits"]) == (str(own / "job"), {"memory.max": 4096, "pids.max": 8192})
    (tmp_path / "membership").write_text("0::/ocean.service/ocean-services\n")
    assert Cgroups.find(tmp_path, tmp_path / "membership") == cgroups
