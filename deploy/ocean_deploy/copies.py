"""Keeps one copy of a service in this process, and builds it anew when it has been retired."""

import asyncio
import logging
from collections.abc import Callable

from ocean_shared.problems import Refusal
from ocean_shared.service import Service
from ocean_workloads.runtimes.port import RuntimeUnavailable

log = logging.getLogger(__name__)


class Copy:
    def __init__(self, build: Callable[[], Service], patient: bool = True) -> None:
        """Unless it is `patient`, a runtime that cannot be had at the first start ends it."""
        self._patient = patient
        self._build = build
        self.service = build()
        self.active = False
        self.started = asyncio.Event()

    @property
    def ready(self) -> bool:
        return self.active or self.service.lease.standing_by

    async def run(self) -> None:
        while True:
            try:
                async with self.service.running():
                    self.active = True
                    if self.started.is_set():
                        log.warning("The %s service is running again.", self.service.name)
                    self.started.set()
                    await self.service.retired.wait()
            except (Refusal, RuntimeUnavailable) as error:
                if isinstance(error, RuntimeUnavailable) and not (self._patient or self.started.is_set()):
                    raise
                log.warning("The %s service cannot start yet: %s", self.service.name, error)
                await asyncio.sleep(1)
            finally:
                self.active = False
            self.service = self._build()
