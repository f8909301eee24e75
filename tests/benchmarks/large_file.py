"""A 5 GB file into a Volume and out again with `ocean cp`, on a cluster if there is one, else on `local`."""

import filecmp
import os
import random
import re
import shutil
import subprocess
import time
from pathlib import Path

from tests.benchmarks.figures import megabytes, timed
from tests.cluster.handle import Cluster, NoCluster
from tests.lab.lab import Lab
from tests.lab.server import OCEAN, clean_environment

SIZES = (50_000_000, 5_000_000_000)


def write(path, size):
    block = random.Random(1).randbytes(10_000_000)
    with path.open("wb") as file:
        for start in range(0, size, len(block)):
            file.write(start.to_bytes(8) + block[8:])


def plain_copy(source, target):
    shutil.copyfile(source, target)
    with target.open() as file:
        os.fsync(file.fileno())
    target.unlink()


def peak_megabytes(pid):
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def copy(lab, user, source, target):
    """Its seconds, and the peak memory of the command and of Ocean with NATS."""
    env = clean_environment(OCEAN_URL=lab.url, OCEAN_TOKEN=user.token)
    pids, began, client, server = (lab.server.process.pid, lab.server.nats_pid()), time.perf_counter(), 0, 0
    with subprocess.Popen([OCEAN, "cp", source, target], env=env, stdout=subprocess.DEVNULL) as command:
        while command.poll() is None:
            client, server = max(client, peak_megabytes(command.pid)), max(server, megabytes(*pids))
            time.sleep(0.05)
    assert command.returncode == 0
    return time.perf_counter() - began, client, server


def measure(folder):
    try:
        cluster = Cluster.connect()
    except NoCluster:
        cluster = None
    with Lab(folder, cluster).running() as lab:
        user = lab.researcher()
        user.act(f"/volumes/{user.create('/volumes', name='large', size='10Gi')['id']}/measure")  # starts its keeper
        for size in SIZES:
            write(sent := folder / f"sent-{size}", size)
            floor = timed(lambda: plain_copy(sent, folder / "floor"))
            received = folder / f"received-{size}"
            for way, ends in {"up": (sent, "large:"), "down": (f"large:{sent.name}", received)}.items():
                seconds, client, server = copy(lab, user, *ends)
                yield (
                    f"{size / 1e6:.0f} MB {way}, {lab.runtime}: {size / 1e6 / seconds:.0f} MB/s, "
                    f"{seconds / floor:.1f} times a synced copy on the disk; "
                    f"peak memory {client:.0f} MB for ocean cp, {server:.0f} MB for Ocean with NATS"
                )
            assert filecmp.cmp(sent, received, shallow=False)
