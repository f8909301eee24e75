"""Freezes a project into a Volume. Only the contents that the Volume lacks are sent."""

import hashlib
import io
import os
import stat
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO

from ocean.copying import Progress, join
from ocean.errors import OceanError, Unreachable
from ocean.models import Code, Snapshot
from ocean.resources import Resource
from ocean.transport import Patience, segment
from ocean_shared import projects
from ocean_shared.projects import Member

_TRIES = 4
_PIECE_BYTES = 256 << 10
_PACK_BYTES = 32 << 20  # what a lost connection costs at most, large files aside
_END = bytes(2 * tarfile.BLOCKSIZE)
_CHANGING = "keeps changing while it is sent. Name such files in .gitignore or .oceanignore."


@dataclass
class Frozen:
    code: Code
    """What `submit` takes."""
    paths: list[str]
    size: int
    sent_files: int
    sent_bytes: int


class Snapshots(Resource):
    def send(
        self,
        volume_id: str,
        folder: str | os.PathLike[str] = ".",
        *,
        workdir: str = "",
        progress: Progress | None = None,
    ) -> Frozen:
        """Of a folder of this machine, without what is ignored. `workdir` is where in it the command starts."""
        from ocean import git, project

        top, workdir = Path(folder).resolve(), join(workdir)
        sent: list[Member] = []
        for tries_left in reversed(range(_TRIES)):
            found = project.files(top)
            if workdir and not any(each.path.startswith(f"{workdir}/") for each in found):
                detail = f"{top / workdir} is empty or ignored, so no command can start there. Run it from {top}."
                raise OceanError("workdir_left_out", detail)
            try:
                members = [_member(top, each.path, each.is_link) for each in found]
                snapshot = self._deliver(volume_id, top, members, sent, progress)
                break
            except FileNotFoundError as error:
                if not tries_left:
                    raise OceanError("code_changed", f"{error.filename} {_CHANGING}") from error
            except OceanError as error:
                if error.code != "code_changed" or not tries_left:
                    raise
        commit = git.commit(top) if any(each.tracked for each in found) else None
        dirty = bool(commit) and (not all(each.tracked for each in found) or git.has_edits(top))
        code = Code(snapshot=snapshot.id, workdir=workdir, git_commit=commit, git_dirty=dirty)
        return Frozen(code, [each.path for each in found], snapshot.size, len(sent), sum(each.size for each in sent))

    def freeze(self, volume_id: str, path: str = "", *, workdir: str = "") -> Code:
        """Of a folder that is in the Volume."""
        snapshot = self._http.slow().create(Snapshot, f"/volumes/{segment(volume_id)}/freeze", {"path": path}, None)
        return Code(snapshot=snapshot.id, workdir=workdir)

    def _deliver(
        self, volume_id: str, top: Path, members: list[Member], sent: list[Member], progress: Progress | None
    ) -> Snapshot:
        http, route = self._http.slow(), f"/volumes/{segment(volume_id)}/snapshots"
        manifest, by_digest = projects.manifest(members), {member.digest: member for member in members}
        patience, done = Patience(http.patience), 0
        batch: list[Member] = []
        while True:
            size = sum(map(_packed_size, (len(manifest), *(each.size for each in batch)))) + len(_END)
            try:
                snapshot = http.post_stream(Snapshot, route, _pack(top, manifest, batch), size)
            except Unreachable as error:
                http.pause(patience, error)
                continue
            patience.renew()
            if not {each.digest for each in batch}.isdisjoint(snapshot.missing):
                raise OceanError("snapshot_missing", "The Volume does not keep what is sent to .ocean/code. Try again.")
            sent += batch
            done += sum(each.size for each in batch)
            if not (missing := [by_digest[digest] for digest in snapshot.missing]):
                return snapshot
            starts = list(accumulate((each.size for each in missing), initial=0))
            if progress:
                progress(done, done + starts[-1])
            batch = [each for each, start in zip(missing, starts, strict=False) if start < _PACK_BYTES]


def _content(path: Path, is_link: bool) -> BinaryIO:
    return io.BytesIO(os.fsencode(os.readlink(path))) if is_link else path.open("rb")  # noqa: PTH115 (as written)


def _member(top: Path, path: str, is_link: bool) -> Member:
    digest, size = hashlib.sha256(), 0
    with _content(top / path, is_link) as content:
        while piece := content.read(_PIECE_BYTES):
            digest.update(piece)
            size += len(piece)
    if is_link:
        return Member(path, "l", digest.hexdigest(), size)
    return Member(path, "x" if (top / path).stat().st_mode & stat.S_IXUSR else "f", digest.hexdigest(), size)


def _pack(top: Path, manifest: bytes, members: list[Member]) -> Iterator[bytes]:
    """Written here, as `tarfile` pushes its bytes and a request pulls them."""
    yield _header(projects.MANIFEST, len(manifest)) + manifest + _padding(len(manifest))
    for member in members:
        yield _header(member.digest, member.size)
        digest, left = hashlib.sha256(), member.size
        with _content(top / member.path, member.kind == "l") as content:
            while piece := content.read(min(left, _PIECE_BYTES)):
                digest.update(piece)
                left -= len(piece)
                yield piece
        if digest.hexdigest() != member.digest:
            raise OceanError("code_changed", f"{top / member.path} {_CHANGING}")
        yield _padding(member.size)
    yield _END


def _header(name: str, size: int) -> bytes:
    header = tarfile.TarInfo(name)
    header.size = size
    return header.tobuf(tarfile.USTAR_FORMAT)


def _padding(size: int) -> bytes:
    return bytes(-size % tarfile.BLOCKSIZE)


def _packed_size(size: int) -> int:
    return tarfile.BLOCKSIZE + size + len(_padding(size))
