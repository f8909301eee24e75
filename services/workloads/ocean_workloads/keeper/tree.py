"""A Volume's folders and files, reached without following a link. Everything here blocks."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .refusal import KeeperRefusal

MAX_DEPTH = 256
_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
_FILE = os.O_NOFOLLOW | os.O_NONBLOCK | os.O_NOCTTY  # a pipe in a file's place must not hold the keeper


def parts(path: str) -> list[str]:
    names = path.split("/") if path else []
    if {"", ".", ".."} & set(names) or "\0" in path:
        raise KeeperRefusal(422, "invalid", 'A path stays inside its Volume. Write it from the top, with no "..".')
    return names


class Tree:
    def __init__(self, top: Path, owner: int | None = None) -> None:
        self._top = top
        self._owner = owner

    @contextmanager
    def folder(self, path: str, make: bool = False) -> Iterator[int]:
        here = os.open(self._top, os.O_RDONLY | os.O_DIRECTORY)
        try:
            for name in parts(path):
                above, here = here, self._enter(here, name, make)
                os.close(above)
            yield here
        finally:
            os.close(here)

    @contextmanager
    def beside(self, path: str, make: bool = False) -> Iterator[tuple[int, str]]:
        """The folder that holds it, and its name there."""
        *above, name = parts(path) or ["."]
        with self.folder("/".join(above), make) as folder:
            yield folder, name

    def status(self, path: str) -> os.stat_result | None:
        with suppress(FileNotFoundError), self.beside(path) as (folder, name):
            return os.lstat(name, dir_fd=folder)
        return None

    def reading(self, path: str) -> BinaryIO:
        with self.beside(path) as (folder, name):
            return os.fdopen(_plain(path, name, os.O_RDONLY, folder), "rb")

    def writing(self, path: str, flags: int = 0, mode: int = 0o644) -> BinaryIO:
        with self.beside(path, make=True) as (folder, name):
            file = _plain(path, name, os.O_WRONLY | os.O_CREAT | flags, folder, mode)
        self._hand_over(file)
        return os.fdopen(file, "wb")

    def link(self, path: str, target: bytes) -> None:
        with self.beside(path, make=True) as (folder, name):
            os.symlink(target, name, dir_fd=folder)
            if self._owner is not None:
                os.chown(name, self._owner, self._owner, dir_fd=folder, follow_symlinks=False)

    def move(self, source: str, target: str) -> None:
        with self.beside(source) as (old, old_name), self.beside(target, make=True) as (new, new_name):
            os.rename(old_name, new_name, src_dir_fd=old, dst_dir_fd=new)

    def delete(self, path: str, keep_folder: bool = False) -> None:
        with self.beside(path) as (folder, name):
            if not stat.S_ISDIR(os.lstat(name, dir_fd=folder).st_mode):
                os.unlink(name, dir_fd=folder)
                return
            for above, inner, status in _below(folder, name, MAX_DEPTH):
                with suppress(FileNotFoundError):
                    (os.rmdir if stat.S_ISDIR(status.st_mode) else os.unlink)(inner, dir_fd=above)
            if not keep_folder:
                os.rmdir(name, dir_fd=folder)

    def everything(self) -> Iterator[os.stat_result]:
        with self.folder("") as top:
            yield from (status for _, _, status in _below(top, ".", MAX_DEPTH))

    def _enter(self, folder: int, name: str, make: bool) -> int:
        try:
            return os.open(name, _FOLDER, dir_fd=folder)
        except FileNotFoundError:
            if not make:
                raise
        with suppress(FileExistsError):
            os.mkdir(name, 0o755, dir_fd=folder)
        self._hand_over(inner := os.open(name, _FOLDER, dir_fd=folder))
        return inner

    def _hand_over(self, descriptor: int) -> None:
        if self._owner is not None:
            os.fchown(descriptor, self._owner, self._owner)


def _plain(path: str, name: str, flags: int, folder: int, mode: int = 0o644) -> int:
    not_plain = KeeperRefusal(
        409, "not_a_file", f'"{path}" is not a plain file. Ocean follows no link: name the real file.'
    )
    try:
        file = os.open(name, flags | _FILE, mode, dir_fd=folder)
    except OSError as error:
        raise (not_plain if error.errno in (errno.ELOOP, errno.ENXIO) else error) from None
    kind = os.fstat(file).st_mode
    if not stat.S_ISREG(kind):
        os.close(file)
        raise IsADirectoryError(errno.EISDIR, "") if stat.S_ISDIR(kind) else not_plain
    return file


def _below(above: int, name: str, depth: int) -> Iterator[tuple[int, str, os.stat_result]]:
    """Each folder after what it holds. What vanishes meanwhile, or is closed or too deep, is passed over."""
    try:
        folder = os.open(name, _FOLDER, dir_fd=above)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                try:
                    status = entry.stat(follow_symlinks=False)
                except (FileNotFoundError, PermissionError):
                    continue
                if stat.S_ISDIR(status.st_mode) and depth:
                    yield from _below(folder, entry.name, depth - 1)
                yield folder, entry.name, status
    finally:
        os.close(folder)
