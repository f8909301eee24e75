"""Cuts a period into days, weeks or months of the lab's time zone."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from ocean_shared.contracts.accounting import Period, Step
from ocean_shared.days import DAY, dawn, require_period
from ocean_shared.problems import invalid

DEFAULT_DAYS = 30
MAX_STEPS = 800


@dataclass(frozen=True)
class Span:
    start: date
    end: date
    timezone: tzinfo

    @property
    def bounds(self) -> tuple[datetime, datetime]:
        return dawn(self.start, self.timezone), dawn(self.end + DAY, self.timezone)

    @property
    def fitting_step(self) -> Step:
        days = (self.end - self.start).days + 1
        return Step.DAY if days <= 92 else Step.WEEK if days <= 366 else Step.MONTH

    def steps(self, step: Step) -> list[date]:
        """The first day of each within the period. Weeks begin on Monday."""
        firsts = [self.start]
        while (day := _next_step(firsts[-1], step)) <= self.end:
            firsts.append(day)
            if len(firsts) > MAX_STEPS:
                detail = f"An account has at most {MAX_STEPS} steps. Choose a longer step or a shorter period."
                raise invalid("too_many_steps", detail, "step")
        return firsts


def span(period: Period, today: date, timezone: tzinfo) -> Span:
    end = period.end or max(today, period.start or today)
    require_period(period.start or end, end)
    return Span(period.start or end - timedelta(days=DEFAULT_DAYS - 1), end, timezone)


def _next_step(day: date, step: Step) -> date:
    match step:
        case Step.DAY:
            return day + DAY
        case Step.WEEK:
            return day + timedelta(days=7 - day.weekday())
        case Step.MONTH:
            return (day.replace(day=1) + timedelta(days=31)).replace(day=1)
