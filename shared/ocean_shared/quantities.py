"""Sizes, durations and counts, as people write and read them."""

import re
from decimal import Decimal
from functools import lru_cache

MIB = 2**20
GIB = 2**30
MAX_SIZE = 2**53 - 1  # the largest whole number that every JSON reader holds exactly

_POWERS = {"k": 1, "m": 2, "g": 3, "t": 4, "p": 5}
_SIZE = re.compile(r"([0-9]{1,18}(?:\.[0-9]{1,9})?) ?(?:([kmgtp])(i?))?b?", re.IGNORECASE | re.ASCII)
_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_DURATION = re.compile("".join(rf"(?:([0-9]{{1,9}}(?:\.[0-9]{{1,6}})?) ?{unit} ?)?" for unit in _UNITS), re.IGNORECASE)


@lru_cache(256)  # every message about a workload has its size
def parse_size(text: str) -> int:
    """Bytes from `512Mi`, `1.5 GiB`, `10G` or `10GB`. As in Kubernetes, only the units with an `i` are binary."""
    match = _SIZE.fullmatch(text.strip())
    if not match:
        raise ValueError("Write a size as a number and a unit, such as 512Mi or 10Gi.")
    number, unit, binary = match.groups()
    return int(Decimal(number) * (1024 if binary else 1000) ** (_POWERS[unit.lower()] if unit else 0))


@lru_cache(256)
def format_size(size: int) -> str:
    """The shortest spelling that `parse_size` reads back exactly."""
    spellings = [str(size)]
    for unit, power in _POWERS.items():
        for base, suffix in ((1000, ""), (1024, "i")):
            if size and size % base**power == 0:
                spellings.append(f"{size // base**power}{unit.upper()}{suffix}")
    return min(reversed(spellings), key=lambda spelling: len(spelling.rstrip("KMGTPi")))


def about_size(size: int) -> str:
    """Rounded down, for a sentence."""
    return f"{size * 10 // GIB / 10:g}Gi" if size >= GIB else f"{size // MIB}Mi"


def parse_duration(text: str) -> int:
    """Seconds from `90s`, `1.5h` or `1d 12h`."""
    match = _DURATION.fullmatch(text.strip())
    if not match or not any(match.groups()):
        raise ValueError("Write a duration with its units, such as 30m, 12h or 1d12h.")
    return int(sum(Decimal(number or 0) * unit for number, unit in zip(match.groups(), _UNITS.values(), strict=True)))


def format_duration(seconds: int) -> str:
    parts = []
    for name, unit in _UNITS.items():
        count, seconds = divmod(seconds, unit)
        parts.append(f"{count}{name}" if count else "")
    return "".join(parts) or "0s"


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}" if count == 1 else f"{count:g} {noun}s"
