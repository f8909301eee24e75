"""All that the command writes. Text passes through `inert`, since much of it was typed by other users."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import islice
from typing import TYPE_CHECKING, NoReturn, TextIO, TypeVar

import typer

if TYPE_CHECKING:
    from pydantic import BaseModel

Item = TypeVar("Item", bound="BaseModel")

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOURS = {
    "green": ("running", "succeeded", "bound", "active", "approved"),
    "yellow": ("queued", "starting", "pending", "stopping"),
    "red": ("failed", "rejected", "suspended"),
}


class ExitCode(IntEnum):
    FAILED = 1
    USAGE = 2
    UNREACHABLE = 3
    NOT_SIGNED_IN = 4
    NO_CODE = 125
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def inert(value: object) -> str:
    """One line, with each control character spelt out."""
    return "" if value is None else _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], str(value))


def write(data: bytes) -> None:
    _write(sys.stdout, data)


def say(line: str = "") -> None:
    """A result, on standard output."""
    _write(sys.stdout, _encode(sys.stdout, inert(line)))


def tell(line: str) -> None:
    """Progress or trouble, on standard error."""
    _write(sys.stderr, _encode(sys.stderr, inert(line)))


def fail(message: str, code: int = ExitCode.FAILED) -> NoReturn:
    tell(f"ocean: {message}")
    raise typer.Exit(int(code))


def print_json(value: object) -> None:
    text = json.dumps(value, indent=2, ensure_ascii=False, default=lambda model: model.model_dump(mode="json"))
    lines = (_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", line) for line in text.split("\n"))
    write("\n".join(lines).encode() + b"\n")


def report(result: object, as_json: bool, sentence: str) -> None:
    if as_json:
        print_json(result)
    else:
        say(sentence)


def show(result: object, as_json: bool, fields: Mapping[str, object]) -> None:
    if as_json:
        print_json(result)
        return
    width = max(map(len, fields)) + 2
    for label, value in fields.items():
        if value not in (None, ""):
            say(f"{label + ':':<{width}}{value}")


def listing(items: Iterable[Item], as_json: bool, row: Callable[[Item], Mapping[str, object]], empty: str) -> None:
    if as_json:
        print_json(list(items))
    elif rows := [row(item) for item in items]:
        table(rows)
    else:
        tell(empty)


def newest(
    items: Iterator[Item], limit: int, as_json: bool, row: Callable[[Item], Mapping[str, object]], empty: str
) -> None:
    """A listing that stops at `--limit`."""
    if limit < 0:
        fail("Give --limit as 0 or more.", ExitCode.USAGE)
    listing(islice(items, limit or None), as_json, row, empty)
    if next(items, None):
        tell(f"These are the newest {limit}. See all with --limit 0.")


def table(rows: Sequence[Mapping[str, object]]) -> None:
    """In a pipe: tab-separated, with no heading."""
    if not sys.stdout.isatty():
        write(b"".join(_encode(sys.stdout, "\t".join(map(inert, row.values()))) for row in rows))
        return

    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=None, pad_edge=False, header_style="dim")
    headings = [heading for heading in rows[0] if any(inert(row[heading]) for row in rows)]
    for heading in headings:
        grid.add_column(heading.upper(), overflow="fold", no_wrap=heading in ("id", "status"))
    for row in rows:
        grid.add_row(*(Text(inert(row[each]), _colour(row[each]) if each == "status" else "") for each in headings))
    Console().print(grid)


def _colour(status: object) -> str:
    return next((colour for colour, statuses in _COLOURS.items() if status in statuses), "")


def _encode(stream: TextIO, line: str) -> bytes:
    return f"{line}\n".encode(stream.encoding, "backslashreplace")


def _write(stream: TextIO, data: bytes) -> None:
    # Unbuffered, so that output is live, and nothing is left to fail when Python flushes at exit.
    rest = memoryview(data)
    try:
        while rest:
            rest = rest[os.write(stream.fileno(), rest) :]
    except BrokenPipeError:
        raise typer.Exit(int(ExitCode.PIPE_CLOSED)) from None
