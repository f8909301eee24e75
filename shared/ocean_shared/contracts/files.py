"""Messages of the workloads service on the files in a Volume, and on snapshots of code."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from ocean_shared.contracts.fields import Input
from ocean_shared.contracts.messages import About, Access, Answer, Body, Bulk, Nothing, Page, Ref, Rpc
from ocean_shared.quantities import MAX_SIZE

PIECE_BYTES = 960 * 1024
"""With two paths it fits in a message."""
MAX_PATH_BYTES = 2048
MAX_PATH_PARTS = 64
SLOW = 120
"""Seconds. On Kubernetes a pod must first start, and a folder may hold a million files."""


def _path(text: str) -> str:
    parts = [part for part in text.split("/") if part not in ("", ".")]
    if ".." in parts:
        raise ValueError('A path stays inside its Volume. Write it from the top, with no "..".')
    try:
        sizes = [len(part.encode()) for part in parts]
    except UnicodeEncodeError:
        raise ValueError("Write the path as valid Unicode.") from None
    if "\0" in text:
        raise ValueError("Remove the NUL character from the path.")
    if len(parts) > MAX_PATH_PARTS or sum(sizes) > MAX_PATH_BYTES or max(sizes, default=0) > 255:
        raise ValueError(f"A path has {MAX_PATH_PARTS} names of 255 bytes at most, and {MAX_PATH_BYTES} bytes in all.")
    return "/".join(parts)


VolumePath = Annotated[str, Field(max_length=2 * MAX_PATH_BYTES), AfterValidator(_path)]
"""From the top of a Volume, which is the empty path."""
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
ByteCount = Annotated[int, Field(ge=0, le=MAX_SIZE)]


class FileKind(StrEnum):
    FILE = "file"
    FOLDER = "folder"
    LINK = "link"
    """Ocean shows it and deletes it, and never follows it."""
    OTHER = "other"
    """A pipe, a socket, or anything whose name is not UTF-8."""


class FileEntry(BaseModel):
    name: str
    kind: FileKind
    size: int
    modified_at: datetime
    executable: bool
    target: str | None = None
    """Of a link."""


class FileAt(Input):
    path: VolumePath = ""


class FolderQuery(FileAt):
    after: Annotated[str, Field(max_length=510, pattern=r"^([0-9a-f]{2})*$")] | None = None
    limit: Annotated[int, Field(ge=1, le=1000)] = 200


class ReadQuery(FileAt):
    offset: ByteCount = 0


class FilePiece(Bulk):
    file: FileEntry
    identity: str
    """Changes when another file takes its place."""


class UploadQuery(FileAt):
    size: ByteCount | None = None
    """Of the whole file. When absent, the body ends it."""
    modified: Annotated[int, Field(ge=0, le=2**33)] | None = None
    """Seconds since 1970, which the file keeps. With path and size it names the upload, so that it can be resumed."""


class WriteQuery(UploadQuery):
    offset: ByteCount = 0
    executable: bool = False


class WritePiece(Bulk):
    id: str
    query: WriteQuery
    nonce: str = ""
    """Keeps uploads with no `modified` apart."""


class Upload(BaseModel):
    size: int
    offset: int
    """How much of it is stored."""
    done: bool
    """The file is in its place."""


class VolumeUsage(BaseModel):
    used_bytes: int
    files: int
    measured_at: datetime


class Snapshot(BaseModel):
    id: str
    """The SHA-256 of its manifest."""
    files: int
    size: int
    missing: list[str]
    """Digests of the contents that the Volume has yet to be sent. It can run once there are none."""


class PackPiece(Bulk):
    """A piece of a tar file that holds a snapshot's manifest, and any of its contents."""

    id: str
    nonce: str
    offset: int
    last: bool


class Taken(BaseModel):
    snapshot: Snapshot | None = None
    """After the last piece."""


def _rpc(verb: str, body: type[Body], answer: type[Answer]) -> Rpc[Body, Answer]:
    return Rpc("workloads", verb, body, answer, Access.APPROVED, SLOW)


LIST_FILES = _rpc("list_files", About[FolderQuery], Page[FileEntry])
GET_FILE = _rpc("get_file", About[FileAt], FileEntry)
READ_FILE = _rpc("read_file", About[ReadQuery], FilePiece)
GET_UPLOAD = _rpc("get_upload", About[UploadQuery], Upload)
WRITE_FILE = _rpc("write_file", WritePiece, Upload)
MAKE_FOLDER = _rpc("make_folder", About[FileAt], FileEntry)
DELETE_FILE = _rpc("delete_file", About[FileAt], Nothing)
MEASURE_VOLUME = _rpc("measure_volume", Ref, VolumeUsage)
TAKE_PACK = _rpc("take_pack", PackPiece, Taken)
FREEZE_FOLDER = _rpc("freeze_folder", About[FileAt], Snapshot)
