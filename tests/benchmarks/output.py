"""Output on the local runtime: its rate, many viewers, a progress bar, and memory."""

import asyncio
import json
import os
import random
import re
import socket
import statistics
import time
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import nats

from ocean_deploy.nats_server import Credentials
from ocean_shared.contracts.logs import FOLLOW_LOG, READ_LOG, READ_OUTPUT
from tests.benchmarks.figures import megabytes, timed, verdict
from tests.lab.lab import Lab
from tests.lab.waiting import eventually

SAMPLE_BYTES = 20_000_000
COPIES = (5, 25, 100)
VIEWERS = 200
TICKS = 500
TICKER = """
import os, time
while not os.path.exists("go"): time.sleep(0.02)
for step in range({count}):
    os.write(1, b"\\rstep %d, at %.6f;" % (step, time.time()))
    time.sleep({pause})
"""


def training_text():
    """Seeded: lines of metrics, JSON, progress bars, warnings with paths, and hashes."""
    chance, text = random.Random(1), bytearray()
    while len(text) < SAMPLE_BYTES:
        step, loss, percent = len(text) // 90, chance.random() * 3, chance.randrange(100)
        text += chance.choice(
            [
                f"2026-03-01 12:{step // 6000 % 60:02}:{step // 100 % 60:02} INFO step {step} loss {loss:.5f}\n",
                f'{{"step": {step}, "loss": {loss}, "grad_norm": {chance.random()}, "tokens": {step * 4096}}}\n',
                f"\r{percent:3}%|{'█' * (percent // 5):20}| {step}/900000 [{loss:.2f}it/s]",
                f"\x1b[33mWARNING\x1b[0m 건너뜀 /dataset/train/{chance.randrange(10**6):06}.jpg: truncated image\n",
                f"saved shard {percent} with sha256 {chance.randbytes(32).hex()}\n",
            ]
        ).encode()
    return bytes(text[:SAMPLE_BYTES])


def cpu_seconds(pids):
    fields = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def measure(folder):
    with Lab(folder).running() as lab:
        user = lab.researcher()
        user.run("touch here")
        volume = next(lab.data.rglob("here")).parent
        (volume / "sample").write_bytes(training_text())
        yield from rate_and_memory(lab, user)

        delays, _ = asyncio.run(watch(lab, user, volume, viewers=1, count=50, pause=0.1))
        worst = max(delays)
        yield (
            f"a \\r bar, from its write to a follower: {statistics.median(delays) * 1000:.0f} ms, "
            f"at worst {worst * 1000:.0f} ms (n={len(delays)}); target 1 s: {verdict(worst < 1)}"
        )
        delays, asked = asyncio.run(watch(lab, user, volume, VIEWERS, TICKS, pause=0.02))
        p99 = statistics.quantiles(delays, n=100)[98]
        yield (
            f"{VIEWERS} viewers of {TICKS} writes: median {statistics.median(delays) * 1000:.0f} ms, "
            f"p99 {p99 * 1000:.0f} ms; target 250 ms: {verdict(p99 < 0.25)}. Reads of the source "
            f"{asked.count(READ_OUTPUT.subject)}, by the relay {asked.count(FOLLOW_LOG.subject)}, "
            f"by viewers {asked.count(READ_LOG.subject)}"
        )


def rate_and_memory(lab, user):
    pids = lab.server.process.pid, lab.server.nats_pid()
    sizes = []
    for copies in COPIES:
        size, cpu, began = copies * SAMPLE_BYTES / 1e6, cpu_seconds(pids), time.perf_counter()
        job = user.job(f"for copy in $(seq {copies}); do cat sample; done", type="cpu-small")
        with stalled_viewer(lab, user, job):
            peak = megabytes(pids[0])
            eventually((lab.data / "logs/output" / job["id"]).exists)
            while lab.remains_of(job):  # until the log is sealed, seen without loading the server
                peak = max(peak, megabytes(pids[0]))
                time.sleep(0.05)
        rate, cpu = size / (time.perf_counter() - began), cpu_seconds(pids) - cpu
        assert user.http.get(f"/jobs/{job['id']}/logs?tail=0").headers["ocean-log-size"] == str(copies * SAMPLE_BYTES)
        sizes.append(f"{peak:.0f} MB at {size:.0f} MB")
        stored = sum(path.stat().st_size for path in (lab.data / "logs/output" / job["id"]).iterdir()) / 1e6
        yield (
            f"{size:.0f} MB from one Job, from submission to sealed: {rate:.0f} MB/s, {size / cpu:.0f} MB for each "
            f"CPU second of Ocean and NATS, {stored:.0f} MB on disk; target 50 MB/s: {verdict(rate >= 50)}"
        )
    yield f"peak memory of ocean up, with a stalled viewer: {', '.join(sizes)} of output"

    path = f"/jobs/{job['id']}/logs"
    tail = statistics.median(timed(lambda: user.output(job, tail=100)) for _ in range(9))
    search = timed(lambda: user.items(f"{path}/search", q="not there", ignore_case=True))
    yield f"in what is kept of that: the last 100 lines {tail * 1000:.0f} ms, a search of all of it {search:.1f} s"


@contextmanager
def stalled_viewer(lab, user, job):
    host, port = lab.url.removeprefix("http://").split(":")
    with socket.create_connection((host, int(port))) as connection:
        head = f"GET /api/v1/jobs/{job['id']}/logs?follow=true HTTP/1.1\r\nHost: {host}\r\n"
        connection.sendall(f"{head}Authorization: Bearer {user.token}\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 200"
        yield


async def watch(lab, user, volume, viewers, count, pause):
    """Each write's delay to each viewer, and the subjects of the requests made meanwhile."""
    (volume / "go").unlink(missing_ok=True)
    job = user.job(["python3", "-c", TICKER.format(count=count, pause=pause)], type="cpu-small")
    eventually(lambda: user.look(job)["status"] == "running")
    credentials = Credentials(**json.loads((lab.data / "nats/credentials.json").read_text()))
    bus = await nats.connect(credentials.url, user="ocean", password=credentials.password)
    delays, asked = [], []

    async def note(message):
        asked.append(message.subject)

    async def follow(response):
        rest = b""
        async for data in response.content.iter_any():
            whole, _, rest = (rest + data).rpartition(b";")
            delays.extend(time.time() - float(at) for at in re.findall(rb"at ([\d.]+)", whole))

    headers, address = {"Authorization": f"Bearer {user.token}"}, f"{lab.url}/api/v1/jobs/{job['id']}/logs?follow=true"
    async with aiohttp.ClientSession(headers=headers, connector=aiohttp.TCPConnector(limit=0)) as session:
        responses = [await session.get(address) for _ in range(viewers)]
        for rpc in (READ_OUTPUT, FOLLOW_LOG, READ_LOG):
            await bus.subscribe(rpc.subject, cb=note)
        await bus.flush()
        (volume / "go").touch()
        await asyncio.gather(*map(follow, responses))
    await bus.close()
    assert len(delays) == viewers * count
    return delays, asked
