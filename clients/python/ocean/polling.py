"""Looks at something again and again: quickly at first, then once a second."""

import time
from collections.abc import Callable, Iterator
from typing import TypeVar

State = TypeVar("State")


def poll(look: Callable[[], State], what: str, timeout: float | None) -> Iterator[State]:
    started = time.monotonic()
    while True:
        yield look()
        waited = time.monotonic() - started
        if timeout is not None and waited >= timeout:
            raise TimeoutError(f"Waited {timeout:g} s for {what}.")
        time.sleep(min(0.02 + waited / 10, 1))
