"""Days of a time zone, as seconds since 1970."""

from datetime import date, datetime, tzinfo

from ocean_shared.days import DAY, dawn

DAY_SECONDS = 24 * 3600
EVER, NEVER = 0.0, datetime.fromisoformat("3001-01-01T00:00Z").timestamp()
"""Before and after every time that is stored."""


def day_of(moment: float, timezone: tzinfo) -> date:
    return datetime.fromtimestamp(moment, timezone).date()


def bounds(start: date | None, end: date | None, timezone: tzinfo) -> tuple[float, float]:
    """Both days are included."""
    return dawn(start, timezone).timestamp() if start else EVER, dawn(end + DAY, timezone).timestamp() if end else NEVER
