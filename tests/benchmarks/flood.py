"""A quiet user's requests, alone and beside another user who floods Ocean from a process of their own."""

import asyncio
import multiprocessing
import random
import statistics
import time
from contextlib import contextmanager

import aiohttp

from tests.benchmarks.figures import timed, verdict
from tests.lab.lab import Lab
from tests.lab.waiting import eventually

CONNECTIONS = 64
ROUNDS = 3
SAMPLES = 25
TARGET = 2
_PROCESSES = multiprocessing.get_context("fork")


@contextmanager
def drained_lab(folder):
    """Its Jobs stay in the queue, so that none is left to end."""
    folder.mkdir()
    lab = Lab(folder)
    lab.server.start()
    try:
        lab.furnish()
        for node in lab.admin.get("/cluster")["nodes"]:
            lab.admin.act(f"/nodes/{node['name']}/drain")
        yield lab
    finally:
        lab.server.interrupt()


def requests_of(user):
    body = user.workload_body(command="true", type="gpu1")
    for _ in range(25):
        user.create("/jobs", **body)
    return {"list": ("GET", "/jobs?limit=25", None), "submission": ("POST", "/jobs", body)}


async def flood(user, method, path, body, answered):
    async def again_and_again():
        while True:
            async with session.request(method, f"{user.http.base_url}{path[1:]}", json=body) as response:
                assert response.ok, await response.text()
                await response.read()
            answered.value += 1

    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {user.token}"}) as session:
        await asyncio.gather(*(again_and_again() for _ in range(CONNECTIONS)))


@contextmanager
def flooding(user, request):
    answered = _PROCESSES.RawValue("q")
    process = _PROCESSES.Process(target=lambda: asyncio.run(flood(user, *request, answered)))
    process.start()
    try:
        yield answered
        assert process.is_alive(), "the flood was refused"
    finally:
        process.kill()
        process.join()


def ask(user, request):
    method, path, body = request
    return timed(lambda: user.http.request(method, path, json=body).raise_for_status())


def sample(user, requests, into):
    for _ in range(SAMPLES):
        for name, request in requests.items():
            time.sleep(random.uniform(0.02, 0.06))
            into.setdefault(name, []).append(ask(user, request))


def rate_during(answered, action):
    before = answered.value
    seconds = timed(action)
    return (answered.value - before) / seconds


def one_round(lab, kind, alone, beside):
    """Gives the quiet user's first request, which meets the flood at its full speed, and the flood's two rates."""
    quiet, loud = lab.researcher(), lab.researcher()
    requests, flooded = requests_of(quiet), requests_of(loud)[kind]
    sample(quiet, requests, alone)
    with flooding(loud, flooded) as answered:
        eventually(lambda: answered.value > CONNECTIONS)
        full = rate_during(answered, lambda: time.sleep(1))
        first = ask(quiet, requests["list"])
        time.sleep(1)  # for the events that the flood has left
        paced = rate_during(answered, lambda: sample(quiet, requests, beside))
    return first, full, paced


def measure(folder):
    for kind in ("list", "submission"):
        alone, beside, rounds = {}, {}, []
        for number in range(ROUNDS):  # each on a new Ocean, as a flood leaves a long queue
            with drained_lab(folder / f"{kind}-{number}") as lab:
                rounds.append(one_round(lab, kind, alone, beside))
        for name in alone:
            yield compared(f"a {name} beside a flood of {kind}s", beside[name], alone[name])
        first, full, paced = map(statistics.median, zip(*rounds, strict=True))
        yield (
            f"that flood: {full:.0f} a second alone, {paced:.0f} once paced; "
            f"the other user's first request, which begins the pacing: {first * 1000:.1f} ms"
        )


def compared(what, beside, alone):
    (median, high), (floor, floor_high) = (
        (statistics.median(samples) * 1000, statistics.quantiles(samples, n=10)[-1] * 1000)
        for samples in (beside, alone)
    )
    return (
        f"{what}: {median:.1f} ms (p90 {high:.1f}, n={len(beside)}); {median / floor:.2f} times alone "
        f"({floor:.1f} ms, p90 {floor_high:.1f}); target {TARGET} times: {verdict(median <= TARGET * floor)}"
    )
