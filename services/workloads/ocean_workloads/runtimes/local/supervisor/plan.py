"""What Ocean tells a supervisor. Plain data, because it travels by `marshal`."""

from typing import TypedDict


class Cgroup(TypedDict):
    path: str
    entrance: str
    """The file through which a process joins."""
    limits: dict[str, int | str]
    optional_limits: dict[str, int | str]
    """Those that a kernel may lack (swap), or refuse for being above an outer limit (CPU)."""
    only_counts: bool
    """It limits nothing, so a sandbox starts without it too."""


class Plan(TypedDict):
    bwrap: str
    options: list[str]
    command: list[str]
    unwritten: dict[str, bytes]
    """Files that the sandbox has in memory, and no disk has, by their paths."""
    seccomp: bytes | None
    uid: int | None
    """Whom to become first, when Ocean is root."""
    staged: dict[str, str]
    """Folders which that user could not reach, by the path where bubblewrap is to find them."""
    cgroups: list[Cgroup]
    slirp4netns: str | None
    """None shares the machine's network."""
    ssh: tuple[str, int] | None
