"""`ocean cp`, `ls` and `rm`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import defaults, figures, prompts, terminal
from ocean.cli.following import left_running
from ocean.cli.options import Json, Yes, connect
from ocean.cli.terminal import ExitCode, fail, say, tell
from ocean.cli.wording import Fields, counted, when

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.copying import Copy
    from ocean.models import FileEntry, Volume

_SHOWN_SKIPPED = 10


def cp(
    paths: Annotated[
        list[str], typer.Argument(metavar="SOURCE... TARGET", help="Either the sources or the target are VOLUME:PATH.")
    ],
    force: Annotated[
        bool, typer.Option("--force", "-f", help="Also what is there with the same size and time.")
    ] = False,
    _recursive: Annotated[bool, typer.Option("--recursive", "-r", hidden=True)] = False,
    json: Json = False,
) -> None:
    """Copy files and folders to or from a Volume. Run it again to go on where it broke off."""
    *sources, target = paths
    if not (sources and all(paths)) or any(is_remote(each) == is_remote(target) for each in sources):
        examples = "`ocean cp data work:` or `ocean cp work:runs .`. Put ./ before a local name that has a colon"
        fail(f"Copy between this machine and a Volume, as in {examples}.", ExitCode.USAGE)
    ocean, into = connect(), "/" if len(sources) > 1 else ""
    copies: list[Copy] = []
    with left_running("Run the same command to go on from here."):
        for source in sources:
            volume, path = _locate(ocean, target if is_remote(target) else source)
            copy: Callable[..., Copy]
            if is_remote(target):
                copy = partial(ocean.files.upload, volume.id, source, path + into)
            else:
                copy = partial(ocean.files.download, volume.id, path, target + into)
            with terminal.progress_bar() as show:
                copies.append(copy(force=force, progress=partial(show, source.rstrip("/").rpartition("/")[2])))
            _sum_up(copies[-1], f"{volume.full_name}:" if is_remote(target) else "", json)
    if json:
        terminal.print_json([vars(each) for each in copies])


def ls(
    place: Annotated[str, typer.Argument(metavar="VOLUME:PATH", help="By default the top of your only Volume.")] = "",
    hidden: Annotated[bool, typer.Option("--all", "-a", help="Also the names that start with a dot.")] = False,
    json: Json = False,
) -> None:
    """List a folder of a Volume."""
    ocean = connect()
    volume, path = _locate(ocean, place)
    entry = ocean.files.get(volume.id, path)
    inside = (each for each in ocean.files.list(volume.id, path) if hidden or not each.name.startswith("."))
    empty = "Nothing is there." if hidden else "Nothing is there, but for what -a may show."
    terminal.listing(inside if entry.kind == "folder" else [entry], json, _row, empty)


def rm(
    places: Annotated[list[str], typer.Argument(metavar="VOLUME:PATH...")],
    recursive: Annotated[
        bool, typer.Option("--recursive", "-r", help="Also folders, with all that is in them.")
    ] = False,
    yes: Yes = False,
    json: Json = False,
) -> None:
    """Delete files from a Volume. There is no way back."""
    ocean = connect()
    found = []
    for place in places:
        volume, path = _locate(ocean, place) if is_remote(place) else fail("Write VOLUME:PATH.", ExitCode.USAGE)
        entry = ocean.files.get(volume.id, path)
        if not entry.name:
            fail("Name a file or a folder. To be rid of all, use `ocean volume delete`.", ExitCode.USAGE)
        if entry.kind == "folder" and not recursive:
            fail(f'"{place}" is a folder. Add -r to delete it with all that is in it.', ExitCode.USAGE)
        found.append((volume, path, entry))
    if folders := [place for place, each in zip(places, found, strict=True) if each[2].kind == "folder"]:
        prompts.confirm(yes, f"Delete {', '.join(folders)} with all inside, for ever?")
    for volume, path, _ in found:
        ocean.files.delete(volume.id, path)
        if not json:
            say(f"Deleted {volume.full_name}:{path}")
    if json:
        terminal.print_json([entry for _, _, entry in found])


def is_remote(place: str) -> bool:
    """A slash before the colon does not make it local, as it does for scp, since a Volume may be GROUP/NAME."""
    return ":" in place and not place.startswith(("/", "./", "../"))


def _locate(ocean: "Ocean", place: str) -> "tuple[Volume, str]":
    name, _, path = place.partition(":")
    return defaults.volumes(ocean, [name] if name else None, "as VOLUME:PATH")[0], path


def _sum_up(copy: "Copy", volume: str, json: bool) -> None:
    for path in copy.skipped[:_SHOWN_SKIPPED]:
        tell(f"Skipped {path}: links, special files and names that are not UTF-8 are not copied.")
    if len(copy.skipped) > _SHOWN_SKIPPED:
        tell(f"Skipped {len(copy.skipped) - _SHOWN_SKIPPED} more. --json lists them all.")
    if not json:
        before = f", beside {copy.unchanged} already there" if copy.unchanged else ""
        say(f"Copied {counted(copy.files, 'file')} ({figures.size(copy.bytes)}) to {volume}{copy.target}{before}.")


def _row(entry: "FileEntry") -> Fields:
    return {
        "name": entry.name,
        "kind": entry.kind,
        "size": figures.size(entry.size) if entry.kind == "file" else "",
        "modified": when(entry.modified_at),
        "leads to": entry.target,
    }
