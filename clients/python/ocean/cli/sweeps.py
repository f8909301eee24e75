"""`ocean sweep`."""

from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import drawing, prompts, terminal, values, wording
from ocean.cli.following import left_running
from ocean.cli.options import Everyone, Json, Limit, Newest, Reason, Search, WithStatus, Yes, connect, group
from ocean.cli.terminal import ExitCode, fail, report, say

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Sweep

_SHOWN_FAILURES = 20
_SHOWN_VALUES = 10

app = group()


@app.command("list")
def list_sweeps(
    status: WithStatus = None, search: Search = None, limit: Limit = 30, everyone: Everyone = False, json: Json = False
) -> None:
    """List your sweeps, newest first."""
    sweeps = connect().sweeps.list(status=status, search=search, all=everyone)
    empty = "No such sweeps." if search or status else "No sweeps. Run one: `ocean run --grid lr=0.1,0.01 -- COMMAND`."
    terminal.newest(sweeps, limit, json, lambda sweep: sweep_row(sweep, everyone), empty)


@app.command()
def show(name: Newest, json: Json = False) -> None:
    """Show a sweep's progress, and its failed runs."""
    ocean = connect()
    sweep = ocean.sweeps.get(ocean.sweeps.find(name).id)  # a name is found in the list, which leaves the grid out
    fields = {
        "Name": sweep.name,
        "Id": sweep.id,
        "Owner": sweep.owner.name,
        "Status": sweep.status,
        "Reason": sweep.reason,
        "Jobs": _progress(sweep),
        "Type": sweep.type,
        "Command": wording.command(sweep.command),
        "Grid": "  ".join(f"{key}={_some(choices)}" for key, choices in (sweep.grid or {}).items()),
        "After": ", ".join(sweep.after),
        "At once": sweep.max_running,
        "Priority": sweep.priority or None,
        "Time limit": wording.duration(sweep.time_limit),
        "Created": wording.when(sweep.created_at),
        "Ended": wording.when(sweep.ended_at),
    }
    terminal.show(sweep, json, fields)
    if not json:
        _failures(ocean, sweep)


@app.command()
def watch(name: Newest, json: Json = False) -> None:
    """Follow its progress until it ends or is held. Exits with 0 if every run succeeded."""
    from ocean.resources.sweeps import at_rest

    ocean = connect()
    sweep = ocean.sweeps.find(name)
    with left_running("The sweep goes on."), terminal.changing_line() as show_line:
        for now in ocean.sweeps.watch(sweep.id):
            if not json:
                show_line(_progress(now), now.reason)
            if at_rest(now):
                break
    terminal.print_json(now) if json else _failures(ocean, now)
    if any(count for status, count in now.jobs.items() if status != "succeeded"):
        raise typer.Exit(int(ExitCode.FAILED))


@app.command("set")
def change(
    name: Newest,
    max_running: Annotated[str | None, typer.Option(metavar="N", help="How many run at once, or `none`.")] = None,
    priority: Annotated[int | None, typer.Option(metavar="N", help="Among your own Jobs.")] = None,
    time_limit: Annotated[str | None, typer.Option(metavar="TIME", help="Of each run, or `none`.")] = None,
    json: Json = False,
) -> None:
    """Change its cap, priority or time limit. What you leave out stays."""
    if (max_running, priority, time_limit) == (None, None, None):
        fail("Give --max-running, --priority or --time-limit.", ExitCode.USAGE)
    sweeps = connect().sweeps
    sweep = sweeps.change(
        sweeps.find(name).id,
        max_running=values.cap(max_running, "--max-running", values.whole_number),
        priority=values.kept(priority),
        time_limit=values.cap(time_limit, "--time-limit", values.duration),
    )
    at_once = f"at most {sweep.max_running} at once" if sweep.max_running else "no cap"
    limit = f"{wording.duration(sweep.time_limit)} for each run" if sweep.time_limit else "no time limit"
    report(sweep, json, f'The sweep "{sweep.name}" ({sweep.id}): {at_once}, priority {sweep.priority}, {limit}.')


@app.command()
def hold(name: Newest, json: Json = False) -> None:
    """Start no more of its runs. Those that run go on."""
    sweeps = connect().sweeps
    _report(sweeps.hold(sweeps.find(name).id), json)


@app.command()
def release(name: Newest, json: Json = False) -> None:
    """Let it go on, also after its canary failed."""
    sweeps = connect().sweeps
    _report(sweeps.release(sweeps.find(name).id), json)


@app.command()
def rerun_failed(name: Newest, json: Json = False) -> None:
    """Queue its failed runs again."""
    sweeps = connect().sweeps
    _report(sweeps.rerun_failed(sweeps.find(name).id), json)


@app.command()
def cancel(name: Newest, reason: Reason = "", json: Json = False) -> None:
    """Cancel each of its Jobs that has not ended."""
    sweeps = connect().sweeps
    _report(sweeps.cancel(sweeps.find(name).id, reason), json)


@app.command()
def delete(name: Newest, yes: Yes = False, json: Json = False) -> None:
    """End a sweep, and delete its Jobs and their output."""
    sweeps = connect().sweeps
    sweep = sweeps.find(name)
    jobs = wording.counted(sum(sweep.jobs.values()), "Job")
    prompts.confirm(yes, f'Delete the sweep "{sweep.name}", with its {jobs} and all output?')
    sweeps.delete(sweep.id)
    report(sweep, json, f'Deleted the sweep "{sweep.name}" ({sweep.id}).')


def _failures(ocean: "Ocean", sweep: "Sweep") -> None:
    failed = sum(count for status, count in sweep.jobs.items() if status == "failed")
    if not failed:
        return
    jobs = islice(ocean.jobs.list(sweep=sweep.id, status="failed"), _SHOWN_FAILURES)
    if rows := [wording.run_row(job) for job in sorted(jobs, key=lambda job: job.index or 0)]:
        say()
        terminal.table(rows)
    if failed > _SHOWN_FAILURES:
        say(f"And {failed - _SHOWN_FAILURES} more: `ocean job list --sweep {sweep.id} -s failed -L 0`.")
    say(f"Run the failed ones again: `ocean sweep rerun-failed {sweep.id}`.")


def _report(sweep: "Sweep", json: bool) -> None:
    state = "has ended" if sweep.status == "ended" else f"is {sweep.status}"
    report(sweep, json, f'The sweep "{sweep.name}" ({sweep.id}) {state}: {wording.tally(sweep)}.')


def _progress(sweep: "Sweep") -> str:
    ended, total = sum(count for status, count in sweep.jobs.items() if status.ended), sum(sweep.jobs.values())
    return f"{drawing.bar(ended, total, 20)} {ended} of {total} ended: {wording.tally(sweep)}".lstrip()


def _some(choices: list[str]) -> str:
    more = len(choices) - _SHOWN_VALUES
    shown = (f'"{choice}"' if "," in choice else choice for choice in choices[:_SHOWN_VALUES])
    return ",".join(shown) + (f" and {more} more" if more > 0 else "")


def sweep_row(sweep: "Sweep", with_owner: bool) -> wording.Fields:
    return {
        "id": sweep.id,
        **({"owner": sweep.owner.name} if with_owner else {}),
        "name": sweep.name,
        "status": sweep.status,
        "jobs": wording.tally(sweep),
        "reason": sweep.reason,
    }
