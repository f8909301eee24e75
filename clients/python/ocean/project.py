"""Which folder is the project, and which of its files a snapshot holds."""

import os
import re
import shlex
import stat
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ocean import git
from ocean.errors import OceanError
from ocean_shared import projects
from ocean_shared.projects import Ignored

_GITIGNORE, _OCEANIGNORE = projects.IGNORE_FILES
_MARKERS = (
    *projects.IGNORE_FILES,
    *("pyproject.toml", "setup.py", "requirements.txt", "environment.yml", "environment.yaml", "pixi.toml"),
    *("Project.toml", "Cargo.toml", "CMakeLists.txt", "Makefile"),
)
_COUNTED_FILES = 3 * projects.MAX_FILES  # enough to tell where the bulk is, without walking a whole dataset
_SHOWN_FOLDERS = 3


class Found(NamedTuple):
    path: str
    size: int
    is_link: bool
    tracked: bool


class _Rules(NamedTuple):
    ignored: Ignored
    unwanted: Ignored
    """Of what git leaves out: all, unless an .oceanignore takes it in."""
    git: dict[str, bool]
    """Empty where git has no say."""


def find(folder: Path, command: str | Sequence[str] = "") -> Path | None:
    """The git work tree that holds `folder`; else `folder`, if it has a project's marker or a file of the command."""
    folder = folder.resolve()
    if top := _work_tree(folder):
        return top
    is_project = any((folder / name).is_file() for name in _MARKERS) or named_files(folder, command)
    return folder if is_project and not _is_too_wide(folder) else None


def named_files(folder: Path, command: str | Sequence[str]) -> list[str]:
    """The files in `folder` that a command mentions, also as Python modules."""
    words = [word for part in ([command] if isinstance(command, str) else command) for word in (part, *_words(part))]
    modules = [words[at].replace(".", "/") for at in range(1, len(words)) if words[at - 1] == "-m" != words[at]]
    paths = [*words, *(module + ending for module in modules for ending in (".py", "/__main__.py"))]
    inside = (path for path in dict.fromkeys(map(os.path.normpath, paths)) if not path.startswith(("/", "../")))
    return [path for path in inside if os.path.isfile(folder / path)]  # noqa: PTH113 (a word may be no path at all)


def files(top: Path) -> list[Found]:
    rules = _Rules(Ignored(), Ignored().within("", "*"), git.listed(top) if _work_tree(top) else {})
    found = list(islice(_walk(top, "", rules), _COUNTED_FILES))
    if objection := projects.too_large(len(found), sum(each.size for each in found)):
        raise OceanError("snapshot_too_large", f"{top} is too large to freeze. Most is in {_bulk(found)}. {objection}")
    return found


def _work_tree(folder: Path) -> Path | None:
    top = git.work_tree(folder)
    return None if top is None or _is_too_wide(top) else top


def _is_too_wide(folder: Path) -> bool:
    return Path.home().resolve().is_relative_to(folder)


def _words(line: str) -> list[str]:
    try:
        quoted = shlex.split(line)
    except ValueError:
        quoted = []
    return [*quoted, *re.findall(r"[\w./+-]+", line)]


def _walk(folder: Path, inner: str, rules: _Rules) -> Iterator[Found]:
    with os.scandir(folder) as listing:
        entries = {entry.name: entry for entry in islice(listing, 10 * _COUNTED_FILES)}
    if inner and entries.keys() & {projects.VENV_MARK, projects.RUNS_MARK}:
        return
    if len(entries) == 10 * _COUNTED_FILES:
        raise OceanError("snapshot_too_large", f"{folder} has too many files. Name it in .gitignore or .oceanignore.")
    prefix = inner and f"{inner}/"
    if inner and ".git" in entries and rules.git:  # a submodule, or a repository of its own
        rules = rules._replace(git={prefix + path: tracked for path, tracked in git.listed(folder).items()})
    for name in (_OCEANIGNORE,) if rules.git else (_GITIGNORE, _OCEANIGNORE):
        if name in entries and entries[name].is_file(follow_symlinks=False):
            text = os.fsdecode((folder / name).read_bytes())
            rules = _Rules(rules.ignored.within(inner, text), rules.unwanted.within(inner, text), rules.git)
    for name, entry in sorted(entries.items()):
        path, is_folder = prefix + name, entry.is_dir(follow_symlinks=False)
        patterns = rules.unwanted if rules.git and path not in rules.git else rules.ignored
        if name == ".git" or patterns.covers(path, is_folder):
            continue
        try:
            if is_folder:
                taken_in = rules._replace(unwanted=rules.ignored)  # with a folder comes what it holds
                yield from _walk(folder / name, path, rules if path in rules.git else taken_in)
            elif stat.S_ISREG((status := entry.stat(follow_symlinks=False)).st_mode) or entry.is_symlink():
                yield Found(path, status.st_size, entry.is_symlink(), rules.git.get(path, False))
        except FileNotFoundError:
            continue


def _bulk(found: list[Found]) -> str:
    by_count = len(found) > projects.MAX_FILES
    shares: Counter[str] = Counter()
    for each in found:
        first, slash, _ = each.path.partition("/")
        shares[first + slash if slash or not by_count else "./"] += 1 if by_count else each.size
    least = "at least " if len(found) == _COUNTED_FILES else ""
    return (
        ", ".join(
            f"{name} ({least}{f'{share} files' if by_count else f'{share >> 20} MiB'})"
            for name, share in shares.most_common(_SHOWN_FOLDERS)
            if share > shares.total() / 100
        )
        or "many small folders"
    )
