"""Freezes the project for `ocean run`, and says what was frozen and where it runs."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ocean.cli import figures, wording
from ocean.cli.terminal import ExitCode, fail, progress_bar, tell
from ocean.errors import OceanError

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Code, Job, Sweep, Volume


def freeze(
    ocean: "Ocean", volume: "Volume", here: Path, chosen: str | bool, command: str | list[str]
) -> "tuple[Code | None, str]":
    """`chosen` is a folder, True to find it, or False for none. Gives the code, and a sentence on it."""
    from ocean import project

    if not chosen:
        return None, ""
    here = here.resolve()
    top = project.find(here, command) if chosen is True else (here / Path(chosen).expanduser()).resolve()
    if top is None:
        if named := project.named_files(here, command):
            tell(f"{named[0]} is not sent, as {here} is never frozen unasked. Move it to a folder, or add `--code .`.")
        return None, ""
    if not top.is_dir():
        fail(f"{top} is not a folder. Name the project's folder.", ExitCode.USAGE)
    start = here if here.is_relative_to(top) else top
    try:
        with progress_bar() as show:
            workdir = str(start.relative_to(top))
            frozen = ocean.snapshots.send(volume.id, top, workdir=workdir, progress=partial(show, "Sending the code"))
    except OceanError as error:
        if error.code in ("snapshot_too_large", "workdir_left_out"):
            fail(f"{error.detail} Or choose with --code DIR or --no-code.")
        raise
    held = set(frozen.paths)
    for named_file in project.named_files(start, command):
        if (path := (start / named_file).relative_to(top)).as_posix() not in held and held.isdisjoint(
            map(str, path.parents)
        ):
            tell(f"Warning: the Job will not find {named_file} there. It is ignored, or in a virtual environment.")
    commit = frozen.code.git_commit and f" at commit {wording.commit(frozen.code, 7)}"
    sent = f"{frozen.sent_files} ({figures.size(frozen.sent_bytes)})" if frozen.sent_files else "none anew"
    files = f"{wording.counted(len(held), 'file')} ({figures.size(frozen.size)})"
    return frozen.code, f"Froze {files} of {top}{commit or ''}, and sent {sent}."


def tell_of_folder(job: "Job", before: str) -> None:
    if job.folder:
        tell(wording.sentences(before, f"The run's folder is {wording.folder(job)}"))


def tell_of_folders(ocean: "Ocean", sweep: "Sweep", before: str) -> None:
    if (job := next(ocean.jobs.list(sweep=sweep.id), None)) and job.folder:
        tell(wording.sentences(before, f"The runs' folders are in {wording.folder(job).rpartition('/')[0]}"))
