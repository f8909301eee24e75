"""What the kit leaves as the container's termination message: that the command began, and at its end some figures."""

import re

from ocean_shared.contracts.readings import Totals

_MARK = "ocean-totals"
# The workload is root beside the kit, so the message may be anything. Eighteen digits fit any database's integer.
_FIGURE = re.compile(r"\b(cpu_us|peak_bytes|largest_bytes|oom_kills)=([0-9]{1,18})\b")
_EXIT = re.compile(rf"{_MARK} .*\bexit=([0-9]{{1,3}})$")


def began(message: str) -> bool:
    return _MARK in message


def exit_code_in(message: str) -> int | None:
    return int(found[1]) if (found := _EXIT.search(message)) else None


def totals_in(message: str) -> Totals | None:
    figures = {name: int(value) for name, value in _FIGURE.findall(message.partition(_MARK)[2])}
    if not figures:
        return None
    return Totals(
        cpu_seconds=figures["cpu_us"] / 1e6 if "cpu_us" in figures else None,
        peak_memory_with_cache_bytes=figures.get("peak_bytes"),
        largest_process_bytes=figures.get("largest_bytes"),
        oom_kills=figures.get("oom_kills"),
    )
