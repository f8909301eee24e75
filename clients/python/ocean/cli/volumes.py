"""`ocean volume`."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import figures, prompts, terminal
from ocean.cli.options import Everyone, Json, Search, Target, WithStatus, Yes, connect, group
from ocean.cli.wording import Fields, size, when
from ocean.errors import OceanError

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Volume

app = group()


@app.command()
def create(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    capacity: Annotated[str, typer.Argument(metavar="SIZE", help="Such as 512Mi or 10Gi.")],
    group: Annotated[
        str | None, typer.Option("--group", metavar="GROUP", help="Share it with this group of yours.")
    ] = None,
    json: Json = False,
) -> None:
    """Make a Volume."""
    volume = connect().volumes.create(name, capacity, group=group)
    terminal.report(volume, json, f'Made the Volume "{volume.full_name}" of {size(volume, "size")}.')


@app.command("list")
def list_volumes(
    status: WithStatus = None,
    search: Search = None,
    deleted: Annotated[bool, typer.Option("--deleted", help="Those that can be restored, instead.")] = False,
    everyone: Everyone = False,
    json: Json = False,
) -> None:
    """List your Volumes, your groups', and those that are shared with you."""
    volumes = connect().volumes.list(status=status, search=search, all=everyone, deleted=deleted)
    empty = "No such Volumes." if search or deleted else "No Volumes. Make one: `ocean volume create NAME SIZE`."
    terminal.listing(volumes, json, lambda volume: _row(volume, everyone), empty)


@app.command()
def show(name: Target, json: Json = False) -> None:
    """Show a Volume, and how full it is now."""
    ocean = connect()
    volume, files = ocean.volumes.find(name), None
    try:
        usage = ocean.volumes.measure(volume.id)
        volume.used_bytes, volume.measured_at, files = usage.used_bytes, usage.measured_at, usage.files
    except OceanError as error:
        if error.status != 403:  # an admin sees another's Volume, and not into it
            terminal.tell(f"It could not be measured now. {error.detail}")
    fields = {heading.capitalize(): value for heading, value in _row(volume, with_owner=True).items()}
    more = {"Files": files, "Measured": when(volume.measured_at), "Created": when(volume.created_at)}
    terminal.show(volume, json, fields | more)


@app.command()
def grow(
    name: Target,
    capacity: Annotated[str, typer.Argument(metavar="SIZE", help="The new total, such as 50Gi.")],
    json: Json = False,
) -> None:
    """Make a Volume larger."""
    volumes = connect().volumes
    volume = volumes.grow(volumes.find(name).id, capacity)
    terminal.report(
        volume, json, f'The Volume "{volume.full_name}" has {size(volume, "size")}. {volume.reason}'.strip()
    )


@app.command()
def share(name: Target, email: Annotated[str, typer.Argument(metavar="EMAIL")], json: Json = False) -> None:
    """Let a colleague read all of it but your home folder."""
    volumes = connect().volumes
    volume = volumes.share(volumes.find(name).id, email)
    terminal.report(
        volume, json, f'{email} can now read "{volume.owner.name}/{volume.name}", but for your home folder.'
    )


@app.command()
def unshare(
    name: Target,
    who: Annotated[
        str | None, typer.Argument(metavar="READER", help="As `ocean volume show` names them. By default the only one.")
    ] = None,
    json: Json = False,
) -> None:
    """Stop sharing it with a colleague. Their workloads that mount it end."""
    volumes = connect().volumes
    volume = volumes.find(name)
    if not volume.readers:
        terminal.fail(f'You share "{volume.full_name}" with nobody.')
    meant = [each for each in volume.readers if who in (None, each.id, each.name)]
    if len(meant) != 1:
        choices = ", ".join(f'"{each.name}" ({each.id})' for each in volume.readers)
        terminal.fail(f"Choose a reader by name or id: {choices}.", terminal.ExitCode.USAGE)
    volumes.unshare(volume.id, meant[0].id)
    terminal.report(volumes.get(volume.id), json, f'{meant[0].name} can no longer read "{volume.full_name}".')


@app.command()
def delete(
    name: Target,
    forever: Annotated[
        bool, typer.Option("--forever", help="With no way to restore it. Also for one that was deleted before.")
    ] = False,
    yes: Yes = False,
    json: Json = False,
) -> None:
    """Delete a Volume. It can be restored for seven days."""
    ocean = connect()
    volume = _present_or_deleted(ocean, name) if forever else ocean.volumes.find(name)
    way_back = "for ever" if forever else "(it can be restored for seven days)"
    prompts.confirm(yes, f'Delete the Volume "{volume.full_name}" and all of its files {way_back}?')
    ocean.volumes.delete(volume.id, forever=forever)
    undo = " for ever." if forever else f". Undo that: `ocean volume restore {shlex.quote(volume.full_name)}`."
    terminal.report(volume, json, f'Deleted the Volume "{volume.full_name}"{undo}')


@app.command()
def restore(
    name: Target,
    new_name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="If another Volume has taken its own.")
    ] = None,
    json: Json = False,
) -> None:
    """Bring back a deleted Volume, with its files."""
    from ocean.lookup import ID

    volumes = connect().volumes
    volume = volumes.restore(name if ID.fullmatch(name) else volumes.find(name, deleted=True).id, name=new_name)
    terminal.report(volume, json, f'Restored the Volume "{volume.full_name}".')


def _present_or_deleted(ocean: "Ocean", name: str) -> "Volume":
    """Someone who means to free a deleted Volume's room must not lose the one that has its name now."""
    from ocean import lookup

    found: dict[str, Volume] = {}
    for deleted in (False, True):
        try:
            volume = ocean.volumes.find(name, deleted=deleted)
            found[volume.id] = volume
        except OceanError as error:
            if error.status != 404:
                raise
    if len(found) > 1:
        present, gone = found
        way_out = f"Choose by id: {gone} is the deleted one, and {present} the present one."
        terminal.fail(f'Two Volumes are named "{name}". {way_out}', terminal.ExitCode.USAGE)
    return lookup.only(name, "Volume", list(found.values()))


def _row(volume: "Volume", with_owner: bool) -> Fields:
    used, readers = volume.used_bytes, ", ".join(each.name for each in volume.readers)
    return {
        "id": volume.id,
        **({"owner": volume.owner.name} if with_owner else {}),
        "name": volume.full_name,
        "status": "deleted" if volume.deleted else volume.status,
        "size": size(volume, "size"),
        "used": figures.UNKNOWN if used is None else f"{figures.size(used)} ({used / volume.size:.0%})",
        "shared": "read-only" if volume.read_only else readers and f"with {readers}",
        "reason": f"Can be restored until {when(volume.restorable_until)}." if volume.deleted else volume.reason,
    }
