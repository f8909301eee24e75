"""List and watch: a local copy of one collection, kept current through every way a watch can fail."""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from ocean_workloads.runtimes.port import RuntimeUnavailable

from .api import Api, Json, Refused

log = logging.getLogger(__name__)
T = TypeVar("T")

_PAGE = 250
_LONGEST_PAUSE = 5.0


class Mirror(Generic[T]):
    """Holds what `parse` keeps of each object, by uid, and reports `(item, gone)` when that differs.

    By uid, because a relist can find another object under an old name.
    """

    def __init__(
        self,
        api: Api,
        path: str,
        parse: Callable[[Json], T],
        changed: Callable[[T, bool], None],
        selectors: Mapping[str, str] | None = None,
        watch_seconds: int = 30,
    ) -> None:
        self.items: dict[str, T] = {}
        self._api = api
        self._path = path
        self._parse = parse
        self._changed = changed
        self._selectors = selectors or {}
        self._watch_seconds = watch_seconds
        self._version = ""

    async def list(self) -> None:
        found: dict[str, T] = {}
        query: dict[str, str | int] = {**self._selectors, "limit": _PAGE}
        while True:
            page = await self._api.call("GET", self._path, query=query)
            found |= {raw["metadata"]["uid"]: self._parse(raw) for raw in page["items"] or ()}
            if not page["metadata"].get("continue"):
                break
            query["continue"] = page["metadata"]["continue"]
        for uid in self.items.keys() - found.keys():
            self._changed(self.items.pop(uid), True)
        for uid, item in found.items():
            self._put(uid, item)
        self._version = page["metadata"]["resourceVersion"]

    async def follow(self) -> None:
        """Runs until cancelled, from where `list` left off."""
        pause = 0.0
        while True:
            try:
                if not self._version:
                    await self.list()
                # A proxy that cuts every watch at once must not make this a hot loop.
                earliest = asyncio.get_running_loop().time() + 0.25
                await self._watch()
                await asyncio.sleep(earliest - asyncio.get_running_loop().time())
                pause = 0.0
            except Exception as error:
                # 410 only says that the server's history no longer reaches back to our version.
                if not (isinstance(error, Refused) and error.status == 410):
                    unforeseen = not isinstance(error, RuntimeUnavailable)
                    log.warning("Lost the watch on %s: %s", self._path, error, exc_info=unforeseen)
                self._version = ""
                await asyncio.sleep(pause)
                pause = min(_LONGEST_PAUSE, pause * 2 + 0.1)

    async def _watch(self) -> None:
        query: dict[str, str | int] = {
            **self._selectors,
            "watch": "true",
            "resourceVersion": self._version,
            # Bookmarks move the version of a quiet collection along, which spares most 410s.
            "allowWatchBookmarks": "true",
            "timeoutSeconds": self._watch_seconds,
        }
        # A dead connection looks like a quiet one, except that the server does not end it on time.
        async with self._api.stream("GET", self._path, query=query, seconds=self._watch_seconds * 1.2) as response:
            async for line in response.content:
                event = json.loads(line)
                kind, raw = event["type"], event["object"]
                if kind == "ERROR":  # arrives inside a 200
                    raise Refused(raw.get("code", 500), json.dumps(raw).encode())
                if kind == "DELETED":
                    self.items.pop(raw["metadata"]["uid"], None)
                    self._changed(self._parse(raw), True)
                elif kind != "BOOKMARK":
                    self._put(raw["metadata"]["uid"], self._parse(raw))
                self._version = raw["metadata"]["resourceVersion"]

    def _put(self, uid: str, item: T) -> None:
        if self.items.get(uid) != item:
            self.items[uid] = item
            self._changed(item, False)
