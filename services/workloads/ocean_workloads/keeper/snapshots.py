"""Frozen code. Each content is stored once under its digest, and checked against it whenever it is used."""

import errno
import hashlib
import io
import json
import os
import re
import secrets
import stat
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from ocean_shared import projects
from ocean_shared.projects import Ignored, Member

from .files import Json, append, draft_of
from .refusal import KeeperRefusal
from .tree import Tree, parts

NOT_WHOLE = "Its snapshot is not whole in its first Volume's .ocean/code. Submit the code again: `ocean run`."
_CONTENTS = ".ocean/code"
_MAX_MANIFEST_BYTES = 32 << 20
_MAX_IGNORE_BYTES = 1 << 20
_MAX_DEPTH = 64


def take_pack(tree: Tree, upload: str, offset: int, last: bool, data: bytes) -> Json:
    with append(tree, draft := draft_of(upload), offset, data):
        if not last:
            return {}
    try:
        with tree.reading(draft) as file:
            snapshot = _absorb(tree, file)
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise _malformed(f"It is no tar file ({error}).") from None
    finally:
        tree.delete(draft)
    return {"snapshot": look(tree, snapshot)}


def look(tree: Tree, snapshot: str) -> Json:
    members = _members(tree, snapshot)
    sizes = {member.digest: member.size for member in members}
    with tree.folder(_CONTENTS) as contents:
        missing = [digest for digest, size in sizes.items() if _size(contents, digest) != size]
    return {"id": snapshot, "files": len(members), "size": sum(each.size for each in members), "missing": missing}


def freeze(tree: Tree, path: str) -> Json:
    found: list[tuple[str, os.stat_result]] = []
    size = 0
    top, inner, ignored = _in_its_repository(tree, path)
    for name, status in _project(tree, top, inner, ignored, is_chosen=True):
        found.append((name.removeprefix(inner).lstrip("/"), status))
        _require_fits(len(found), size := size + status.st_size)
    members = [_keep_member(tree, _join(path, name), name, status) for name, status in found]
    return look(tree, _keep(tree, io.BytesIO(projects.manifest(members)))[0])


def unpack(tree: Tree, snapshot: str, path: str) -> Json:
    """Once: a later attempt finds what the earlier ones left."""
    if tree.status(path):
        return {}
    draft = draft_of(secrets.token_hex())
    try:
        with tree.folder(draft, make=True):
            for member in _members(tree, snapshot):
                _copy_out(tree, member, f"{draft}/{member.path}")
        mark_runs(tree, path)
        tree.move(draft, path)
    except (OSError, KeeperRefusal) as error:
        with suppress(OSError):
            tree.delete(draft)
        if not (isinstance(error, OSError) and error.errno == errno.ENOTEMPTY):  # as when it was asked twice
            raise
    return {}


def mark_runs(tree: Tree, path: str) -> Json:
    """So that later snapshots leave out this run's folder and those beside it."""
    tree.writing(f"{parts(path)[0]}/{projects.RUNS_MARK}").close()
    return {}


def _absorb(tree: Tree, file: IO[bytes]) -> str:
    snapshot, size = None, 0
    with tarfile.open(fileobj=file, mode="r|*") as pack:
        for count, entry in enumerate(pack):
            size += 0 if entry.name == projects.MANIFEST else entry.size
            _require_fits(count, size)
            if not entry.isreg() or not (content := pack.extractfile(entry)):
                raise _malformed("Its members must be plain files.")
            if entry.name == projects.MANIFEST and (snapshot or entry.size > _MAX_MANIFEST_BYTES):
                raise _malformed("Its manifest is too large, or is there twice.")
            digest, _ = _keep(tree, content)
            if entry.name == projects.MANIFEST:
                snapshot = digest
            elif entry.name != digest:
                raise KeeperRefusal(409, "code_changed", "A file changed while it was being sent. Try again.")
    if not snapshot:
        raise _malformed("It has no manifest.")
    return snapshot


def _keep(tree: Tree, content: IO[bytes]) -> tuple[str, int]:
    draft = draft_of(secrets.token_hex())
    with tree.writing(draft, mode=0o444) as file:
        digest, size = _copy(content, file, projects.MAX_BYTES)
    tree.move(draft, f"{_CONTENTS}/{digest}")
    return digest, size


def _keep_member(tree: Tree, path: str, name: str, status: os.stat_result) -> Member:
    if stat.S_ISLNK(status.st_mode):
        with tree.beside(path) as (folder, link):
            return Member(name, "l", *_keep(tree, io.BytesIO(os.fsencode(os.readlink(link, dir_fd=folder)))))
    with tree.reading(path) as file:
        return Member(name, "x" if status.st_mode & 0o100 else "f", *_keep(tree, file))


def _copy(source: IO[bytes], target: IO[bytes], most: int) -> tuple[str, int]:
    digest, size = hashlib.sha256(), 0
    while size <= most and (piece := source.read(1 << 20)):
        digest.update(piece)
        size += target.write(piece)
    return digest.hexdigest(), size


def _fetch(tree: Tree, digest: str, target: IO[bytes], most: int) -> None:
    with suppress(FileNotFoundError):
        with tree.reading(f"{_CONTENTS}/{digest}") as file:
            if _copy(file, target, most)[0] == digest:
                return
        tree.delete(f"{_CONTENTS}/{digest}")  # so that it is sent anew
    raise KeeperRefusal(409, "snapshot_missing", NOT_WHOLE)


def _copy_out(tree: Tree, member: Member, path: str) -> None:
    if member.kind == "l":
        _fetch(tree, member.digest, target := io.BytesIO(), 4096)
        tree.link(path, target.getvalue().replace(b"\0", b""))
    else:
        with tree.writing(path, os.O_EXCL, 0o755 if member.kind == "x" else 0o644) as file:
            _fetch(tree, member.digest, file, member.size)


def _members(tree: Tree, snapshot: str) -> list[Member]:
    _fetch(tree, snapshot, text := io.BytesIO(), _MAX_MANIFEST_BYTES)
    try:
        members = [Member(*entry) for entry in json.loads(text.getvalue())]
        for path, kind, digest, size in members:
            known = kind in ("f", "x", "l") and re.fullmatch(r"[0-9a-f]{64}", digest) and type(size) is int
            if not (known and size >= 0 and 0 < len(parts(path)) <= _MAX_DEPTH and os.fsencode(path)):
                raise ValueError
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise _malformed("Its manifest is not a list of paths, kinds, digests and sizes.") from None
    _require_fits(len(members), sum(member.size for member in members))
    return members


def _in_its_repository(tree: Tree, path: str) -> tuple[str, str, Ignored]:
    """The nearest git work tree's top, the path from there, and what the folders on the way ignore."""
    names, ignored = parts(path), Ignored()
    depth = next((at for at in range(len(names), -1, -1) if tree.status(_join(*names[:at], ".git"))), len(names))
    top = _join(*names[:depth])
    for at in range(depth, len(names)):
        ignored = _with_own_patterns(tree, top, _join(*names[depth:at]), ignored)
    return top, _join(*names[depth:]), ignored


def _with_own_patterns(tree: Tree, top: str, inner: str, ignored: Ignored) -> Ignored:
    for name in projects.IGNORE_FILES:
        if (status := tree.status(path := _join(top, inner, name))) and stat.S_ISREG(status.st_mode):
            with tree.reading(path) as file:
                ignored = ignored.within(inner, os.fsdecode(file.read(_MAX_IGNORE_BYTES)))
    return ignored


def _project(
    tree: Tree, top: str, inner: str, ignored: Ignored, is_chosen: bool = False
) -> Iterator[tuple[str, os.stat_result]]:
    with tree.folder(_join(top, inner)) as folder, os.scandir(folder) as entries:
        found = {entry.name: entry.stat(follow_symlinks=False) for entry in entries}
    if not is_chosen and (found.keys() & {projects.VENV_MARK, projects.RUNS_MARK}):
        return
    ignored = _with_own_patterns(tree, top, inner, ignored)
    for name, status in found.items():
        path, is_folder = _join(inner, name), stat.S_ISDIR(status.st_mode)
        if ignored.covers(path, is_folder):
            continue
        if is_folder and len(parts(path)) >= _MAX_DEPTH:
            raise KeeperRefusal(
                422, "snapshot_too_large", f"A snapshot is {_MAX_DEPTH} folders deep at most. Ignore some."
            )
        if is_folder:
            yield from _project(tree, top, path, ignored)
        elif stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode):
            yield path, status


def _size(folder: int, name: str) -> int | None:
    with suppress(FileNotFoundError):
        return os.lstat(name, dir_fd=folder).st_size
    return None


def _require_fits(files: int, size: int) -> None:
    if objection := projects.too_large(files, size):
        raise KeeperRefusal(422, "snapshot_too_large", objection)


def _malformed(why: str) -> KeeperRefusal:
    return KeeperRefusal(422, "invalid_snapshot", f"This is no snapshot. {why} See docs/code.md.")


def _join(*names: str) -> str:
    return "/".join(filter(None, names))
