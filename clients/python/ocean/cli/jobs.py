"""`ocean job`, `ocean logs` and `ocean sweep`."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import terminal, wording
from ocean.cli.options import Everyone, Json, Limit, Reason, Search, WithStatus, connect, group
from ocean.cli.terminal import report, say, tell
from ocean.cli.waiting import until_started

if TYPE_CHECKING:
    from ocean.models import Sweep
    from ocean.resources.logs import Log

Newest = Annotated[str, typer.Argument(metavar="NAME", help="An id, or a name for the newest of that name.")]

app = group("The commands that you ran with `ocean run`.")
sweeps = group("The Jobs of one `ocean run --repeat`.")


def logs(
    name: Newest,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on until the Job ends.")] = False,
    offset: Annotated[int, typer.Option(metavar="BYTES", help="Skip this many bytes.")] = 0,
) -> None:
    """Print a Job's output."""
    ocean = connect()
    job = ocean.jobs.find(name)
    if follow:
        until_started(ocean.jobs.watch(job.id))
    copy_output(ocean.jobs.logs(job.id, offset=offset, follow=follow))


def copy_output(log: "Log") -> None:
    for piece in log:
        terminal.write(piece)
    if log.state() == "incomplete":
        tell("Warning: this output is incomplete. Its end was lost with its node, or was beyond the size limit.")


@app.command("list")
def list_jobs(
    status: WithStatus = None,
    name: Annotated[str | None, typer.Option("--name", "-n", metavar="NAME", help="Only with this name.")] = None,
    search: Search = None,
    limit: Limit = 30,
    everyone: Everyone = False,
    json: Json = False,
) -> None:
    """List your Jobs, newest first."""
    jobs = connect().jobs.list(status=status, name=name, search=search, all=everyone)
    empty = "No such Jobs." if search else "No Jobs. Run one: `ocean run -- COMMAND`."
    terminal.newest(jobs, limit, json, lambda job: wording.workload_row(job, everyone), empty)


@app.command()
def show(name: Newest, json: Json = False) -> None:
    """Show a Job."""
    job = connect().jobs.find(name)
    more = {
        "Command": job.command if isinstance(job.command, str) else shlex.join(job.command),
        "Variables": ", ".join(job.env or ()),
        "Sweep": job.sweep and f"{job.sweep}, index {job.index}",
        "Exit code": job.exit_code,
    }
    terminal.show(job, json, {**wording.workload_fields(job), **more})


@app.command()
def cancel(name: Newest, reason: Reason = "", json: Json = False) -> None:
    """End a Job. Its record and output stay."""
    ocean = connect()
    job = ocean.jobs.cancel(ocean.jobs.find(name).id, reason)
    report(job, json, f'The Job "{job.name}" ({job.id}): {wording.status(job)}.')


@app.command()
def delete(name: Newest) -> None:
    """End a Job, and delete its record and output."""
    ocean = connect()
    job = ocean.jobs.find(name)
    ocean.jobs.delete(job.id)
    say(f'Deleted the Job "{job.name}" ({job.id}).')


@sweeps.command("show")
def show_sweep(name: Newest, json: Json = False) -> None:
    """Show a sweep and its Jobs."""
    ocean = connect()
    sweep = ocean.sweeps.find(name)
    fields = {"Name": sweep.name, "Id": sweep.id, "Owner": sweep.owner.name, "Created": wording.when(sweep.created_at)}
    terminal.show(sweep, json, {**fields, "Jobs": _tally(sweep)})
    if not json and (jobs := ocean.sweeps.jobs(sweep.id)):
        say()
        terminal.table([{"index": job.index, **wording.workload_row(job, with_owner=False)} for job in jobs])


@sweeps.command("cancel")
def cancel_sweep(name: Newest, reason: Reason = "", json: Json = False) -> None:
    """Cancel each of its Jobs that has not ended."""
    ocean = connect()
    sweep = ocean.sweeps.cancel(ocean.sweeps.find(name).id, reason)
    report(sweep, json, f'The sweep "{sweep.name}" ({sweep.id}): {_tally(sweep)}.')


def _tally(sweep: "Sweep") -> str:
    return ", ".join(f"{count} {status}" for status, count in sweep.jobs.items() if count) or "no Jobs"
