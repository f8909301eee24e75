"""Passes word of the bus's events to every open page."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager

from ocean_gateway.audiences import TOLD, owners_of
from ocean_gateway.callers import Asker
from ocean_shared.contracts.changes import Change


class Viewer:
    """What one socket has yet to be told. It is a set of a few words, however slow the socket is."""

    def __init__(self, ask: Asker) -> None:
        self.ask = ask
        self.untold: set[Change] = set()
        self.news = asyncio.Event()

    def tell(self, change: Change) -> None:
        self.untold.add(change)
        self.news.set()


class Viewers:
    def __init__(self) -> None:
        self._viewers: set[Viewer] = set()

    def __len__(self) -> int:
        return len(self._viewers)

    @contextmanager
    def joined(self, ask: Asker) -> Iterator[Viewer]:
        self._viewers.add(viewer := Viewer(ask))
        try:
            yield viewer
        finally:
            self._viewers.remove(viewer)

    def hear(self, subject: str, event: bytes) -> None:
        if not self._viewers or subject not in TOLD:
            return
        owner_ids = owners_of(subject, json.loads(event)["object"])
        for change, audience in TOLD[subject].items():
            for viewer in self._viewers:
                if change not in viewer.untold and audience.includes(viewer.ask.caller, owner_ids):
                    viewer.tell(change)

    def missed_some(self) -> None:
        for viewer in self._viewers:
            viewer.tell(Change.EVERYTHING)
