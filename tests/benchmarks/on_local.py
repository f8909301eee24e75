"""The local runtime, the server's start and size, and the command's start."""

import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.figures import Figure, cpu_seconds, megabytes, timed, to_first_line, until_calm, verdict
from tests.lab.lab import Lab
from tests.lab.server import OCEAN

LIBRARIES = [
    sys.executable,
    "-c",
    "import alembic.command, fastapi, faststream.nats, sqlmodel, uvicorn; print(); input()",
]


def run(*command):
    return timed(lambda: subprocess.run(command, input=b"\n", capture_output=True, check=True))


def measure(folder):
    helps = [(run(OCEAN, "--help"), run(sys.executable, "-c", "")) for _ in range(21)]
    yield Figure("ocean --help", [pair[0] for pair in helps], "bare Python", [pair[1] for pair in helps], 0.2)

    starts = []
    for number in range(5):
        (folder / str(number)).mkdir()
        server = Lab(folder / str(number)).server
        starts.append((timed(server.start), run(*LIBRARIES)))
        server.interrupt()
    yield Figure("first ocean up, to ready", [s[0] for s in starts], "loading its libraries", [s[1] for s in starts], 5)

    with Lab(folder).running() as lab:
        user = lab.researcher()
        assert user.volume
        sandbox = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "echo", "hello"]
        jobs = [(to_first_line(lab, user, type="cpu-small"), run(*sandbox)) for _ in range(31)]
        yield Figure("submission to first line, local", [j[0] for j in jobs], "bare bwrap", [j[1] for j in jobs], 0.3)

        with subprocess.Popen(LIBRARIES, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bare:
            bare.stdout.readline()
            floor = megabytes(bare.pid)
            bare.communicate(b"\n")
        yield from at_rest(lab, floor)
        yield from beside_a_sweep(lab, user)


def at_rest(lab, floor, seconds=90):
    """Long enough for three of each service's resyncs."""
    pids = with_children(lab.server.process.pid)
    until_calm(lab)
    before = cpu_seconds(*pids)
    time.sleep(seconds)
    used = (cpu_seconds(*pids) - before) / seconds
    yield f"ocean up with NATS, idle after those Jobs: {used:.2%} of a core; target 1%: {verdict(used < 0.01)}"
    yield Figure("its memory", [megabytes(*pids)], "its libraries", [floor], 250, unit="MB")


def with_children(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [pid, *(int(child) for task in tasks for child in (task / "children").read_text().split())]


def beside_a_sweep(lab, user):
    sweeper, accepted, single, beside, alone = lab.researcher(), [], [], [], []
    body = sweeper.workload_body(command="sleep 600", type="gpu1")
    for _ in range(5):
        alone.append(to_first_line(lab, user, type="cpu"))
        single.append(timed(lambda: sweeper.create("/jobs", **body)))
        accepted.append(timed(lambda: sweeper.create("/sweeps", **body, repeat=10_000)))
        beside.append(to_first_line(lab, user, type="cpu"))
        lab.end_workloads()
        sweeper.wait_for_gpus_in_use(0)
    yield Figure("a sweep of 10,000 accepted", accepted, "one Job", single, 1)
    yield Figure("another user's first line right after it", beside, "with no sweep", alone, 1)
