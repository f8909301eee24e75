"""One Ocean grows from a lab's size to ten and a hundred times that, on simulated nodes: `scale [TIMES...]`."""

import itertools
import resource
import secrets
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from ocean_shared.resync import RESYNC_SECONDS
from tests.benchmarks.figures import cpu_seconds, megabytes, verdict
from tests.benchmarks.simulated_nodes import GPUS, OUTPUT, simulated_nodes
from tests.cluster.handle import Cluster, NoCluster
from tests.lab.lab import Lab
from tests.lab.waiting import eventually

USERS, NODES, SUBMITTERS = 50, 8, 10  # of one lab
FEWEST_JOBS = 30
CLIENTS = 8
PATIENCE = 1200


def together(work, things):
    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(work, things))


class Patient(httpx.Auth):
    """Asks again when Ocean says that it is unavailable, as the SDK does, and counts how often."""

    def __init__(self):
        self.refusals = 0

    def auth_flow(self, request):
        request.headers["Idempotency-Key"], deadline = secrets.token_hex(), time.monotonic() + 120
        while (yield request).status_code == 503 and time.monotonic() < deadline:
            self.refusals += 1
            time.sleep(1)


class Growing:
    def __init__(self, lab, nodes):
        self.lab, self.nodes = lab, nodes
        self.pids = lab.server.process.pid, lab.server.nats_pid()
        self.empty = megabytes(*self.pids)
        self.submitters = []
        self.patient = lab.admin.http.auth = Patient()
        self.cpu, self.wall = Counter(), Counter()

    @contextmanager
    def spending(self, on):
        cpu, began = cpu_seconds(*self.pids), time.perf_counter()
        yield
        self.cpu[on] += cpu_seconds(*self.pids) - cpu
        self.wall[on] += time.perf_counter() - began

    def at(self, times):
        """What it takes at that size, for all of the work."""
        self.cpu, self.wall = Counter(), Counter()
        labs = times - len(self.submitters) // SUBMITTERS
        self._grow(max(len(self.nodes.names), NODES))  # for the Volumes' keepers
        with self.spending("users"):
            self.submitters += itertools.chain(*together(self._add_lab, range(labs)))
        self._grow(times * NODES)
        rounds = -(-FEWEST_JOBS // len(self.submitters))
        for number in range(rounds):
            with self.spending("jobs"):
                jobs = self._fill()
            if number == rounds - 1:
                with self.spending("rest"):
                    time.sleep(RESYNC_SECONDS)  # all that is periodic comes once
                memory = megabytes(*self.pids)
            with self.spending("jobs"):
                self._drain()
            for user, job in list(zip(self.submitters, jobs, strict=True))[:: len(jobs) // SUBMITTERS]:
                assert user.output(job) == OUTPUT
        statuses = Counter(job["status"] for job in self.lab.admin.items("/jobs", all=True))
        assert list(statuses) == ["succeeded"], statuses
        at_rest = self.cpu["rest"] / self.wall["rest"]
        return {
            "CPU time for a round of Jobs": (self.cpu["jobs"] / rounds, "s"),
            "the same beyond as long at rest": ((self.cpu["jobs"] - at_rest * self.wall["jobs"]) / rounds, "s"),
            "wall time for it": (self.wall["jobs"] / rounds, "s"),
            "CPU at rest with every GPU held": (100 * at_rest, "% of a core"),
            "memory then, above the empty Ocean's": (memory - self.empty, "MB"),
            "CPU time to sign the users up": (self.cpu["users"] / labs * times, "s"),
        }

    def _grow(self, nodes):
        def open_nodes():
            time.sleep(1)  # the answer has every node
            return sum(not node["unavailable"] for node in self.lab.admin.get("/cluster")["nodes"])

        self.nodes.do(self.nodes.grow(nodes))
        eventually(open_nodes, lambda count: count == nodes, PATIENCE)

    def _add_lab(self, _):
        """Those who submit share one Volume: the cluster's controller makes only a few claims a second."""
        admin = self.lab.admin
        for _ in range(USERS - SUBMITTERS):
            admin.act(f"/users/{self.lab.sign_up().id}/approve")
        owner, *others = submitters = [self.lab.researcher() for _ in range(SUBMITTERS)]
        for user in submitters:
            user.http.auth = self.patient
        volume = f"/volumes/{owner.create('/volumes', name='data', size='1Gi')['id']}"
        for other in others:
            owner.act(f"{volume}/readers", email=other.email)
        owner.act(f"{volume}/measure")  # or Ocean would do so in the midst of a figure
        return submitters

    def _fill(self):
        """Every node is taken, and a fifth of the Jobs wait."""
        self.nodes.let_end(False)
        self.lines_before = self.nodes.lines_read
        jobs = together(lambda user: user.job("train", type="node", volumes=["data"]), self.submitters)
        self._wait_for_lines(len(self.nodes.names))
        return jobs

    def _drain(self):
        self.nodes.let_end(True)
        self._wait_for_lines(len(self.submitters))
        eventually(lambda: len(self.nodes.jobs), lambda pods: not pods, PATIENCE)

    def _wait_for_lines(self, count):
        eventually(lambda: self.nodes.lines_read - self.lines_before, lambda lines: lines >= count, PATIENCE)


def measure(folder):
    try:
        cluster = Cluster.connect()
        if not cluster.state:
            raise NoCluster("simulated nodes are put only into the cluster of tests/cluster/run")
    except NoCluster as why:
        yield f"SCALE IS NOT MEASURED: {why}"
        return
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)  # a connection for each user, node and Job
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    lab = Lab(folder, cluster, {"OCEAN_DEFAULT_GPUS": str(GPUS), "OCEAN_NODE_AGENTS": "true"})
    lab.server.env |= {"OCEAN_AGENT_NAMESPACE": lab.namespace, "OCEAN_AGENT_TOKEN": "simulated"}
    with simulated_nodes(cluster, lab.namespace) as nodes, lab.running():
        lab.admin.create("/instance-types", name="node", cpus=64, memory="512Gi", gpus=GPUS)
        ocean, sizes = Growing(lab, nodes), {}
        yield f"The empty Ocean with NATS: {ocean.empty:.0f} MB"
        for times in sorted(map(int, sys.argv[2:])) or (1, 10, 100):
            sizes[times] = figures = ocean.at(times)
            jobs = len(ocean.submitters)
            yield (
                f"{times * USERS:,} users, {times * NODES * GPUS:,} simulated GPUs, {jobs:,} Jobs a round, "
                f"{1000 * figures['CPU time for a round of Jobs'][0] / jobs:.0f} ms of CPU a Job. "
                + "; ".join(f"{what}: {value:.3g} {unit}" for what, (value, unit) in figures.items())
            )
        yield f"Requests that were answered with 503, and sent again: {ocean.patient.refusals}"
    for small, large in itertools.pairwise(sizes):
        for what, (value, _) in sizes[large].items():
            ratio, most = value / sizes[small][what][0], large / small
            met = verdict(ratio <= most)
            yield f"From {small} to {large} labs, {what}: {ratio:.1f} times; target {most:g} times: {met}"
