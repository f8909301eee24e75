"""Deletes folders that workloads have written in."""

import contextlib
import os
import subprocess
import uuid
from collections.abc import Iterator
from pathlib import Path

from ..port import RuntimeUnavailable
from . import host

_FEW = 64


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
    with contextlib.suppress(OSError):
        _erase_few(path, iter(range(_FEW)))
        return ""
    # Unlike `shutil.rmtree`, coreutils cope with any depth. Neither command follows a link that it comes upon.
    remove = ["rm", "-rf", "--one-file-system", "--", str(path)]
    if not _run(remove):
        return ""
    _run(["chmod", "-R", "u+rwX", "--", str(path)])
    return _run(remove)


def _erase_few(path: Path | str, allowance: Iterator[int], parent: int | None = None) -> None:
    """Most hold only what Ocean put there, and starting a process for them would take longer. It follows no link."""
    folder = os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent)
    try:
        if parent is not None and os.fstat(folder).st_dev != os.fstat(parent).st_dev:
            raise OSError("another file system")
        with os.scandir(folder) as entries:
            for entry in entries:
                if next(allowance, None) is None:
                    raise OSError("too many")
                if entry.is_dir(follow_symlinks=False):
                    _erase_few(entry.name, allowance, folder)
                else:
                    os.unlink(entry.name, dir_fd=folder)
    finally:
        os.close(folder)
    os.rmdir(path, dir_fd=parent)


def _run(command: list[str]) -> str:
    result = subprocess.run(command, env={"PATH": host.PATH}, capture_output=True, check=False, start_new_session=True)
    return (result.stderr.decode(errors="replace").partition("\n")[0] or "interrupted") if result.returncode else ""
