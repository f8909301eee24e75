"""Passes word of the bus's events to every open page."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ocean_gateway.audiences import TOLD, owners_of
from ocean_gateway.callers import RECHECK_SECONDS, Asker
from ocean_shared.bus import Bus
from ocean_shared.contracts.auth import CONFIRM_TOKENS
from ocean_shared.contracts.changes import Change


class Viewer:
    """What one socket has yet to be told. It is a set of a few words, however slow the socket is."""

    def __init__(self, ask: Asker) -> None:
        self.ask = ask
        self.untold: set[Change] = set()
        self.news = asyncio.Event()
        self.in_doubt = False
        """Nothing is told until auth vouches for its token again."""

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

    async def keep_checking(self, bus: Bus) -> None:
        """One request serves many open pages. Those that it does not confirm then ask for themselves."""
        while True:
            await asyncio.sleep(RECHECK_SECONDS)
            await _confirm(bus, list(self._viewers))

    def missed_some(self) -> None:
        for viewer in self._viewers:
            viewer.tell(Change.EVERYTHING)


async def _confirm(bus: Bus, viewers: list[Viewer]) -> None:
    valid: dict[str, tuple[bool, bool]] = {}
    with suppress(Exception):  # whatever it is, the rest are not confirmed
        async for callers in bus.ask_about(CONFIRM_TOKENS, [viewer.ask.caller.token_id for viewer in viewers]):
            valid |= {caller.token_id: (caller.approved, caller.admin) for caller in callers}
    for viewer in viewers:
        if viewer.in_doubt or valid.get((known := viewer.ask.caller).token_id) != (known.approved, known.admin):
            viewer.in_doubt = True
            viewer.news.set()
