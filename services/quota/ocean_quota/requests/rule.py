"""Whether a request is small enough to approve with no admin."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import date

from ocean_shared.contracts.requests import ApprovalRule, Terms
from ocean_shared.days import DAY

WINDOW_DAYS = 30


def is_small(rule: ApprovalRule, terms: Terms) -> bool:
    days = (terms.end - terms.start).days + 1
    return terms.gpus <= rule.gpus and (terms.storage or 0) <= (rule.storage or 0) and days <= rule.days


def has_days_left(rule: ApprovalRule, wanted: Sequence[date], given: Sequence[date]) -> bool:
    """`given` has a day once for each grant by which the rule gave it to this user, so overlapping gains nothing."""
    days = sorted([*wanted, *given])
    window = DAY * max(WINDOW_DAYS, rule.days)
    # Only windows with a wanted day count: the others may be full under a rule that was more generous.
    firsts = [day for day in days if wanted[0] - window < day <= wanted[-1]]
    most = max(bisect_left(days, first + window) - bisect_left(days, first) for first in firsts)
    return most <= rule.days and _unbroken(wanted, set(given)) <= rule.days


def _unbroken(wanted: Sequence[date], given: set[date]) -> int:
    """With `days` of 30 or more, the window alone would let grants follow one another for ever."""
    first, last = wanted[0], wanted[-1]
    while first - DAY in given:
        first -= DAY
    while last + DAY in given:
        last += DAY
    return (last - first).days + 1
