"""Ids that sort by time of creation and are safe as Kubernetes and file names."""

import secrets
import threading
import time

_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
_PAIRS = [first + second for first in _DIGITS for second in _DIGITS]
_RANDOM_BITS = 40
_LENGTH = 18
_lock = threading.Lock()
_last = 0


def new_id(prefix: str) -> str:
    global _last
    with _lock:
        fresh = time.time_ns() // 1_000_000 << _RANDOM_BITS | secrets.randbits(_RANDOM_BITS)
        _last = number = max(fresh, _last + 1)
    return prefix + "-" + "".join([_PAIRS[number >> shift & 1023] for shift in range(5 * _LENGTH - 10, -1, -10)])


def time_of(id: str) -> float:
    """When it was made, in seconds since 1970."""
    number = sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(reversed(id[-_LENGTH:])))
    return (number >> _RANDOM_BITS) / 1000
