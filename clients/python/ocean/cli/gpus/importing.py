"""`ocean gpus import`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import terminal, values
from ocean.cli.options import Json, connect
from ocean.cli.terminal import ExitCode, fail, say, tell
from ocean.errors import OceanError

if TYPE_CHECKING:
    from ocean.models import Import
    from ocean.resources.gpu_imports import GpuImports, Progress

_FORMATS = "slurm.conf, gres.conf, scontrol, sinfo, sacct, nvidia-smi or prometheus"
_OF_ONE_FILE = ("empty_file", "too_large", "file_changed")


def import_files(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="`-` is standard input.")],
    cluster: Annotated[str, typer.Option(metavar="NAME", help="Your name for the cluster that they are of.")],
    format: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{_FORMATS}. By default told from the content.")
    ] = None,
    timezone: Annotated[
        str | None,
        typer.Option(metavar="ZONE", help="Of their times, as America/Toronto. By default the cluster's."),
    ] = None,
    node: Annotated[
        str | None, typer.Option(metavar="NAME", help="For a file that names no node, as nvidia-smi's does not.")
    ] = None,
    saved_at: Annotated[
        str | None,
        typer.Option(metavar="WHEN", help="When a file with no times was true. By default when it was modified."),
    ] = None,
    json: Json = False,
) -> None:
    """Import another cluster's Slurm, nvidia-smi or Prometheus files. Importing twice changes nothing."""
    from ocean.models import Format

    if format not in (None, *Format):
        fail(f"Give --format as {_FORMATS}.", ExitCode.USAGE)
    when = None if saved_at is None else values.moment(saved_at, "--saved-at")
    imports = connect().gpu_imports
    ended: list[Import] = []
    for path in files:
        shown = "stdin" if path == "-" else path
        try:
            with _progress_bar(shown) as progress:
                sent = imports.send(
                    cluster,
                    sys.stdin.buffer if path == "-" else path,
                    name=shown if path == "-" else None,
                    format=format,
                    timezone=timezone,
                    node=node,
                    saved_at=when,
                    progress=progress,
                )
                ended.append(_read(imports, sent.id, progress))
        except OSError as error:
            tell(f"ocean: {shown}: {error.strerror}.")
        except OceanError as error:
            if error.code not in _OF_ONE_FILE:
                raise
            tell(f"ocean: {error.detail}")
        else:
            _sum_up(ended[-1], shown, json)
    if json:
        terminal.print_json(ended)
    if sum(each.status == "done" for each in ended) < len(files):
        raise typer.Exit(int(ExitCode.FAILED))


def _read(imports: "GpuImports", id: str, progress: "Progress") -> "Import":
    try:
        return imports.wait(id, progress=progress)
    except KeyboardInterrupt:
        if (left := imports.cancel(id)).status == "cancelled":
            tell(f"The import was cancelled.{_stays(left)}")
        raise


def _stays(ended: "Import") -> str:
    return f" What it had read stays: {_kept(ended)}." if ended.kept else ""


def _kept(ended: "Import") -> str:
    return f"{ended.added:,} added, {ended.updated:,} updated, {ended.unchanged:,} unchanged"


def _sum_up(ended: "Import", path: str, json: bool) -> None:
    for bad in ended.first_bad_lines:
        tell(f"{path}:{bad.line}: {bad.detail}")
    if (more := ended.bad_lines - len(ended.first_bad_lines)) > 0:
        tell(f"{path}: and {more:,} more like these.")
    for note in ended.notes:
        tell(f"{path}: {note}")
    if ended.status == "failed":
        tell(f"ocean: {path}: {ended.reason}{_stays(ended)}")
    elif ended.status == "cancelled":
        tell(f"ocean: {path}: The import was cancelled.{_stays(ended)}")
    elif not json:
        bad_lines = f"{ended.bad_lines:,} bad {'line' if ended.bad_lines == 1 else 'lines'}"
        say(f"{path} ({ended.format}): {_kept(ended)}, {ended.skipped:,} skipped, {bad_lines}.")


@contextmanager
def _progress_bar(path: str) -> Iterator["Progress"]:
    with terminal.progress_bar() as bar:

        def show(state: "Import") -> None:
            sending = state.status == "receiving"
            verb, done = ("Sending", state.received_bytes) if sending else ("Reading", state.read_bytes)
            bar(f"{verb} {path.rpartition('/')[2]}", done, state.size)

        yield show
