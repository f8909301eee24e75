"""Bars and charts made of characters."""

import sys
from collections.abc import Sequence


def bar(part: float, whole: float, width: int, rest: str = "░") -> str:
    """Empty in a pipe."""
    if not _draws():
        return ""
    filled = width if part >= whole else min(max(round(width * part / whole), 1), width - 1)
    return ("█" * filled if part else "").ljust(width, rest)


def sparkline(series: Sequence[float]) -> str:
    if not _draws():
        return " ".join(f"{value:.2f}" for value in series)
    peak = max(series, default=0)
    return "".join("▁▂▃▄▅▆▇█"[round(7 * value / peak)] if value else "·" for value in series)


def chart(series: Sequence[float | None], top: float) -> str:
    """On a fixed scale. What was not measured is blank, and so never looks like zero."""
    levels = "▁▂▃▄▅▆▇█" if sys.stdout.encoding.lower().startswith("utf") else "_.:-=+*#"
    return "".join(" " if each is None else levels[round(7 * min(each / (top or 1), 1))] for each in series)


def _draws() -> bool:
    return sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf")
