"""Waits for a workload to start, and tells why it has not."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeVar

from ocean.cli.terminal import tell

if TYPE_CHECKING:
    from ocean.models import Workload

Watched = TypeVar("Watched", bound="Workload")

_QUIET_SECONDS = 0.5  # every workload is queued and starting for a moment, which is no news


def until_started(states: Iterator[Watched]) -> Watched:
    began, told = time.monotonic(), None
    while (workload := next(states)).status in ("queued", "starting"):
        news = f"{workload.status.capitalize()}: {workload.reason}".removesuffix(": ")
        if news != told and time.monotonic() - began > _QUIET_SECONDS:
            tell(told := news)
    return workload
