"""Simulated browsers. Each keeps the socket of changes open, goes from page to page, and asks as the web app does."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from urllib.parse import urlsplit

import aiohttp

from tests.lab import pages

HOME_SHARE = 0.4
_CONNECTIONS = 6  # as a browser has to one host
_KEY_LENGTH = 24


class Timings:
    def __init__(self):
        self.requests, self.pages = defaultdict(list), defaultdict(list)
        self.refusals = Counter()


class Browser:
    def __init__(self, url, token, admin, stay_seconds):
        self.timings = Timings()
        self._admin, self._stay_seconds, self._dice = admin, stay_seconds, random.Random()
        self._headers = {
            "Cookie": f"ocean_session_{urlsplit(url).port}={token[:-_KEY_LENGTH]}",
            "Ocean-Page-Key": token[-_KEY_LENGTH:],
        }
        self._api = f"{url}/api/v1"
        self._stale, self._queued, self._under_way = {}, set(), set()

    async def use(self, delay):
        await asyncio.sleep(delay)
        connector = aiohttp.TCPConnector(limit=_CONNECTIONS + 1, keepalive_timeout=75)
        async with (
            aiohttp.ClientSession(connector=connector, headers=self._headers) as self._session,
            self._session.ws_connect(f"{self._api}/changes") as socket,
            asyncio.TaskGroup() as tasks,
        ):
            await socket.receive()
            wandering = tasks.create_task(self._wander())
            try:
                async for frame in socket:
                    self._hear(set(frame.json()["changed"]))
                raise AssertionError(f"the socket of changes closed with {socket.close_code}")
            finally:
                wandering.cancel()
                await asyncio.wait([wandering])
                await asyncio.gather(*self._under_way)

    async def _to_its_end(self, work):
        """Also when the page is left or the browser closed, or the slowest answers would go uncounted."""
        self._under_way.add(task := asyncio.ensure_future(work))
        await asyncio.shield(task)
        self._under_way.remove(task)

    async def _wander(self):
        frame = pages.ADMINS_FRAME if self._admin else pages.FRAME
        await self._to_its_end(asyncio.gather(*map(self._fetch, frame)))
        while True:
            name, queries = self._next_page()
            self._stale = {query: asyncio.Event() for query in (*frame, *queries)}
            await self._to_its_end(self._load(name, queries))
            async with asyncio.TaskGroup() as tasks:
                following = [tasks.create_task(self._follow(*each)) for each in self._stale.items()]
                await asyncio.sleep(self._dice.expovariate(1 / self._stay_seconds))
                for task in following:
                    task.cancel()

    async def _load(self, name, queries):
        began = time.perf_counter()
        await asyncio.gather(*map(self._fetch, queries))
        self.timings.pages[name].append(time.perf_counter() - began)

    def _next_page(self):
        if not self._admin and self._dice.random() < HOME_SHARE:
            return "/", pages.HOME
        others = pages.ADMINS_PAGES if self._admin else pages.PAGES
        return self._dice.choice([page for page in others.items() if page[0] != "/"])

    def _hear(self, changed):
        for query, stale in self._stale.items():
            words = query.words.replace("forecasts", "cluster" * (query in self._queued)).split()
            if changed & {"everything", *words}:
                stale.set()

    async def _follow(self, query, stale):
        while await stale.wait():
            stale.clear()
            await self._to_its_end(self._fetch(query))
            await asyncio.sleep(query.rest)

    async def _fetch(self, query):
        answers = await asyncio.gather(*map(self._get, query.paths))
        queued = any(b'"status":"queued"' in answer for answer in answers)
        (self._queued.add if queued else self._queued.discard)(query)

    async def _get(self, path):
        began = time.perf_counter()
        async with self._session.get(self._api + path) as response:
            answer = await response.read()
        if response.status != 200:
            self.timings.refusals[path, response.status] += 1
        self.timings.requests[path].append(time.perf_counter() - began)
        return answer


async def browse(browsers, opening_seconds, seconds):
    """Gives the times from when all are open."""
    timings = Timings()
    async with asyncio.TaskGroup() as tasks:
        used = [tasks.create_task(each.use(opening_seconds * n / len(browsers))) for n, each in enumerate(browsers)]
        await asyncio.sleep(opening_seconds + 1)
        for browser in browsers:
            browser.timings = timings
        await asyncio.sleep(seconds)
        for task in used:
            task.cancel()
    return timings
