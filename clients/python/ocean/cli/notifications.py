"""`ocean notifications`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import values, wording
from ocean.cli.options import OCCASIONS, Json, Limit, connect, group
from ocean.cli.terminal import newest, report, tell

if TYPE_CHECKING:
    from ocean.models import Notification

Unread = Annotated[bool, typer.Option("--unread", help="Only the unread ones.")]

app = group()


@app.callback(invoke_without_command=True, no_args_is_help=False)
def notifications(context: typer.Context, unread: Unread = False, limit: Limit = 30, json: Json = False) -> None:
    if context.invoked_subcommand is None:
        list_notifications(unread, limit, json)


@app.command("list")
def list_notifications(unread: Unread = False, limit: Limit = 30, json: Json = False) -> None:
    """List them, newest first, as with no command."""
    empty = "No unread notifications." if unread else "No notifications."
    newest(connect().notifications.list(unread=unread), limit, json, _row, empty)


@app.command()
def read(json: Json = False) -> None:
    """Mark them all as read."""
    connect().notifications.mark_read()
    report({"unread": 0}, json, "Marked all as read.")


@app.command()
def email(
    occasions: Annotated[list[str] | None, typer.Argument(metavar="OCCASION...", help=OCCASIONS)] = None,
    json: Json = False,
) -> None:
    """Show or choose what you also get by e-mail."""
    own = connect().notifications
    chosen = own.set_preferences(email=values.occasions(occasions)) if occasions else own.preferences()
    report(chosen, json, f"By e-mail: {', '.join(chosen.email) or 'nothing'}.")
    if not chosen.email_available:
        tell("This Ocean sends no e-mail until an admin sets it up: `ocean admin notifications smtp`.")


def _row(notification: "Notification") -> wording.Fields:
    return {
        "at": wording.when(notification.created_at),
        "status": "" if notification.read else "unread",
        "occasion": notification.occasion,
        "text": " ".join(notification.text.split()),
    }
