"""The calendar of GPUs promised against GPUs owned, as a table."""

from itertools import groupby
from typing import TYPE_CHECKING

from ocean.cli import drawing, terminal, wording

if TYPE_CHECKING:
    from ocean.models import Calendar, CalendarDay


def show_calendar(calendar: "Calendar") -> None:
    """Days that are alike share a row."""
    stretches = groupby(calendar.days, lambda day: (day.owned, day.promised, day.with_request, day.pending))
    if rows := [_row(list(days)) for _, days in stretches]:
        terminal.table(rows)
    default = wording.counted(calendar.default_gpus, "GPU")
    terminal.tell(f"Everyone may also hold {default} with no grant, which is not counted as promised.")


def _row(days: "list[CalendarDay]") -> wording.Fields:
    day = days[0]
    taken = day.promised if day.with_request is None else day.with_request
    over = f"{taken - day.owned} too many" if taken > day.owned else ""
    return {
        "from": day.day,
        "through": days[-1].day,
        "owned": day.owned,
        "promised": day.promised,
        "with this": day.with_request,
        "all pending": day.pending,
        "": f"{drawing.bar(taken, day.owned, 10)} {over}".strip(),
    }
