"""`ocean admin request`."""

from typing import Annotated

import typer

from ocean.cli import terminal, wording
from ocean.cli.options import Json, Note, WithStatus, connect, group

Id = Annotated[str, typer.Argument(metavar="ID", help="From `ocean admin request list`.")]

app = group("Decide quota requests.")


@app.command("list")
def list_requests(
    status: WithStatus = None,
    decided_too: Annotated[bool, typer.Option("--all", help="The decided ones too.")] = False,
    json: Json = False,
) -> None:
    """List everyone's pending quota requests."""
    status = status or (None if decided_too else "pending")
    found = connect().quota_requests.list(status=status, all=True)
    empty = f"No {status} quota requests." if status else "No quota requests."
    terminal.listing(found, json, lambda each: wording.request_row(each, with_owner=True), empty)


@app.command()
def show(id: Id, json: Json = False) -> None:
    """Show a quota request."""
    request = connect().quota_requests.get(id)
    fields = {
        "Id": request.id,
        "Owner": f"{request.owner.name} ({request.owner.id})",
        "Asks for": wording.period(request.requested or request),
        "Granted": request.requested and wording.period(request),
        "Reason": request.reason,
        "Status": request.status,
        "Decided": request.decided_by and f"{wording.when(request.decided_at)} by {request.decided_by.name}",
        "Note": request.note,
    }
    terminal.show(request, json, fields)


@app.command()
def approve(
    id: Id,
    gpus: Annotated[int | None, typer.Option(metavar="N", help="Grant this total instead.")] = None,
    start: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Begin on this day instead.")] = None,
    end: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="End on this day instead.")] = None,
    note: Note = "",
    json: Json = False,
) -> None:
    """Grant a quota request, as it is or amended."""
    request = connect().quota_requests.approve(id, note, gpus=gpus, start=start, end=end)
    terminal.report(request, json, f"Granted {request.owner.name} {wording.period(request)}.")


@app.command()
def reject(id: Id, note: Note = "", json: Json = False) -> None:
    """Turn a quota request down."""
    request = connect().quota_requests.reject(id, note)
    terminal.report(request, json, f"Rejected the request of {request.owner.name} for {wording.period(request)}.")
