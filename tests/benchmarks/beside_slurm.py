"""The same work on Ocean's `local` runtime and on a tuned Slurm, in turns. Each runs two Jobs at a time."""

import subprocess
import time
from contextlib import contextmanager
from statistics import median

from tests.benchmarks import slurm
from tests.benchmarks.figures import timed, to_first_line, until_calm, verdict
from tests.benchmarks.slurm import SLOTS
from tests.benchmarks.submitting import submit_together
from tests.lab.lab import Lab

CLIENTS = 16
SUBMISSIONS = 2000
TRIVIAL_JOBS = 500


@contextmanager
def fresh_lab(folder, name, users):
    (folder / name).mkdir()
    with Lab(folder / name).running() as lab:
        [node] = lab.admin.get("/cluster")["nodes"]
        lab.admin.create("/instance-types", name="slot", cpus=node["cpus"] / SLOTS, memory="128Mi")
        researchers = [lab.researcher() for _ in range(users)]
        assert all(user.volume for user in researchers)
        researchers[0].run("true")
        until_calm(lab)
        yield lab, researchers


def first_line(folder):
    with fresh_lab(folder, "line", 1) as (lab, [user]):
        ours, sbatch = [], []
        for _ in range(2):
            ours += [to_first_line(lab, user, type="slot") for _ in range(15)]
            sbatch += slurm.take(slurm.sbatch_to_first_line, 15)
    ocean, sbatch, srun = median(ours), median(sbatch), median(slurm.take(slurm.srun_to_first_line, 10))
    return (
        f"submission to first line: {ocean:.3f} s; {ocean / sbatch:.2f} of sbatch's {sbatch:.3f} s, "
        f"target 0.25: {verdict(ocean <= sbatch / 4)}; {ocean / srun:.1f} times srun's {srun:.3f} s"
    )


def submissions(folder):
    def bodies(user):
        return [user.workload_body(command="sleep 600", type="slot") for _ in range(SUBMISSIONS // CLIENTS)]

    with fresh_lab(folder, "submissions", CLIENTS) as (lab, users):
        ocean = SUBMISSIONS / submit_together(users, bodies)
        behind = timed(lambda: until_calm(lab)) - 0.5
        assert lab.admin.get("/cluster")["waiting"] == SUBMISSIONS - SLOTS
        for user in users:  # which ends their Jobs at one stroke
            lab.admin.act(f"/users/{user.id}/suspend")
        until_calm(lab)
    sbatch = slurm.take(slurm.accepted_a_second, SUBMISSIONS, CLIENTS)
    return (
        f"submissions accepted, {CLIENTS} clients: {ocean:.0f} a second, all explained {behind:.1f} s later; "
        f"{ocean / sbatch:.2f} times sbatch's {sbatch:.0f}, target 1: {verdict(ocean > sbatch)}; "
        f"target 500: {verdict(ocean >= 500)}"
    )


def sweep(folder):
    with fresh_lab(folder, "sweep", 1) as (lab, [user]):
        times, body = [], user.workload_body(command="sleep 600", type="slot")
        for _ in range(3):
            times.append(timed(lambda: user.create("/sweeps", **body, repeat=10_000)))
            lab.end_workloads()
            until_calm(lab)
    ocean, array = median(times), slurm.take(slurm.array_accepted, 10_000)
    return (
        f"a sweep of 10,000 accepted: {ocean:.2f} s, target 1 s: {verdict(ocean < 1)}; "
        f"{ocean / array:.0f} times an array's {array:.3f} s, whose tasks Slurm has not made yet"
    )


def drain(folder):
    def bodies(user):
        return [user.workload_body(command="true", type="slot") for _ in range(TRIVIAL_JOBS // len(users))]

    with fresh_lab(folder, "drain", 10) as (lab, users):
        began = time.perf_counter()
        submit_together(users, bodies)
        while lab.admin.get("/jobs", all=True, status="queued", limit=1)["items"]:
            time.sleep(1)
        while lab.admin.get("/jobs", all=True, active=True, limit=1)["items"]:
            time.sleep(0.05)
        ocean = TRIVIAL_JOBS / (time.perf_counter() - began)
        assert len(lab.admin.items("/jobs", all=True, status="succeeded", limit=500)) == TRIVIAL_JOBS + 1
    theirs = slurm.take(slurm.drained_a_second, TRIVIAL_JOBS)
    return (
        f"{TRIVIAL_JOBS} trivial Jobs drained: {ocean:.1f} a second; {ocean / theirs:.2f} times Slurm's {theirs:.1f}, "
        f"target 2: {verdict(ocean >= 2 * theirs)}; bare sandboxes with a network each: {bare_sandboxes():.1f} a second"
    )


def bare_sandboxes(count=100):
    """No cgroup, no way out of its network, and one mount."""
    each = ["xargs", "-P", str(SLOTS), "-I", "{}", "bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"]
    return count / timed(lambda: subprocess.run(each, input="x\n" * count, text=True, check=True))


def measure(folder):
    try:
        slurm.take(slurm.srun_to_first_line, 1)
    except slurm.NoSlurm as why:
        yield f"NOT MEASURED BESIDE SLURM: {why}"
        return
    for pair in (first_line, submissions, sweep, drain):
        yield pair(folder)
