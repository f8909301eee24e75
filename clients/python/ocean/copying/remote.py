"""The requests on one Volume's files."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager

import httpx

from ocean.errors import OceanError
from ocean.models import FileEntry
from ocean.transport import API, Transport, segment
from ocean_shared.contracts.files import Upload


class Remote:
    def __init__(self, http: Transport, volume_id: str) -> None:
        self.http = http.slow()
        self._route = f"/volumes/{segment(volume_id)}"

    def list(self, path: str) -> Iterator[FileEntry]:
        return self.http.pages(FileEntry, f"{self._route}/files", path=path, limit=1000)

    def get(self, path: str) -> FileEntry:
        return self.http.get(FileEntry, f"{self._route}/files/entry", {"path": path})

    def look(self, path: str) -> FileEntry | None:
        try:
            return self.get(path)
        except OceanError as error:
            if error.code != "no_such_file":
                raise
            return None

    def read(self, path: str) -> bytes:
        return self.http.send("GET", f"{API}{self._route}/files/content", query={"path": path})

    def open(self, path: str, headers: Mapping[str, str]) -> AbstractContextManager[httpx.Response]:
        return self.http.open("GET", f"{API}{self._route}/files/content", query={"path": path}, headers=headers)

    def put(self, path: str, data: bytes, **where: int) -> Upload:
        return self.http.put_bytes(Upload, f"{self._route}/files/content", data, {"path": path, **where})

    def upload(self, path: str, size: int, modified: int) -> Upload:
        return self.http.get(Upload, f"{self._route}/files/upload", {"path": path, "size": size, "modified": modified})

    def mkdir(self, path: str) -> FileEntry:
        # Making it twice does no harm, so it may be tried again like a create.
        return self.http.create(FileEntry, f"{self._route}/folders", {"path": path}, None)

    def delete(self, path: str) -> None:
        self.http.act("DELETE", f"{self._route}/files", query={"path": path})
