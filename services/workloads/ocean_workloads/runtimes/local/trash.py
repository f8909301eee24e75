"""Deletes folders that workloads have written in."""

import subprocess
import uuid
from pathlib import Path

from ..port import RuntimeUnavailable
from . import host


class Trash:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def delete(self, path: Path) -> None:
        """Moves it here first, so that a crash leaves it whole or gone, and never half there."""
        target = self.folder / uuid.uuid4().hex
        try:
            path.chmod(0o700)
            path.rename(target)
        except FileNotFoundError:
            return
        if complaint := _erase(target):
            raise RuntimeUnavailable(f"Some of its files could not be deleted: {complaint}")

    def empty(self) -> None:
        for path in list(self.folder.iterdir()):
            _erase(path)


def erase_scratch(path: Path) -> None:
    """In place, as it may be on another disk than the trash. Most are empty, which takes no process."""
    try:
        path.rmdir()
    except FileNotFoundError:
        return
    except OSError:
        if complaint := _erase(path):
            raise RuntimeUnavailable(f"Some of its files could not be deleted: {complaint}") from None


def _erase(path: Path) -> str:
    # Unlike `shutil.rmtree`, coreutils cope with any depth. Neither command follows a link that it comes upon.
    remove = ["rm", "-rf", "--one-file-system", "--", str(path)]
    if not _run(remove):
        return ""
    _run(["chmod", "-R", "u+rwX", "--", str(path)])
    return _run(remove)


def _run(command: list[str]) -> str:
    result = subprocess.run(command, env={"PATH": host.PATH}, capture_output=True, check=False, start_new_session=True)
    return (result.stderr.decode(errors="replace").partition("\n")[0] or "interrupted") if result.returncode else ""
