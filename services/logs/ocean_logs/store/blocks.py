"""A block: a header that indexes it, the times of its bytes, and one zstd frame.

The first two are in a skippable frame, so `zstd -d` turns a file of blocks into the plain output.
"""

import os
import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import zstandard

from ocean_shared.contracts.logs import Stamp

_SKIPPABLE = 0x184D2A50
_LEAD = struct.Struct("<III")  # the magic number, the length to skip, a checksum of all that follows
_INDEX = struct.Struct("<QQQQQQII")
_HEADER_BYTES = _LEAD.size + _INDEX.size
_UNCOUNTED = 8  # a skippable frame's length leaves out itself and the magic number
_LEVEL = 1


class Damaged(Exception):
    pass


@dataclass(frozen=True)
class Piece:
    """Some output, in memory."""

    start: int
    line: int
    """How many newlines came before it."""
    data: bytes = b""
    stamps: tuple[Stamp, ...] = ()
    """The first is at `start`. Offsets and times both rise."""

    @property
    def end(self) -> int:
        return self.start + len(self.data)

    @cached_property
    def end_line(self) -> int:
        return self.line_at(self.end)

    def line_at(self, offset: int) -> int:
        before = self.data[: offset - self.start]
        return self.line + len(before) - len(before.replace(b"\n", b""))  # a quarter of the time that `count` takes

    def time_at(self, offset: int) -> int:
        return self.stamps[bisect_right(self.stamps, offset, key=lambda stamp: stamp[0]) - 1][1]

    def between(self, start: int, end: int, line: int | None = None) -> "Piece":
        """Give the `line` at `start` if it is known: counting takes longer than copying."""
        data = self.data[start - self.start : end - self.start]
        later = (stamp for stamp in self.stamps if start < stamp[0] < end)
        line = self.line_at(start) if line is None else line
        return Piece(start, line, data, ((start, self.time_at(start)), *later) if data else ())

    def followed_by(self, other: "Piece") -> "Piece":
        same_second = bool(self.stamps and other.stamps) and self.stamps[-1][1] == other.stamps[0][1]
        return Piece(self.start, self.line, self.data + other.data, self.stamps + other.stamps[same_second:])

    def moved(self, offset: int, lines: int) -> "Piece":
        stamps = tuple((at + offset, second) for at, second in self.stamps)
        return Piece(self.start + offset, self.line + lines, self.data, stamps)


class Header(NamedTuple):
    position: int
    """In its file."""
    start: int
    end: int
    line: int
    end_line: int
    first_second: int
    last_second: int
    stamp_bytes: int
    frame_bytes: int

    @property
    def next_position(self) -> int:
        return self.position + _HEADER_BYTES + self.stamp_bytes + self.frame_bytes


def encode(piece: Piece) -> bytes:
    steps = [after[side] - before[side] for side in (0, 1) for before, after in pairwise(piece.stamps)]
    stamps = zstandard.compress(struct.pack(f"<{len(steps)}I", *steps), _LEVEL) if steps else b""
    frame = zstandard.compress(piece.data, _LEVEL)
    places = piece.start, piece.end, piece.line, piece.end_line
    body = _INDEX.pack(*places, piece.stamps[0][1], piece.stamps[-1][1], len(stamps), len(frame)) + stamps + frame
    return _LEAD.pack(_SKIPPABLE, _HEADER_BYTES - _UNCOUNTED + len(stamps), zlib.crc32(body)) + body


def headers(file: int) -> Iterator[Header]:
    """Of the blocks that are all there, without reading their bytes."""
    position, length = 0, os.fstat(file).st_size
    while len(raw := os.pread(file, _HEADER_BYTES, position)) == _HEADER_BYTES:
        header = Header(position, *_INDEX.unpack_from(raw, _LEAD.size))
        if _LEAD.unpack_from(raw)[0] != _SKIPPABLE or header.next_position > length:
            return
        yield header
        position = header.next_position


def load(file: int, header: Header) -> Piece:
    raw = memoryview(os.pread(file, header.next_position - header.position, header.position))
    if _LEAD.unpack_from(raw)[2] != zlib.crc32(raw[_LEAD.size :]):
        raise Damaged(f"the block for the bytes from {header.start} does not match its checksum")
    frame_at = _HEADER_BYTES + header.stamp_bytes
    packed = zstandard.decompress(raw[_HEADER_BYTES:frame_at]) if header.stamp_bytes else b""
    steps = struct.unpack(f"<{len(packed) // 4}I", packed)
    offsets = accumulate(steps[: len(steps) // 2], initial=header.start)
    seconds = accumulate(steps[len(steps) // 2 :], initial=header.first_second)
    return Piece(
        header.start, header.line, zstandard.decompress(raw[frame_at:]), (*zip(offsets, seconds, strict=True),)
    )


def intact(file: int) -> Iterator[tuple[Header, Piece]]:
    """The blocks up to the first that a crash tore."""
    for header in headers(file):
        try:
            yield header, load(file, header)
        except Damaged:
            return
