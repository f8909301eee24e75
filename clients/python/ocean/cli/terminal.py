"""All that the command writes. Text passes through `inert`, since much of it was typed by other users."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from itertools import islice
from typing import TYPE_CHECKING, NoReturn, TextIO, TypeVar

import typer

if TYPE_CHECKING:
    from pydantic import BaseModel

Item = TypeVar("Item", bound="BaseModel")

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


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


def document(data: bytes) -> None:
    """A file's bytes as they are, but line by line through `inert` on a terminal."""
    if sys.stdout.isatty():
        for line in data.decode("utf-8-sig", "replace").splitlines():
            say(line)
    else:
        write(data)


@contextmanager
def changing_line() -> Iterator[Callable[[str, str], None]]:
    """Gives a way to show a state and a remark: in place on a terminal, and else each new one on a line of its own."""
    if not sys.stdout.isatty():
        said = None

        def say_if_new(state: str, remark: str) -> None:
            nonlocal said
            if said != (state, remark):
                said = (state, remark)
                say(f"{state}. {remark}".strip())

        yield say_if_new
        return

    from rich.live import Live
    from rich.text import Text

    with Live(auto_refresh=False, redirect_stdout=False, redirect_stderr=False) as live:
        yield lambda state, remark: live.update(Text(f"{inert(state)}\n{inert(remark)}".strip()), refresh=True)


@contextmanager
def changing_screen() -> Iterator[Callable[[Sequence[str], Sequence[Mapping[str, object]]], None]]:
    """Gives a way to fill the terminal with some lines and a table. What was there before comes back."""
    from rich.live import Live
    from rich.text import Text

    from ocean.cli.columns import lay_out

    def fill(lines: Sequence[str], rows: Sequence[Mapping[str, object]]) -> None:
        parts = [*(Text(inert(line)) for line in lines), *([lay_out(_cells(rows), live.console)] if rows else [])]
        live.update(Text("\n").join(parts), refresh=True)

    with Live(screen=True, auto_refresh=False, redirect_stdout=False, redirect_stderr=False) as live:
        yield fill


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a way to show a label, the bytes that are done and all of them. It shows on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return

    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.TaskProgressColumn(), progress.DownloadColumn())
    pace = (progress.TransferSpeedColumn(), progress.TimeRemainingColumn())
    label = progress.TextColumn("{task.description}", markup=False)
    console = Console(stderr=True)
    with progress.Progress(label, *columns, *pace, console=console, transient=True, redirect_stdout=False) as shown:
        task = shown.add_task("", total=None)
        yield lambda text, done, total: shown.update(task, description=inert(text), completed=done, total=total)


def paragraph(text: str, indent: str) -> None:
    """Wrapped on a terminal."""
    import shutil
    import textwrap

    width = max(shutil.get_terminal_size().columns - len(indent), 20)
    for line in textwrap.wrap(inert(text), width, break_on_hyphens=False) if sys.stdout.isatty() else [text]:
        say(indent + line)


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

    from ocean.cli.columns import print_columns

    print_columns(_cells(rows))


def _cells(rows: Sequence[Mapping[str, object]]) -> list[dict[str, str]]:
    return [{heading: inert(cell) for heading, cell in row.items()} for row in rows]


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
