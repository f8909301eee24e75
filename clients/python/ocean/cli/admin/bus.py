"""`ocean admin bus-credentials` and `ocean admin parked`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli.options import Json, connect, group
from ocean.cli.terminal import listing, report, show
from ocean.cli.wording import Fields, when

if TYPE_CHECKING:
    from ocean.models import ParkedEvent

parked = group("Events that a service kept failing on.")


def bus_credentials(json: Json = False) -> None:
    """Print the read-only credential for following events on the bus."""
    found = connect().bus.credentials()
    show(found, json, {"URL": found.url, "User": found.user, "Password": found.password, "Subjects": found.subjects})


@parked.command("list")
def list_parked(json: Json = False) -> None:
    """List the parked events."""
    listing(connect().bus.parked(), json, _row, "No event is parked.")


@parked.command()
def replay(
    id: Annotated[str, typer.Argument(metavar="ID", help="From `ocean admin parked list`.")], json: Json = False
) -> None:
    """Deliver a parked event again."""
    connect().bus.replay(id)
    report({"id": id}, json, f"Replayed {id}.")


def _row(event: "ParkedEvent") -> Fields:
    where = {"consumer": event.consumer, "subject": event.subject}
    return {"id": event.id, "at": when(event.at), **where, "error": event.error}
