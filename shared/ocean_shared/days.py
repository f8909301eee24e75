"""Days of a time zone as moments, and the periods that users may ask for."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from ocean_shared.problems import invalid

DAY = timedelta(days=1)
FIRST_DAY, LAST_DAY = date(1970, 1, 1), date(2999, 12, 31)


def dawn(day: date, timezone: tzinfo) -> datetime:
    """The day's first moment. In UTC, as the difference of two local times ignores daylight saving."""
    return datetime.combine(max(day, FIRST_DAY), time(), timezone).astimezone(UTC)


def each_day(start: date, end: date) -> list[date]:
    return [start + DAY * number for number in range((end - start).days + 1)]


def require_day(day: date | None, field: str) -> None:
    if day and not FIRST_DAY <= day <= LAST_DAY:
        raise invalid("invalid_period", "Give a date in the years 1970 to 2999.", field)


def require_period(start: date | None, end: date | None) -> None:
    require_day(end, "end")
    require_day(start, "start")
    if start and end and end < start:
        raise invalid("invalid_period", f"The period ends on {end}, before it starts. Swap the dates.", "end")
