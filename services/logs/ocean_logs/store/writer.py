"""Appends to one part. Whatever a crash leaves is a true beginning of the output, from which it goes on."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ocean_logs.store import blocks, layout
from ocean_logs.store.blocks import Piece
from ocean_logs.store.layout import Key, Segment
from ocean_shared.contracts.logs import Stamp
from ocean_shared.quantities import MAX_SIZE

BLOCK_BYTES = 256 * 1024
_JOURNAL_BYTES = 1024 * 1024


class Remains(NamedTuple):
    pending: Piece
    """What follows the last block."""
    second: int
    segment: Segment | None
    segment_bytes: int
    journal_bytes: int


def survey(folder: Path, key: Key) -> Remains:
    """Changes nothing. The journal is read first, as a writer removes it once its bytes are in a block."""
    noted = []
    with suppress(FileNotFoundError), layout.opened(layout.journal(folder, key)) as file:
        noted = list(blocks.intact(file))
    pending, second, last, length, journal_length = Piece(0, 0), 0, None, 0, 0
    for segment in reversed(layout.segments(folder)[key]):
        with layout.opened(folder / segment.name) as file:
            for header, _ in blocks.intact(file):
                pending, second = Piece(header.end, header.end_line), header.last_second
                last, length = segment, header.next_position
        if last:
            break
    for header, piece in noted:
        if piece.start <= pending.end < piece.end:  # a block may have taken its start, up to a segment's end
            pending = pending.followed_by(piece.between(pending.end, piece.end))
            second, journal_length = header.last_second, header.next_position
    return Remains(pending, second, last, length, journal_length)


class Writer:
    """Small writes gather in the journal until they make a block. After an error, make a new one."""

    def __init__(self, folder: Path, key: Key, segment_size: int, end: int = MAX_SIZE) -> None:
        """No segment reaches beyond `end`."""
        self._folder, self._key, self._segment_size, self._end = folder, key, segment_size, end
        self._journal = layout.journal(folder, key)
        self.pending, self._second, self._segment, self._segment_bytes, self._journal_bytes = survey(folder, key)
        self._safe = self.pending
        self._unsynced: dict[Path, None] = {}
        self._safe_lengths: dict[Path, int] = {}
        self._journal_is_stale = not self._journal_bytes
        for segment in layout.segments(folder)[key]:
            if not self._segment or segment.start > self._segment.start:
                (folder / segment.name).unlink()
        # What a killed process wrote may be in the page cache only.
        if self._segment:
            self._cut(folder / self._segment.name, self._segment_bytes)
        if self._journal_bytes:
            self._cut(self._journal, self._journal_bytes)
        self.sync()

    @property
    def size(self) -> int:
        return self.pending.end

    @property
    def synced(self) -> bool:
        return not self._unsynced

    @property
    def safe_in_blocks(self) -> int:
        return self._safe.start

    def append(self, offset: int, data: bytes, stamps: Sequence[Stamp], now: int, last: bool = False) -> None:
        """Readers see it at once, and `sync` must follow. An `offset` beyond the size leaves a gap."""
        skips = bool(data) and offset > self.size
        if skips:
            self._write_blocks(self.pending)
            self._segment = None
        piece = Piece(offset, self.pending.end_line, data, self._in_order(offset, len(data), stamps, now))
        whole = piece if skips else self.pending.followed_by(piece)
        full = len(whole.data) >= min(BLOCK_BYTES, self._segment_size) or self._journal_bytes >= _JOURNAL_BYTES
        if full or last or skips:
            self._write_blocks(whole)
        elif data:
            self._journal_bytes = self._write(self._journal, self._journal_bytes, piece)
            self.pending = whole

    def sync(self) -> None:
        """Returns once all would survive a power cut, as the source then lets its copy go."""
        self._flush()
        if self._journal_is_stale:
            self._journal.unlink(missing_ok=True)
            self._journal_is_stale, self._journal_bytes = False, 0
        self._safe = self.pending

    def _in_order(self, offset: int, size: int, stamps: Sequence[Stamp], now: int) -> tuple[Stamp, ...]:
        """A node's clock can be wrong, and a Job can write over its own stamps. Bytes with none are stamped now."""
        kept: dict[int, int] = {}
        for at, second in sorted(stamps) or [(offset, now)]:
            at = max(at, offset) if kept else offset
            if at < offset + size and (not kept or min(second, now) > self._second):
                kept[at] = self._second = max(self._second, min(second, now))
        return tuple(kept.items())

    def _write_blocks(self, whole: Piece) -> None:
        start, line = whole.start, whole.line
        while start < whole.end:
            if not self._segment or start >= self._segment.end:
                self._flush()  # or a power cut could keep the new segment and lose the end of the old
                self._segment = layout.new_segment(self._key, start, min(start + self._segment_size, self._end))
                self._segment_bytes = 0
            end = whole.end if whole.end - start < BLOCK_BYTES * 3 // 2 else start + BLOCK_BYTES
            block = whole.between(start, min(end, self._segment.end), line)
            self._segment_bytes = self._write(self._folder / self._segment.name, self._segment_bytes, block)
            start, line = block.end, block.end_line
        self.pending, self._journal_is_stale = Piece(start, line), bool(self._journal_bytes)

    def _write(self, path: Path, position: int, piece: Piece) -> int:
        self._unsynced[path] = None
        self._safe_lengths.setdefault(path, position)
        if not position:
            self._unsynced[self._folder] = None
            if not (self._segment_bytes or self._journal_bytes):
                self._folder.mkdir(parents=True, exist_ok=True)
                self._unsynced[self._folder.parent] = None
        with path.open("ab") as file:
            return position + file.write(blocks.encode(piece))

    def _cut(self, path: Path, length: int) -> None:
        os.truncate(path, length)
        self._unsynced |= dict.fromkeys([path, self._folder, self._folder.parent])

    def _flush(self) -> None:
        try:
            for path in self._unsynced:
                with layout.opened(path) as file:
                    os.fsync(file)
        except OSError:
            # The kernel tells of a failed write once, and goes on showing the bytes. The next writer would trust them.
            self.pending = self._safe
            for path, length in self._safe_lengths.items():
                os.truncate(path, length)
            raise
        self._unsynced.clear()
        self._safe_lengths.clear()
