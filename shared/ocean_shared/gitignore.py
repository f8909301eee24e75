"""Git's patterns, for a walk that asks about one entry at a time.

`pathspec` judges whole paths, and so leaves out files that git takes, such as those named with `!` below `folder/**`.
"""

import re
from fnmatch import fnmatchcase
from typing import NamedTuple

_CLASSES = {"alnum": "a-zA-Z0-9", "alpha": "a-zA-Z", "digit": "0-9", "lower": "a-z", "space": " \t", "upper": "A-Z"}
_SPECIAL = re.compile(r"\\(.)|\[:(\w+):\]|\[\^")


class Pattern(NamedTuple):
    parts: list[str]
    ignores: bool
    folders_only: bool


def parse(text: str) -> list[Pattern]:
    patterns = []
    for whole in text.removeprefix("\ufeff").split("\n"):
        line = (whole := whole.removesuffix("\r")).rstrip(" ")
        line += " " if line.endswith("\\") and line != whole else ""
        if not (glob := line.removeprefix("!").removesuffix("/")) or line.startswith("#"):
            continue
        parts = [_SPECIAL.sub(_for_fnmatch, part) for part in glob.removeprefix("/").split("/")]
        parts = parts if "/" in glob else ["**", "*" if parts == ["**"] else parts[0]]
        parts += ["*"] if parts[-1] == "**" else []  # what is in the folder, and not the folder
        patterns.append(Pattern(parts, not line.startswith("!"), line.endswith("/")))
    return patterns


def verdict(patterns: list[Pattern], path: str, is_folder: bool) -> bool | None:
    """Whether the last pattern that matches ignores it."""
    names = path.split("/")
    for parts, ignores, folders_only in reversed(patterns):
        if (is_folder or not folders_only) and fnmatchcase(names[-1], parts[-1]) and _matches(parts, names):
            return ignores
    return None


def _matches(parts: list[str], names: list[str]) -> bool:
    reached = {0}
    for part in parts:
        if part == "**" and reached:
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], part)}
    return len(names) in reached


def _for_fnmatch(found: re.Match[str]) -> str:
    if escaped := found[1]:
        return f"[{escaped}]" if escaped in "*?[" else escaped
    return _CLASSES.get(found[2], "") if found[2] else "[!"
