"""The runtime for one Linux machine: each attempt is a bubblewrap sandbox."""

from .host import missing_programs
from .runtime import LocalRuntime

__all__ = ["LocalRuntime", "missing_programs"]
