"""`ocean admin request` and `ocean admin rule`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import terminal, usage, values, wording
from ocean.cli.admin import efficiency
from ocean.cli.capacity import show_calendar
from ocean.cli.options import Json, Note, WithStatus, connect, group

if TYPE_CHECKING:
    from ocean import Ocean

Id = Annotated[str, typer.Argument(metavar="REQUEST", help="Its id, or the e-mail address of a user who has only one.")]
Gpus = Annotated[int | None, typer.Option(metavar="N", help="Grant this total instead.")]
Storage = Annotated[str | None, typer.Option(metavar="SIZE", help="Grant this total instead.")]
Start = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Begin on this day instead.")]
End = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="End on this day instead.")]

app = group("Decide quota requests, and change grants.")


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
    """Show a quota request, the calendar for its period, and its owner's past use."""
    ocean = connect()
    request = ocean.quota_requests.get(_meant(ocean, id, "pending"))
    if json:
        terminal.print_json(request)
        return
    fields = {
        "Id": request.id,
        "Owner": f"{request.owner.name} ({request.owner.id})",
        "Asks for": wording.period(request.requested or request),
        "Granted": request.requested and wording.period(request),
        "Reason": request.reason,
        "Extends": request.extends,
        "Status": f"{request.status}, by the lab's rule" if request.by_rule else request.status,
        "Decided": request.decided_by and f"{wording.when(request.decided_at)} by {request.decided_by.name}",
        "Note": request.note,
        "Past use": usage.total(ocean.accounting.get(user=request.owner.id)),
        "Efficiency": efficiency.of_user(ocean, request.owner.id),
        "Storage": request.storage and wording.storage_use(ocean.users.storage(request.owner.id)),
    }
    terminal.show(request, json, fields)
    if request.gpus:
        terminal.say()
        show_calendar(ocean.calendar(request=request.id))


@app.command()
def approve(
    id: Id,
    gpus: Gpus = None,
    storage: Storage = None,
    start: Start = None,
    end: End = None,
    note: Note = "",
    json: Json = False,
) -> None:
    """Grant a quota request, as it is or amended."""
    ocean = connect()
    request = ocean.quota_requests.approve(
        _meant(ocean, id, "pending"), note, gpus=gpus, storage=storage, start=start, end=end
    )
    terminal.report(request, json, f"Granted {request.owner.name} {wording.period(request)}.")


@app.command()
def reject(id: Id, note: Note = "", json: Json = False) -> None:
    """Turn a quota request down."""
    ocean = connect()
    request = ocean.quota_requests.reject(_meant(ocean, id, "pending"), note)
    terminal.report(request, json, f"Rejected the request of {request.owner.name} for {wording.period(request)}.")


@app.command()
def amend(
    id: Id,
    gpus: Gpus = None,
    storage: Storage = None,
    start: Start = None,
    end: End = None,
    note: Note = "",
    json: Json = False,
) -> None:
    """Change a grant. What you leave out stays."""
    if (gpus, storage, start, end) == (None,) * 4:
        terminal.fail("Give --gpus, --storage, --start or --end.", terminal.ExitCode.USAGE)
    ocean = connect()
    request = ocean.quota_requests.amend(
        _meant(ocean, id, "approved"), gpus=gpus, storage=storage, start=start, end=end, note=note
    )
    terminal.report(request, json, f"The grant of {request.owner.name} is now {wording.period(request)}.")


@app.command()
def revoke(id: Id, note: Note = "", json: Json = False) -> None:
    """End a grant now."""
    ocean = connect()
    request = ocean.quota_requests.revoke(_meant(ocean, id, "approved"), note)
    terminal.report(request, json, f"Revoked the grant of {request.owner.name}: {wording.period(request)}.")


def rule(
    gpus: Annotated[str | None, typer.Option(metavar="N", help="The largest total of GPUs, or `none`.")] = None,
    storage: Annotated[
        str | None, typer.Option(metavar="SIZE", help="The largest total of storage, or `none`.")
    ] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="The longest period.")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Approve nothing by rule.")] = False,
    json: Json = False,
) -> None:
    """Show or change the rule that approves small requests at once."""
    if clear:
        gpus = storage = values.NONE
    lab = connect().approval_rule
    now = lab.get()
    if (gpus, storage, days) != (None, None, None):
        now = lab.set(
            gpus=now.gpus if gpus is None else values.or_none(gpus, "--gpus", values.whole_number) or 0,
            storage=now.storage if storage is None else values.or_none(storage, "--storage", values.size),
            days=now.days if days is None else days,
        )
    if now.gpus or now.storage:
        sentence = f"Approved at once: up to {wording.amounts(now)}, for up to {wording.counted(now.days, 'day')}."
    else:
        sentence = "No request is approved by rule. Set one: `ocean admin rule --gpus 2 --days 3`."
    terminal.report(now, json, sentence)


def _meant(ocean: "Ocean", id_or_email: str, status: str) -> str:
    if "@" not in id_or_email:
        return id_or_email
    owner = ocean.users.find(id_or_email).id
    ids = [each.id for each in ocean.quota_requests.list(status=status, all=True) if each.owner.id == owner]
    if not ids:
        terminal.fail(f"{id_or_email} has no {status} quota request. See `ocean admin request list --all`.")
    if len(ids) > 1:
        terminal.fail(f"{id_or_email} has several. Choose one by its id: {', '.join(ids)}.", terminal.ExitCode.USAGE)
    return ids[0]
