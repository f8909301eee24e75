"""`ocean admin group`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import values
from ocean.cli.groups import group_row
from ocean.cli.options import Json, Target, connect, group
from ocean.cli.terminal import ExitCode, fail, listing, report, show

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Group

Members = Annotated[list[str], typer.Argument(metavar="USER...", help="E-mail addresses or ids.")]

app = group("Teams with a shared GPU cap and shared Volumes.")


@app.command("list")
def list_groups(json: Json = False) -> None:
    """List every group."""
    listing(connect().groups.list(all=True), json, group_row, "No groups. Make one: `ocean admin group create NAME`.")


@app.command()
def create(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    members: Annotated[list[str] | None, typer.Argument(metavar="USER...", help="E-mail addresses or ids.")] = None,
    gpus: Annotated[int | None, typer.Option(metavar="N", help="The most that its members hold together.")] = None,
    storage: Annotated[
        str | None, typer.Option(metavar="SIZE", help="For all its Volumes. By default a user's.")
    ] = None,
    json: Json = False,
) -> None:
    """Make a group."""
    ocean = connect()
    _show(ocean.groups.create(name, members=_ids(ocean, members or []), gpus=gpus, storage=storage), json)


@app.command("show")
def show_group(target: Target, json: Json = False) -> None:
    """Show a group."""
    _show(connect().groups.find(target, all=True), json)


@app.command()
def edit(
    target: Target,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="A new name.")] = None,
    gpus: Annotated[str | None, typer.Option(metavar="N", help="The most that its members hold, or `none`.")] = None,
    storage: Annotated[
        str | None, typer.Option(metavar="SIZE", help="For its Volumes, or `none` for a user's.")
    ] = None,
    json: Json = False,
) -> None:
    """Change its name or caps. What you leave out stays."""
    if (name, gpus, storage) == (None, None, None):
        fail("Give --name, --gpus or --storage.", ExitCode.USAGE)
    groups = connect().groups
    changed = groups.change(
        groups.find(target, all=True).id,
        name=values.kept(name),
        gpus=values.cap(gpus, "--gpus", values.whole_number),
        storage=values.cap(storage, "--storage", values.size),
    )
    _show(changed, json)


@app.command()
def add(target: Target, members: Members, json: Json = False) -> None:
    """Add users to a group."""
    ocean = connect()
    _show(ocean.groups.change(ocean.groups.find(target, all=True).id, add=_ids(ocean, members)), json)


@app.command()
def remove(target: Target, members: Members, json: Json = False) -> None:
    """Take users out of a group. Their workloads that mount its Volumes are ended."""
    ocean = connect()
    _show(ocean.groups.change(ocean.groups.find(target, all=True).id, remove=_ids(ocean, members)), json)


@app.command()
def delete(target: Target, json: Json = False) -> None:
    """Delete a group."""
    groups = connect().groups
    found = groups.find(target, all=True)
    groups.delete(found.id)
    report(found, json, f'Deleted the group "{found.name}".')


def _ids(ocean: "Ocean", members: list[str]) -> list[str]:
    return [ocean.users.find(each).id for each in members]


def _show(found: "Group", json: bool) -> None:
    row = group_row(found)
    caps = {"GPUs": row["gpus"], "Storage": row["storage"]}
    show(found, json, {"Name": found.name, "Id": found.id, **caps, "Members": row["members"] or "none"})
