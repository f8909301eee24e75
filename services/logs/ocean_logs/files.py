"""Output on disk, as the bytes that were written."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from ocean_logs.tables import LogRow


class Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def size(self, log: LogRow) -> int:
        try:
            return self._path(log).stat().st_size
        except FileNotFoundError:
            return 0

    def append(self, log: LogRow, data: bytes) -> None:
        """Returns once the bytes would survive a power cut, as the source then lets its copy go."""
        path = self._path(log)
        new = not path.exists()
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(data)
            file.flush()
            os.fdatasync(file.fileno())
        for folder in (path.parent, self._folder) if new else ():
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    def read(self, log: LogRow, offset: int, limit: int) -> tuple[bytes, int]:
        """The bytes from `offset`, and the size of the whole."""
        size = self.size(log)
        if offset >= size:
            return b"", size
        with self._path(log).open("rb") as file:
            return os.pread(file.fileno(), min(limit, size - offset), offset), size

    def delete(self, log: LogRow) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self._path(log).parent)

    def _path(self, log: LogRow) -> Path:
        return self._folder / log.id / f"{log.attempt}-{log.rank}.log"
