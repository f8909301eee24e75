"""Ocean's Python SDK."""

from typing import TYPE_CHECKING

from ocean.errors import OceanError, Unreachable

if TYPE_CHECKING:
    from ocean.client import Ocean

__all__ = ["Ocean", "OceanError", "Unreachable"]


def __getattr__(name: str) -> "type[Ocean]":
    # httpx and Pydantic take longer to load than `ocean --help` may take in all.
    if name == "Ocean":
        from ocean.client import Ocean

        return Ocean
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
