"""What a snapshot of a project holds, and how it travels. The client and the keeper of a Volume both follow this.

A snapshot is a manifest: a JSON list of `[path, kind, digest, size]`, sorted, with `f` for a file, `x` for an
executable one, and `l` for a link, whose content is its target. It travels as a tar file with the member `manifest`,
and any contents under their digests.
"""

import json
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from pathspec import GitIgnoreSpec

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
_ALWAYS = (".git", "__pycache__/", ".ipynb_checkpoints/", ".DS_Store", "/.ocean/", "/.home/", "/.home-usr-*/")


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

    def __init__(self, layers: tuple[tuple[str, GitIgnoreSpec], ...] = ()) -> None:
        self._layers = layers or (("", _spec(_ALWAYS)),)

    def within(self, folder: str, text: str) -> "Ignored":
        """With the patterns of a folder, which is named from the project's top."""
        lines = text.removeprefix("\ufeff").splitlines()
        return Ignored((*self._layers, (folder and f"{folder}/", _spec(lines)))) if lines else self

    def covers(self, path: str, is_folder: bool) -> bool:
        for prefix, spec in reversed(self._layers):
            if (verdict := spec.check_file(path.removeprefix(prefix) + "/" * is_folder).include) is not None:
                return verdict
        return False


def _spec(lines: Iterable[str]) -> GitIgnoreSpec:
    """Like git, it passes over a line that is no pattern."""

    def valid(line: str) -> bool:
        try:
            return bool(GitIgnoreSpec.from_lines([line]))
        except (ValueError, re.error):
            return False

    return GitIgnoreSpec.from_lines(filter(valid, lines))
