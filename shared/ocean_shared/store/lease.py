"""Waits until this copy of a service is the active one, and notices when it no longer is."""

import asyncio
import logging
import time
from collections.abc import Callable

from ocean_shared.store.database import Database

log = logging.getLogger(__name__)
_DOUBT_SECONDS = 6


class Lease:
    def __init__(self, db: Database, step_down: Callable[[], None]) -> None:
        self._db = db
        self._step_down = step_down
        self.standing_by = False
        """Another copy is the active one."""

    async def take(self) -> None:
        self._db.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        while not (taken := self._db.backend.try_lease()):
            if taken is False and not self.standing_by:
                self.standing_by = True
                log.warning("Another %s service is active. This one stands by.", self._db.service)
            await asyncio.sleep(0.1 if self.standing_by else 0.02)
        if self.standing_by:
            self.standing_by = False
            log.warning("This %s service takes over.", self._db.service)

    async def watch(self) -> None:
        """One that is cut off from its database leaves the bus, where its refusals would outrun its successor."""
        store, sure_at = self._db.backend, time.monotonic()
        while not store.lost and (store.has_lease() or time.monotonic() - sure_at < _DOUBT_SECONDS):
            sure_at = time.monotonic() if store.has_lease() else sure_at
            await asyncio.sleep(0.5 if store.has_lease() else 0.05)
        log.warning("This %s service steps down: its database is away, or another has taken over.", self._db.service)
        self._step_down()
