"""`ocean admin notice`, `names` and `audit`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli.options import Json, Limit, Search, connect
from ocean.cli.terminal import ExitCode, fail, newest, report
from ocean.cli.wording import Fields, notice_line, when

if TYPE_CHECKING:
    from ocean.models import AuditEntry


def notice(
    text: Annotated[str | None, typer.Argument(metavar="TEXT")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Take it down.")] = False,
    json: Json = False,
) -> None:
    """Show, post or take down the notice to all users."""
    if clear and text is not None:
        fail("Give either a text or --clear.", ExitCode.USAGE)
    board = connect().notice
    current = board.set(text or "") if clear or text is not None else board.get()
    report(current, json, notice_line(current) or "There is no notice.")


def names(
    show: Annotated[bool | None, typer.Option("--show/--hide", show_default=False, help="Change it.")] = None,
    json: Json = False,
) -> None:
    """Whether researchers see who holds each GPU."""
    ocean = connect()
    shown = (ocean.cluster() if show is None else ocean.change_cluster(show_names=show)).show_names
    report({"show_names": shown}, json, f"{'Everyone sees' if shown else 'Only admins see'} who holds each GPU.")


def audit(
    search: Search = None,
    actor: Annotated[str | None, typer.Option(metavar="USER", help="Only theirs: an e-mail address or an id.")] = None,
    limit: Limit = 30,
    json: Json = False,
) -> None:
    """List who did what, newest first."""
    ocean = connect()
    entries = ocean.audit.list(search=search, actor=ocean.users.find(actor).id if actor else None)
    newest(entries, limit, json, _row, "No such entries.")


def _row(entry: "AuditEntry") -> Fields:
    return {
        "at": when(entry.at),
        "actor": entry.actor.name,
        "action": entry.action,
        "object": entry.object_name or entry.object_id,
        "owner": entry.owner and entry.owner.name,
        "detail": entry.detail,
    }
