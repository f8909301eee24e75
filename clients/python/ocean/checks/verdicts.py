"""What a check finds."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum

from pydantic import BaseModel

from ocean.errors import OceanError


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"


class Check(BaseModel):
    name: str
    verdict: Verdict
    detail: str
    fix: str = ""


def ok(name: str, detail: str) -> Check:
    return Check(name=name, verdict=Verdict.OK, detail=detail)


def warning(name: str, detail: str, fix: str) -> Check:
    return Check(name=name, verdict=Verdict.WARNING, detail=detail, fix=fix)


def failed(name: str, detail: str, fix: str) -> Check:
    return Check(name=name, verdict=Verdict.FAILED, detail=detail, fix=fix)


def attempt(name: str, check: Callable[[], Iterable[Check]]) -> Iterator[Check]:
    """A service that is down, or a file that cannot be read, must not hide the other checks."""
    try:
        yield from check()
    except (OceanError, OSError) as error:
        yield failed(name, f"It cannot be checked: {error}", "See to that, and check again.")
