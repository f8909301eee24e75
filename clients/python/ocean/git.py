"""What git knows of a folder. Without git, or outside a work tree, it knows nothing."""

import os
import subprocess
from pathlib import Path, PurePosixPath


def work_tree(folder: Path) -> Path | None:
    """Found with no git installed."""
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


def listed(folder: Path) -> dict[str, bool]:
    """The files and folders that git tracks or would add, each with whether it is tracked."""
    found: dict[str, bool] = {}
    for line in (_ask(folder, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard") or "").split("\0"):
        if (path := PurePosixPath(line[2:])).name:
            found[str(path)] = line[0] != "?"
            while (path := path.parent).name and str(path) not in found:
                found[str(path)] = True
    return found


def commit(folder: Path) -> str | None:
    return (_ask(folder, "rev-parse", "--verify", "--quiet", "HEAD") or "").strip() or None


def has_edits(folder: Path) -> bool:
    """To tracked files."""
    return _ask(folder, "status", "--porcelain", "--untracked-files=no", "--", ".") != ""


def _ask(folder: Path, *arguments: str) -> str | None:
    # In a hook, git's variables name the hook's repository. And a look must not lock out the user's own git.
    env = {
        name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    }
    try:
        done = subprocess.run(
            ["git", "--no-optional-locks", *arguments],
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except OSError:
        return None
    return None if done.returncode else os.fsdecode(done.stdout)
