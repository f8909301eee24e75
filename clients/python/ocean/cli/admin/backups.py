"""`ocean admin backup` and `ocean admin restore`."""

from pathlib import Path
from typing import Annotated

import typer

from ocean.cli import figures, prompts
from ocean.cli.options import Json, Yes, connect
from ocean.cli.terminal import progress_bar, report


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write it: ocean.tar.")],
    output: Annotated[bool, typer.Option(help="With Jobs' output, which is most of it.")] = True,
    json: Json = False,
) -> None:
    """Save all that Ocean stores, while it runs. Its key and what is in Volumes are not part of it."""
    size = connect().backups.save(file, output=output)
    sentence = f"Wrote {file}, {figures.size(size)}. It has neither Ocean's secret key nor what is in Volumes."
    report({"file": str(file), "bytes": size}, json, sentence)


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="From `ocean admin backup`.")],
    yes: Yes = False,
    json: Json = False,
) -> None:
    """Replace all that Ocean stores with a backup. No Volume is deleted."""
    ocean = connect()
    question = f"Replace the accounts and records at {ocean.url}, and end the workloads that {file} does not know?"
    prompts.confirm(yes, question, "Nothing was changed.")
    with progress_bar() as show:
        restored = ocean.backups.restore(file, lambda sent, size: show(file.name, sent, size))
    sentence = (
        f"Restored the backup of {restored.taken_at.astimezone():%Y-%m-%d %H:%M}. Sign in again if you are asked to, "
        "and see `ocean admin claims` for Volumes that were made since."
    )
    report(restored, json, sentence)
