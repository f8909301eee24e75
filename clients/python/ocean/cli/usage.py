"""`ocean usage`."""

import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import drawing, terminal, values, wording
from ocean.cli.options import End, Json, connect
from ocean.cli.terminal import ExitCode, fail, say, tell

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Account, AccountLine, AccountRun
    from ocean.resources.accounting import Period


class By(StrEnum):
    USER = "user"
    GROUP = "group"
    MODEL = "model"


def usage(
    by: Annotated[By, typer.Option(help="What to sum by.")] = By.USER,
    start: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="The first day. By default the last 30.")
    ] = None,
    end: End = None,
    user: Annotated[
        str | None, typer.Option("--user", metavar="USER", help="For admins: an e-mail address or an id.")
    ] = None,
    group: Annotated[str | None, typer.Option("--group", metavar="GROUP", help="Of this group of yours.")] = None,
    runs: Annotated[bool, typer.Option("--runs", help="List each run in place of the sums.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV that is safe in a spreadsheet.")] = False,
    json: Json = False,
) -> None:
    """Show GPU-hours: yours, or for an admin everyone's."""
    if csv and json:
        fail("Give --csv or --json, not both.", ExitCode.USAGE)
    period: Period = {"start": values.day(start, "--start"), "end": values.day(end, "--end")}
    ocean = connect()
    period["user"], period["group"] = _whose(ocean, user, group)
    if csv:
        terminal.document(ocean.accounting.runs_csv(**period) if runs else ocean.accounting.csv(by=by, **period))
    elif runs:
        terminal.listing(ocean.accounting.runs(**period), json, _run_row, "No runs with GPUs in this period.")
    elif json:
        terminal.print_json(ocean.accounting.get(by=by, **period))
    else:
        _chart(ocean.accounting.get(by=by, **period))


def total(account: "Account") -> str:
    lent = f", {account.lent_hours:.2f} of them lent" if account.lent_hours else ""
    simulated = " Some are of simulated GPUs." if account.simulated else ""
    return f"{account.gpu_hours:.2f} GPU-hours from {account.start} through {account.end}{lent}.{simulated}"


def _whose(ocean: "Ocean", user: str | None, group: str | None) -> tuple[str | None, str | None]:
    if user is None and group is None:
        return None, None
    me = ocean.me()
    if user is not None:
        user = me.id if user.lower() in (me.id, me.email) else ocean.users.find(user).id
    return user, None if group is None else ocean.groups.find(group, all=me.role == "admin").id


def _chart(account: "Account") -> None:
    if account.items:
        terminal.table([_line_row(line, account) for line in account.items])
    if not sys.stdout.isatty():
        tell(total(account))
        return
    if account.items:
        say()
        say(f"By {account.step}: {drawing.sparkline(account.series)}")
    say(total(account))


def _line_row(line: "AccountLine", account: "Account") -> wording.Fields:
    bar = drawing.bar(line.gpu_hours, account.items[0].gpu_hours, 24, rest=" ")
    return {
        account.by: line.name or "(none)",
        "gpu-hours": f"{line.gpu_hours:.2f}",
        "weighted": f"{line.weighted_hours:.2f}",
        "lent": f"{line.lent_hours:.2f}",
        "runs": line.runs,
        **({"": bar} if bar else {}),
    }


def _run_row(run: "AccountRun") -> wording.Fields:
    part = [f"attempt {run.attempt}" if run.attempt > 1 else "", f"rank {run.rank}" if run.rank else ""]
    return {
        "id": run.workload_id,
        "owner": run.owner.name,
        "name": ", ".join(filter(None, [run.name, *part])),
        "group": run.group and run.group.name,
        "gpus": f"{run.gpus} x {wording.gpu_model(run.gpu_model, run.simulated)}",
        "started": wording.when(run.started_at),
        "gpu-hours": f"{run.gpu_hours:.4f}",
    }
