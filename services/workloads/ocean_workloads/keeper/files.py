"""Listing, reading, writing, deleting and measuring. Each takes and gives what JSON can carry."""

import errno
import hashlib
import heapq
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any, BinaryIO

from .refusal import KeeperRefusal
from .tree import Tree

Json = dict[str, Any]

DRAFTS = ".ocean/uploads"
DRAFT_SECONDS = 7 * 24 * 3600
_PAGE_CHARACTERS = 140_000  # at worst six bytes each in JSON, and still a message
_LAST_SECOND = 253_402_300_799


def describe(tree: Tree, path: str) -> Json:
    with tree.beside(path) as (folder, name):
        return _entry(folder, name) | ({} if path else {"name": ""})


def list_folder(tree: Tree, path: str, after: str | None, limit: int, hidden: list[str]) -> Json:
    """By the bytes of their names. `after` is those in hex, as a name need not be text."""
    start, size = bytes.fromhex(after or ""), 0
    items: list[Json] = []
    with tree.folder(path) as folder:
        with os.scandir(folder) as entries:
            later = (name for each in entries if each.name not in hidden and (name := os.fsencode(each.name)) > start)
            names = heapq.nsmallest(limit + 1, later)
        for taken, name in enumerate(names):
            if taken == limit or size > _PAGE_CHARACTERS:
                return {"items": items, "next": names[taken - 1].hex()}
            with suppress(FileNotFoundError):
                items.append(entry := _entry(folder, os.fsdecode(name)))
                size += 30 + len(name) + len(entry["target"] or "")
    return {"items": items}


def read(tree: Tree, path: str, offset: int, limit: int) -> Json:
    with tree.reading(path) as file:
        status = os.fstat(file.fileno())
        entry = _describe(path.rpartition("/")[2], status)
        return {"file": entry, "identity": f"{status.st_ino:x}", "data": os.pread(file.fileno(), limit, offset)}


def look_at_upload(tree: Tree, path: str, upload: str, size: int, modified: int | None) -> Json:
    there = tree.status(path)
    if there and stat.S_ISREG(there.st_mode) and (there.st_size, int(there.st_mtime)) == (size, modified):
        return {"size": size, "offset": size, "done": True}
    draft = tree.status(draft_of(upload))
    return {"size": size, "offset": min(draft.st_size, size) if draft else 0, "done": False}


def write(
    tree: Tree, path: str, upload: str, size: int, offset: int, modified: int | None, executable: bool, data: bytes
) -> Json:
    """The file takes its place only when it is whole, so a broken upload spoils nothing."""
    if offset == 0 and (there := tree.status(path)) and stat.S_ISDIR(there.st_mode):
        raise KeeperRefusal(409, "is_a_folder", f'"{path}" is a folder. Name a file in it.')
    draft, done = draft_of(upload), offset + len(data) == size
    with append(tree, draft, offset, data) as file:
        if done:
            file.truncate()
            os.fchmod(file.fileno(), 0o755 if executable else 0o644)
            if modified is not None:
                os.utime(file.fileno(), (modified, modified))
            os.fsync(file.fileno())
    if done:
        tree.move(draft, path)
    return {"size": size, "offset": offset + len(data), "done": done}


def draft_of(upload: str) -> str:
    return f"{DRAFTS}/{hashlib.sha256(upload.encode()).hexdigest()}"


@contextmanager
def append(tree: Tree, draft: str, offset: int, data: bytes) -> Iterator[BinaryIO]:
    with tree.writing(draft) as file:
        if offset > (stored := os.fstat(file.fileno()).st_size):
            raise KeeperRefusal(
                409, "wrong_offset", f"Only {stored} bytes of this upload are stored. Go on from there."
            )
        file.seek(offset)
        file.write(data)
        file.flush()
        yield file


def make_folder(tree: Tree, path: str) -> Json:
    with tree.folder(path, make=True):
        return describe(tree, path)


def delete(tree: Tree, path: str, keep_folder: bool = False) -> Json:
    if not path:
        raise KeeperRefusal(422, "invalid", "Name a file or a folder. To be rid of all, delete the Volume.")
    try:
        tree.delete(path, keep_folder)
    except OSError as error:
        if error.errno != errno.ENOTEMPTY:
            raise
        detail = f'Part of "{path}" is left: it is in use, closed or too deep. Try again, or use `rm -r` in a workload.'
        raise KeeperRefusal(409, "partly_deleted", detail) from None
    return {}


def measure(tree: Tree) -> Json:
    """Also forgets the uploads that nobody has resumed."""
    with suppress(OSError), tree.folder(DRAFTS) as drafts:
        for name in os.listdir(drafts):  # noqa: PTH208
            if os.lstat(name, dir_fd=drafts).st_ctime < time.time() - DRAFT_SECONDS:
                tree.delete(f"{DRAFTS}/{name}")
    used = files = 0
    for status in tree.everything():
        if not stat.S_ISDIR(status.st_mode):
            files += 1
            used += min(status.st_size, status.st_blocks * 512) // max(status.st_nlink, 1)
    return {"used_bytes": used, "files": files}


def _entry(folder: int, name: str) -> Json:
    entry = _describe(name, os.lstat(name, dir_fd=folder))
    return entry | {"target": _text(os.readlink(name, dir_fd=folder))} if entry["kind"] == "link" else entry


def _describe(name: str, status: os.stat_result) -> Json:
    kinds = {stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "link"}
    kind = kinds.get(stat.S_IFMT(status.st_mode), "other") if _text(name) == name else "other"
    return {
        "name": _text(name),
        "kind": kind,
        "size": status.st_size if kind == "file" else 0,
        "modified_at": datetime.fromtimestamp(min(max(int(status.st_mtime), 0), _LAST_SECOND), UTC).isoformat(),
        "executable": kind == "file" and bool(status.st_mode & 0o100),
        "target": None,
    }


def _text(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")
