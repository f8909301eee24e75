"""`ocean admin dataset`."""

from typing import Annotated

import typer

from ocean.cli.admin.offer import NewName, Rename
from ocean.cli.options import Json, Target, connect, group
from ocean.cli.terminal import report

Folder = Annotated[str | None, typer.Option(metavar="PATH", help="Below /dataset. At first, by default, its name.")]
Description = Annotated[str | None, typer.Option(metavar="TEXT", help="Shown in `ocean datasets`.")]

app = group("Edit the list of datasets. Their files are not touched.")


@app.command()
def add(name: NewName, folder: Folder = None, description: Description = None, json: Json = False) -> None:
    """List a folder that is among the lab's datasets."""
    added = connect().datasets.create(name, folder=folder, description=description or "")
    report(added, json, f'Added the dataset "{added.name}", at {added.path}.')


@app.command()
def edit(
    target: Target, name: Rename = None, folder: Folder = None, description: Description = None, json: Json = False
) -> None:
    """Change a dataset. What you leave out stays."""
    offered = connect().datasets
    old = offered.find(target)
    new = offered.replace(
        old.id,
        name=old.name if name is None else name,
        folder=old.folder if folder is None else folder,
        description=old.description if description is None else description,
    )
    report(new, json, f'Changed the dataset "{new.name}".')


@app.command()
def remove(target: Target, json: Json = False) -> None:
    """Take a dataset off the list."""
    offered = connect().datasets
    old = offered.find(target)
    offered.delete(old.id)
    report(old, json, f'Took "{old.name}" off the list. Its files stay.')
