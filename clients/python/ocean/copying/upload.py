"""From this machine into a Volume."""

import os
import stat
from functools import partial
from pathlib import Path

from ocean.copying import Copy, Copying, join, unfinished
from ocean.errors import OceanError
from ocean.models import FileEntry, FileKind
from ocean_shared.contracts.files import PIECE_BYTES

# A request for each, so that a refusal or a lost connection costs little.
PART_BYTES = 4 * PIECE_BYTES
_TRIES = 3
_LAST_SECOND = 2**33


class Uploading(Copying):
    def copy(self, source: str | os.PathLike[str], target: str) -> Copy:
        local, written = Path(source), os.fspath(source)
        status = local.stat()
        is_folder = stat.S_ISDIR(status.st_mode)
        if not (is_folder or stat.S_ISREG(status.st_mode)):
            raise OceanError("not_a_file", f"{written} is neither a file nor a folder. Save it as a file first.")
        name = "" if written.rstrip("/").rpartition("/")[2] in (".", "..") else local.name
        there, mark = self._remote.look(target), join(target, unfinished(name))
        if there and there.kind is not FileKind.FOLDER and (is_folder or target.endswith("/")):
            raise OceanError("not_a_folder", f'"{target}" in the Volume is not a folder. Choose another target.')
        into = there.kind is FileKind.FOLDER if there else target.endswith("/")
        marked = is_folder and bool(name) and (not into or bool(there and self._remote.look(mark)))
        self._result.target = path = join(target, name if into and not marked else "")
        there = self._remote.look(path) if there and path != join(target) else there
        if marked:
            self._remote.put(mark, b"")
        if is_folder:
            self._plan_folder(local, path, there)
        else:
            self._plan_file(local, status, path, there)
        result = self._carry_out()
        if marked:
            self._remote.delete(mark)
        return result

    def _plan_folder(self, local: Path, path: str, there: FileEntry | None) -> None:
        with self._apart(str(local)):
            inside = sorted(local.iterdir())
            known = {each.name: each for each in self._remote.list(path)} if there else {}
            planned = len(self._tasks)
            for each in inside:
                with self._apart(str(each)):
                    status = each.lstat()
                    if not _is_text(each.name) or not (stat.S_ISDIR(status.st_mode) or stat.S_ISREG(status.st_mode)):
                        self._result.skipped.append(str(each))
                    elif stat.S_ISDIR(status.st_mode):
                        self._plan_folder(each, join(path, each.name), known.get(each.name))
                    else:
                        self._plan_file(each, status, join(path, each.name), known.get(each.name))
            if not there and planned == len(self._tasks):  # a file brings its folders with it
                self._remote.mkdir(path)

    def _plan_file(self, local: Path, status: os.stat_result, path: str, there: FileEntry | None) -> None:
        remote = there and (there.kind, there.size, there.modified_at.timestamp(), there.executable)
        if not self._force and remote == (FileKind.FILE, status.st_size, _modified(status), _executable(status)):
            self._result.unchanged += 1
        else:
            self._plan(str(local), status.st_size, partial(self._send, local, path))

    def _send(self, local: Path, path: str) -> None:
        if not any(self._try(local, path, resume=not (self._force or number)) for number in range(_TRIES)):
            raise OceanError("file_changed", "It keeps changing. Copy it once it is written.")

    def _try(self, local: Path, path: str, resume: bool) -> bool:
        with local.open("rb") as file:
            status = os.fstat(file.fileno())
            size, modified, offset = status.st_size, _modified(status), 0
            if resume and size > PART_BYTES and not (begun := self._remote.upload(path, size, modified)).done:
                self._advance(offset := begun.offset)
            while True:
                file.seek(offset)
                data = file.read(min(PART_BYTES, size - offset))
                now = os.fstat(file.fileno())
                if (now.st_size, now.st_mtime_ns) != (size, status.st_mtime_ns) or (not data and offset < size):
                    self._advance(-offset)
                    return False
                try:
                    upload = self._remote.put(
                        path, data, size=size, modified=modified, offset=offset, executable=_executable(status)
                    )
                except OceanError as error:
                    if error.code != "wrong_offset":  # as when the answer to the last part was lost
                        raise
                    upload = self._remote.upload(path, size, modified)
                self._advance(upload.offset - offset, len(data))
                offset = upload.offset
                if upload.done:
                    return True


def _modified(status: os.stat_result) -> int:
    return min(max(int(status.st_mtime), 0), _LAST_SECOND)


def _executable(status: os.stat_result) -> bool:
    return bool(status.st_mode & stat.S_IXUSR)


def _is_text(name: str) -> bool:
    return name.encode(errors="replace").decode() == name
