"""What a snapshot of a project holds, and how it travels. The client and the keeper of a Volume both follow this.

A snapshot is a manifest: a JSON list of `[path, kind, digest, size]`, sorted, with `f` for a file, `x` for an
executable one, and `l` for a link, whose content is its target. It travels as a tar file with the member `manifest`,
and any contents under their digests.
"""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ocean_shared import gitignore

MAX_FILES = 10_000
MAX_BYTES = 512 << 20
MAX_PACK_BYTES = MAX_BYTES + (64 << 20)
MANIFEST = "manifest"
IGNORE_FILES = (".gitignore", ".oceanignore")
"""In each folder. The later one has the last word."""
VENV_MARK = "pyvenv.cfg"
"""A folder that holds it is left out: a virtual environment works only where it was made."""
RUNS_MARK = ".ocean-runs"
"""So is the folder of earlier runs."""
_ALWAYS = gitignore.parse(".git\n__pycache__/\n.ipynb_checkpoints/\n.DS_Store\n/.ocean/\n/.home/\n/.home-usr-*/")


class Member(NamedTuple):
    path: str
    kind: Literal["f", "x", "l"]
    digest: str
    size: int


def manifest(members: Iterable[Member]) -> bytes:
    return json.dumps(sorted(members), separators=(",", ":")).encode()


def too_large(files: int, size: int) -> str | None:
    if files <= MAX_FILES and size <= MAX_BYTES:
        return None
    return (
        f"A snapshot has {MAX_FILES} files and {MAX_BYTES >> 20} MiB at most. "
        "Name data and checkpoints in .gitignore or .oceanignore, and keep them in a Volume."
    )


class Ignored:
    """The patterns that hold in one folder: its own, and those of the folders above."""

    def __init__(self, layers: tuple[tuple[str, list[gitignore.Pattern]], ...] = ()) -> None:
        self._layers = layers

    def within(self, folder: str, text: str) -> "Ignored":
        """With the patterns of a folder, which is named from the project's top."""
        return Ignored((*self._layers, (folder and f"{folder}/", gitignore.parse(text))))

    def covers(self, path: str, is_folder: bool) -> bool:
        """For one whose folder is not covered."""
        for prefix, patterns in (("", _ALWAYS), *reversed(self._layers)):
            if (verdict := gitignore.verdict(patterns, path.removeprefix(prefix), is_folder)) is not None:
                return verdict
        return False
