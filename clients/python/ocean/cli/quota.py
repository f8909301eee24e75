"""`ocean quota`."""

from datetime import date, timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import wording
from ocean.cli.options import Everyone, Json, WithStatus, connect, group
from ocean.cli.terminal import ExitCode, fail, listing, print_json, report, say

if TYPE_CHECKING:
    from ocean.models import Quota

app = group("See how many GPUs you may hold, and ask for more.")


@app.callback(invoke_without_command=True, no_args_is_help=False)
def quota(context: typer.Context, json: Json = False) -> None:
    if context.invoked_subcommand is None:
        describe(connect().quota(), json)


def describe(quota: "Quota", json: bool) -> None:
    if json:
        print_json(quota)
        return
    allowed = wording.counted(quota.gpus, "GPU")
    say(f"{quota.gpus_in_use} of {allowed} in use. The lab's default is {quota.default_gpus}.")
    for grant in quota.grants:
        total = wording.counted(grant.gpus, "GPU")
        say(f"Granted: a total of {total} from {grant.start} through {grant.end} ({quota.timezone}).")


@app.command()
def request(
    gpus: Annotated[int, typer.Option(metavar="N", help="The total to hold at once, not how many more.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="What they are for.")],
    start: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The first day. By default today.")] = None,
    end: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The last day, included.")] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="The number of days, in place of --end.")] = None,
    json: Json = False,
) -> None:
    """Ask for a total number of GPUs for a period."""
    if (end is None) == (days is None):
        fail("Give either --end or --days.", ExitCode.USAGE)
    ocean = connect()
    first = ocean.quota().today if start is None else _day(start, "--start")  # the lab's today, not this machine's
    last = _last_day(first, days or 0) if end is None else _day(end, "--end")
    made = ocean.quota_requests.submit(gpus, start=first, end=last, reason=reason)
    report(made, json, f"Asked for {wording.period(made)} ({made.id}). See the decision: `ocean quota requests`.")


@app.command()
def requests(status: WithStatus = None, everyone: Everyone = False, json: Json = False) -> None:
    """List your quota requests, with the admins' notes."""
    found = connect().quota_requests.list(status=status, all=everyone)
    empty = "No quota requests. Make one: `ocean quota request`."
    listing(found, json, lambda each: wording.request_row(each, everyone), empty)


def _day(text: str, option: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        fail(f"Write {option} as a date: YYYY-MM-DD.", ExitCode.USAGE)


def _last_day(first: date, days: int) -> date:
    if not 0 <= days - 1 <= (date.max - first).days:
        fail("Give --days as the length of the period: 1 or more, within the calendar.", ExitCode.USAGE)
    return first + timedelta(days=days - 1)
