"""Draws folded stacks as a flame graph: a plain SVG with no script, the outermost frames at the top."""

import heapq
import unicodedata
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

MAX_BYTES = 400_000
_WIDTH = 1200
_MARGIN = 10
_TOP = 48
_ROW = 18
_LETTER = 7.25
"""The width of one in a monospaced font of 12 pixels."""
_NARROWEST = 0.3
_KEY = "Callees are under their callers. Width is time: running or waiting in Python, on a CPU in native programs."


@dataclass
class _Frame:
    samples: int = 0
    callees: dict[str, "_Frame"] = field(default_factory=dict)


def svg(folded: dict[str, int]) -> str:
    root = _tree(folded)
    boxes, rows, room = [], 1, MAX_BYTES
    for box, depth in _widest_first(root):
        room -= len(box) + box.count('"')  # as it will be in JSON
        if room < 0:
            break
        boxes.append(box)
        rows = max(rows, depth + 1)
    height = _TOP + rows * _ROW + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" viewBox="0 0 {_WIDTH} {height}" '
        'font-family="monospace" font-size="12" fill="#1a1a1a"><title>Flame graph</title>'
        '<rect width="100%" height="100%" fill="#fff"/>'
        f'<text x="{_MARGIN}" y="20" font-size="15" font-weight="bold">Flame graph of {root.samples:,} samples</text>'
        f'<text x="{_MARGIN}" y="38" fill="#555">{_KEY}</text>'
        f"{''.join(boxes)}</svg>"
    )


def _tree(folded: dict[str, int]) -> _Frame:
    root = _Frame()
    for stack, count in folded.items():
        frame = root
        frame.samples += count
        for name in stack.split(";"):
            frame = frame.callees.setdefault(name, _Frame())
            frame.samples += count
    return root


def _widest_first(root: _Frame) -> Iterator[tuple[str, int]]:
    """In this order a graph that is too large loses only its slivers. Each box comes with its depth."""
    waiting = [(-root.samples, 0, 0, "all", root)]
    while waiting:
        _, depth, before, name, frame = heapq.heappop(waiting)
        if frame.samples * _WIDTH <= _NARROWEST * root.samples:
            return
        yield _box(name, frame.samples, root.samples, before, depth), depth
        for callee_name, callee in sorted(frame.callees.items()):
            heapq.heappush(waiting, (-callee.samples, depth + 1, before, callee_name, callee))
            before += callee.samples


def _box(name: str, samples: int, total: int, before: int, depth: int) -> str:
    scale = (_WIDTH - 2 * _MARGIN) / total
    x, y, width = _MARGIN + before * scale, _TOP + depth * _ROW, samples * scale
    label = _fitted(name, int((width - 6) / _LETTER))
    text = f'<text x="{x + 3:.1f}" y="{y + 13}">{_text(label)}</text>' if label else ""
    return (
        f"<g><title>{_text(name)}: {samples:,} of {total:,} samples, {samples / total:.1%}</title>"
        f'<rect x="{x:.1f}" y="{y}" width="{max(width - 1, _NARROWEST):.1f}" height="{_ROW - 1}" '
        f'fill="{_colour(name)}"/>{text}</g>'
    )


def _fitted(name: str, columns: int) -> str:
    widths = [2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in name[: max(0, columns) + 1]]
    if sum(widths) <= columns and len(widths) == len(name):
        return name
    while widths and sum(widths) > columns - 1:
        widths.pop()
    return f"{name[: len(widths)]}…" if len(widths) >= 2 else ""


def _text(name: str) -> str:
    """XML has no way to write most control characters."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in name)
    return escape(printable).encode("ascii", "xmlcharrefreplace").decode()


def _colour(name: str) -> str:
    """Warm and light, and the same for a function wherever it appears."""
    number = zlib.crc32(name.partition(" (")[0].encode(errors="replace"))
    return f"#f8{150 + number % 80:02x}{80 + (number >> 8) % 50:02x}"
