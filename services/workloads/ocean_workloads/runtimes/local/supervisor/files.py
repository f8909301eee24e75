"""The files in an attempt's folder through which Ocean and the supervisor speak. No sandbox sees them."""
# ruff: noqa: PTH105, PTH123

import os

EVENTS = "events"
"""A FIFO that only the supervisor holds open for writing: a byte means news, and its end means that it is gone."""
ORDERS = "orders"
"""A FIFO to the supervisor. Each line is a grace in seconds, within which to end the sandbox."""
CLAIMED = "claimed"
"""Made before anything runs: without it, the attempt may safely be started afresh."""
INIT = "init"
"""The id and start time of the sandbox's first process."""
RUNNING = "running"
"""Holds the CPU seconds that the sandbox's cgroup counted while it was set up."""
ENDED = "ended"
"""Three lines: the cause, the exit code, a detail."""
UNPROMPTED = "unprompted"
"""The cause of one that exited before any order to stop."""
TOTALS = "totals"
"""A line for each field of `Totals` that is known: its name and its value. Written before ENDED."""
OUTPUT = "output"
STAMPS = "stamps"
"""For each second with output, the offset at which it began and the second, as two little-endian 64-bit numbers."""
STAMP_BYTES = 16
TAKEN = "taken"
"""How much of the output Ocean has stored, roughly."""
DIAGNOSTICS = "diagnostics"
"""What the supervisor and bubblewrap have to complain of."""
NETWORK_DIAGNOSTICS = "network"
"""And slirp4netns, which also complains when bubblewrap has failed."""

STAGE = "/tmp"
"""Where a supervisor that is root lays out `Plan.staged`, in a mount namespace of its own."""


def publish(path: str, text: str) -> None:
    """Readers see all of it or nothing."""
    with open(f"{path}.new", "w", encoding="utf-8") as file:
        file.write(text)
    os.replace(f"{path}.new", path)


def last_line(path: str) -> str:
    with open(path, "rb") as file:
        file.seek(max(0, os.fstat(file.fileno()).st_size - 500))
        return file.read().decode(errors="replace").strip().rpartition("\n")[2]
