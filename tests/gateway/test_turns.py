"""Whose requests the gateway lets through, on a clock that the test moves."""

import asyncio
from collections import Counter

import pytest

from ocean_gateway.turns import AT_ONCE, LONGEST_TURN, MAX_WAITING, RECENT_SECONDS, FairTurns, takes_a_turn
from ocean_shared.contracts import files, logs, workloads
from ocean_shared.problems import Refusal

TICK = 1 / 128


class Gateway:
    """Its services take one tick for a request, however many they have."""

    def __init__(self):
        self.now, self.timers, self.tasks = 0, [], []
        self.turns = FairTurns(self)
        self.begun, self.answered = Counter(), Counter()

    def time(self):
        return self.now

    def call_later(self, delay, callback):
        self.timers.append((self.now + delay, timer := asyncio.Handle(callback, (), asyncio.get_running_loop())))
        return timer

    async def ask(self, user, seconds=TICK):
        async def work():
            self.begun[user] += 1
            self.call_later(seconds, (done := asyncio.Event()).set)
            await done.wait()

        await self.turns.take(user, work)
        self.answered[user] += 1

    def send(self, user, requests=1, seconds=TICK):
        self.tasks += (sent := [asyncio.create_task(self.ask(user, seconds)) for _ in range(requests)])
        return sent

    def flood(self, user, connections):
        async def again_and_again():
            while True:
                await self.ask(user)

        self.tasks += [asyncio.create_task(again_and_again()) for _ in range(connections)]

    async def go_on(self, seconds):
        """Gives what each user was answered meanwhile."""
        before = self.answered.copy()
        await settled()
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            due = [timer for at, timer in self.timers if at <= self.now]
            self.timers = [(at, timer) for at, timer in self.timers if at > self.now and not timer.cancelled()]
            for timer in due:
                if not timer.cancelled():
                    timer._run()
            await settled()
        return self.answered - before


async def settled():
    for _ in range(4):
        await asyncio.sleep(0)


@pytest.fixture
async def gateway():
    yield (made := Gateway())
    for task in made.tasks:
        task.cancel()
    await asyncio.gather(*made.tasks, return_exceptions=True)


async def test_a_flood_is_paced_only_while_someone_else_is_about(gateway):
    gateway.flood("loud", 64)
    assert (await gateway.go_on(1))["loud"] == AT_ONCE / TICK

    gateway.send("quiet")
    assert (await gateway.go_on(TICK))["quiet"] == 1
    await gateway.go_on(1)
    assert (await gateway.go_on(1))["loud"] == 1 / TICK / 4

    await gateway.go_on(RECENT_SECONDS)
    assert (await gateway.go_on(1))["loud"] == AT_ONCE / TICK


async def test_users_who_all_flood_keep_their_full_speed(gateway):
    for user in range(16):
        gateway.flood(user, 1)
    assert await gateway.go_on(2) == dict.fromkeys(range(16), 2 / TICK)


@pytest.mark.parametrize("seconds", [TICK, 1], ids=["quick", "slow"])
async def test_a_pages_burst_is_not_paced(gateway, seconds):
    for _ in range(20):
        gateway.send("browser", 12, seconds)
        gateway.send("other")
        assert (await gateway.go_on(seconds))["browser"] == 12
        await gateway.go_on(seconds * 2)


async def test_a_request_that_waits_gives_up_its_turn(gateway):
    gateway.send("user", AT_ONCE, seconds=30)
    gateway.send("user")
    assert not await gateway.go_on(LONGEST_TURN)
    assert (await gateway.go_on(TICK))["user"] == 1


async def test_past_a_long_backlog_the_refusal_comes_at_once_and_only_to_that_user(gateway):
    gateway.send("loud", AT_ONCE + MAX_WAITING)
    [refused], [other] = gateway.send("loud"), gateway.send("quiet")
    await settled()
    with pytest.raises(Refusal, match="Send fewer at once") as refusal:
        refused.result()
    assert (refusal.value.problem.status, refusal.value.problem.retry_after) == (429, 1)
    await gateway.go_on(TICK)
    assert other.done()
    await gateway.go_on(1)
    assert gateway.answered["loud"] == AT_ONCE + MAX_WAITING


async def test_requests_that_are_given_up_lose_no_turn(gateway):
    sent = gateway.send("user", 3 * AT_ONCE)
    await settled()
    for task in sent[:AT_ONCE]:
        task.cancel()
    await asyncio.sleep(0)  # the next have been given their turns, and have yet to hear of it
    for task in sent[AT_ONCE:]:
        task.cancel()
    await settled()
    gateway.send("user", 2 * AT_ONCE)
    assert (await gateway.go_on(TICK))["user"] == AT_ONCE


def test_output_and_transfers_take_no_turn():
    assert not any(map(takes_a_turn, [logs.READ_LOG, files.WRITE_FILE, files.READ_FILE, files.TAKE_PACK]))
    assert all(map(takes_a_turn, [workloads.LIST_JOBS, workloads.SUBMIT_JOB]))
