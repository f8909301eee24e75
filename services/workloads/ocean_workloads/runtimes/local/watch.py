"""Follows one attempt from the event loop, woken by its supervisor and by nothing else."""

import asyncio
import contextlib
import os
from collections.abc import Callable, Sequence

from ocean_shared.contracts.readings import Site

from ..port import Cause, Ended, Observation, Output, Running, Starting, Unplaceable
from . import output
from .folder import AttemptFolder
from .supervisor import files
from .trash import Trash

_RELEASE_STEP = 16 << 20


class Watch:
    def __init__(self, folder: AttemptFolder, trash: Trash, gpus: Sequence[str], changed: Callable[[], None]) -> None:
        self.folder = folder
        self.gpus = gpus
        self.state: Observation | None = Starting("")
        """None when it turned out never to have started, and is gone."""
        self.site: Site | None = None
        self._trash = trash
        self._changed = changed
        self._running = Running()
        self._events: int | None = None
        self._settling: asyncio.Task[None] | None = None
        self._news = asyncio.Event()
        self._released = 0

    @property
    def over(self) -> bool:
        return not isinstance(self.state, Starting | Running)

    async def follow(self, running: Running) -> None:
        """Returns once `state` is up to date."""
        self._running = running
        self._events = self.folder.open_events()
        if self._events is None:
            await self._settle()
            return
        asyncio.get_running_loop().add_reader(self._events, self._hear)
        self._hear()
        if self._settling:
            await self._settling

    async def close(self) -> None:
        self._stop_listening()
        if self._settling:
            await self._settling

    async def until_over(self) -> None:
        while not self.over:
            await self._news.wait()

    async def read_output(self, offset: int, limit: int, wait_seconds: float) -> Output:
        deadline = asyncio.get_running_loop().time() + wait_seconds
        self._released = self._released or await asyncio.to_thread(output.let_go, self.folder.path)
        if offset < self._released:
            return Output(b"", kept_from=self._released)
        release = offset >= self._released + _RELEASE_STEP
        if release:
            self._released = offset
        while True:
            # Both are taken before the read, so that nothing written during it is missed.
            news, state = self._news, self.state
            data, stamps, length = await asyncio.to_thread(output.read, self.folder.path, offset, limit, release)
            release = False
            if not isinstance(state, Starting | Running) and offset + len(data) >= length:
                cut_off = isinstance(state, Ended) and state.cause in (Cause.NODE_LOST, Cause.REMOVED)
                return Output(data, final=True, lost=cut_off or state is None, stamps=stamps)
            if data or offset < length:
                return Output(data, stamps=stamps)
            try:
                async with asyncio.timeout_at(deadline):
                    await news.wait()
            except TimeoutError:
                return Output(b"")

    def forget(self) -> None:
        self.state = None
        self._wake()

    def _become(self, state: Observation | None) -> None:
        self.state = state
        self._wake()
        self._changed()

    def _hear(self) -> None:
        assert self._events is not None
        with contextlib.suppress(BlockingIOError):
            while os.read(self._events, 1 << 16):
                pass
            self._stop_listening()
            self._settling = asyncio.create_task(self._settle())
        if isinstance(self.state, Starting) and not self._settling and self.folder.has(files.RUNNING):
            self._become(self._running)
        self._wake()

    async def _settle(self) -> None:
        ending: Ended | Unplaceable | None = await asyncio.to_thread(self.folder.settle)
        if ending is None:
            await asyncio.to_thread(self._trash.delete, self.folder.path)
        self._become(ending)

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def _stop_listening(self) -> None:
        if self._events is not None:
            asyncio.get_running_loop().remove_reader(self._events)
            os.close(self._events)
            self._events = None
