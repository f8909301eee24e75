"""From a Volume to this machine. A file takes its place only when it is whole."""

import os
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from ocean.copying import Copy, Copying, hidden, join, unfinished
from ocean.errors import OceanError, Unreachable
from ocean.models import FileEntry, FileKind
from ocean.transport import Patience

_MAX_RESTARTS = 5


class Downloading(Copying):
    def copy(self, source: str, target: str | os.PathLike[str]) -> Copy:
        entry, local, written = self._remote.get(source), Path(target), os.fspath(target)
        if entry.kind not in (FileKind.FILE, FileKind.FOLDER):
            way_out = f'Copy what it leads to: "{entry.target}".' if entry.target else "Copy a file or a folder."
            raise OceanError("not_a_file", f'"{source}" is neither a file nor a folder. {way_out}')
        is_folder, name = entry.kind is FileKind.FOLDER, join(source.rstrip("/").rpartition("/")[2])
        if local.exists() and not local.is_dir() and (is_folder or written.endswith("/") or not local.is_file()):
            raise OceanError("not_a_folder", f"{written} is in the way. Choose another target.")
        into, mark = local.is_dir() or written.endswith("/"), local / unfinished(name)
        marked = is_folder and bool(name) and (not into or mark.exists())
        local = local / name if into and not marked else local
        self._result.target = str(local)
        local = local.resolve()  # a link that the user names is followed, and none below it
        local.parent.mkdir(parents=True, exist_ok=True)
        if marked:
            local.mkdir(exist_ok=True)
            mark.touch()
        self._plan_entry(join(source), entry, local)
        result = self._carry_out()
        if marked:
            mark.unlink()
        return result

    def _plan_entry(self, path: str, entry: FileEntry, local: Path) -> None:
        with self._apart(str(local)):
            if entry.kind is FileKind.FOLDER:
                self._plan_folder(path, local)
            elif entry.kind is not FileKind.FILE:
                self._result.skipped.append(path)
            elif not self._force and _is_there(entry, local):
                self._result.unchanged += 1
            else:
                self._plan(str(local), entry.size, partial(self._fetch, path, entry, local))

    def _plan_folder(self, path: str, local: Path) -> None:
        if local.is_symlink():
            raise OceanError("not_a_folder", "It is a link, which could lead out of the target. Remove it.")
        local.mkdir(exist_ok=True)
        for entry in self._remote.list(path):
            if entry.name in ("", "..") or "\0" in entry.name or Path(entry.name).name != entry.name:
                self._result.skipped.append(f"{path}/{entry.name}")
            else:
                self._plan_entry(join(path, entry.name), entry, local / entry.name)

    def _fetch(self, path: str, entry: FileEntry, local: Path) -> None:
        draft, tag = (local.with_name(hidden(local.name, ending)) for ending in ("part", "tag"))
        try:
            with _opened(draft, 0o777 if entry.executable else 0o666) as file, _opened(tag, 0o666) as tag_file:
                self._receive(path, file, tag_file)
            os.utime(draft, (entry.modified_at.timestamp(),) * 2)
            draft.replace(local)
        finally:
            if not (draft.exists() and draft.stat().st_size and not local.is_dir()):  # nothing to go on from
                draft.unlink(missing_ok=True)
                tag.unlink(missing_ok=True)

    def _receive(self, path: str, file: BinaryIO, tag_file: BinaryIO) -> None:
        """The tag says of which version of the file the draft is the beginning."""
        http, counted, restarts = self._remote.http, 0, 0
        patience, tag = Patience(http.patience), "" if self._force else tag_file.read(200).decode("ascii", "ignore")
        while restarts < _MAX_RESTARTS:
            # From the last byte that is here, as a range that starts at the file's end is refused.
            offset = max(file.seek(0, os.SEEK_END) - 1, 0) if tag else 0
            headers = {"Accept-Encoding": "identity"} | (
                {"Range": f"bytes={offset}-", "If-Range": tag} if offset else {}
            )
            try:
                with self._remote.open(path, headers) as response:
                    if response.status_code != 206:
                        restarts, offset, tag = restarts + bool(offset), 0, response.headers.get("ETag", "")
                    file.truncate(file.seek(offset))
                    tag_file.truncate(tag_file.seek(0))
                    tag_file.write(tag.encode())
                    tag_file.flush()
                    self._advance(offset - counted)
                    counted = offset
                    for piece in response.iter_bytes():
                        counted += file.write(piece)
                        self._advance(len(piece), len(piece))
                        if counted > offset + 1:
                            patience.renew()
                return
            except Unreachable as error:
                self._advance(0)
                http.pause(patience, error)
        raise OceanError("file_changed", "It keeps changing. Copy it once it is written.")


def _opened(path: Path, mode: int) -> BinaryIO:
    return os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, mode), "r+b")


def _is_there(entry: FileEntry, local: Path) -> bool:
    with suppress(FileNotFoundError):
        status = local.lstat()
        here = (stat.S_ISREG(status.st_mode), status.st_size, int(status.st_mtime), bool(status.st_mode & stat.S_IXUSR))
        return here == (True, entry.size, entry.modified_at.timestamp(), entry.executable)
    return False
