"""A Volume's files, with no Instance running. A path is written from the Volume's top, which is the empty path."""

from collections.abc import Iterator
from os import PathLike

from ocean.copying import Copy, Progress
from ocean.copying.download import Downloading
from ocean.copying.remote import Remote
from ocean.copying.upload import Uploading
from ocean.models import FileEntry
from ocean.resources import Resource


class Files(Resource):
    def list(self, volume_id: str, path: str = "") -> Iterator[FileEntry]:
        """What is in one folder, by name."""
        return Remote(self._http, volume_id).list(path)

    def get(self, volume_id: str, path: str) -> FileEntry:
        return Remote(self._http, volume_id).get(path)

    def read(self, volume_id: str, path: str) -> bytes:
        """All at once. `download` is for a large file."""
        return Remote(self._http, volume_id).read(path)

    def write(self, volume_id: str, path: str, data: bytes) -> None:
        """All at once. `upload` is for a large file."""
        Remote(self._http, volume_id).put(path, data)

    def mkdir(self, volume_id: str, path: str) -> FileEntry:
        """With the folders above it. It may exist already."""
        return Remote(self._http, volume_id).mkdir(path)

    def delete(self, volume_id: str, path: str) -> None:
        """A folder goes with all that is in it. There is no way back."""
        Remote(self._http, volume_id).delete(path)

    def upload(
        self,
        volume_id: str,
        source: str | PathLike[str],
        target: str = "",
        *,
        force: bool = False,
        progress: Progress | None = None,
    ) -> Copy:
        """Copies a file or folder as `cp -r` does, and goes on where an earlier call broke off.

        A file that is there with the same size and time is left alone, unless `force`.
        """
        return Uploading(Remote(self._http, volume_id), force, progress).copy(source, target)

    def download(
        self,
        volume_id: str,
        source: str,
        target: str | PathLike[str] = ".",
        *,
        force: bool = False,
        progress: Progress | None = None,
    ) -> Copy:
        """As `upload`, the other way."""
        return Downloading(Remote(self._http, volume_id), force, progress).copy(source, target)
