"""`ocean job`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import terminal, values, wording
from ocean.cli.options import Everyone, Json, Limit, Newest, Reason, Search, WithStatus, connect, group
from ocean.cli.terminal import ExitCode, fail, report, say

if TYPE_CHECKING:
    from ocean.models import Job, Run

app = group()


@app.command("list")
def list_jobs(
    status: WithStatus = None,
    name: Annotated[str | None, typer.Option("--name", "-n", metavar="NAME", help="Only with this name.")] = None,
    sweep: Annotated[str | None, typer.Option("--sweep", metavar="SWEEP", help="Only the runs of this sweep.")] = None,
    with_runs: Annotated[bool, typer.Option("--with-runs", help="Also the runs of all sweeps.")] = False,
    search: Search = None,
    limit: Limit = 30,
    everyone: Everyone = False,
    json: Json = False,
) -> None:
    """List your separate Jobs, newest first."""
    ocean = connect()
    sweep = None if sweep is None else ocean.sweeps.find(sweep).id
    in_sweep = None if sweep or with_runs or name else False
    jobs = ocean.jobs.list(status=status, name=name, sweep=sweep, in_sweep=in_sweep, search=search, all=everyone)
    left_out = in_sweep is False and next(ocean.sweeps.list(all=everyone), None)
    narrowed = search or status or name or sweep or left_out
    empty = "No such Jobs." if narrowed else "No Jobs. Run one: `ocean run -- COMMAND`."
    terminal.newest(
        jobs, limit, json, wording.run_row if sweep else lambda job: wording.workload_row(job, everyone), empty
    )
    if left_out:
        terminal.tell("The runs of sweeps are left out. See `ocean sweep list`, or add --sweep SWEEP or --with-runs.")


@app.command()
def show(name: Newest, json: Json = False) -> None:
    """Show a Job, and its attempts."""
    jobs = connect().jobs
    job = jobs.get(jobs.find(name).id)  # a name is found in the list, which leaves the attempts out
    more = {
        "Command": wording.command(job.command),
        "Variables": ", ".join(job.env or ()),
        "Snapshot": job.code and job.code.snapshot,
        "Commit": wording.commit(job.code),
        "Image digest": job.image_digest,
        "Folder": wording.folder(job),
        "Starts in": job.code and job.code.workdir,
        "Rerun of": job.rerun_of,
        "Sweep": job.sweep and f"{job.sweep}, index {job.index}",
        "Values": wording.values(job),
        "After": ", ".join(job.after),
        "Time limit": wording.duration(job.time_limit),
        "Preemptible": "yes" if job.preemptible else None,
        "Priority": job.priority or None,
        "Bumped": wording.when(job.bumped_at),
        "Retries": job.retries or None,
        "Attempt": job.attempt if job.attempt > 1 else None,
        "Exit code": job.exit_code,
    }
    terminal.show(job, json, {**wording.workload_fields(job), **more})
    if not json and job.runs and job.attempt > 1:
        say()
        terminal.table([_attempt_row(run) for run in job.runs])


@app.command()
def schema() -> None:
    """Print the JSON Schema of the YAML files that `ocean run -f` reads."""
    from ocean_shared.contracts import job_file

    terminal.print_json(job_file.schema())


@app.command()
def hold(name: Newest, json: Json = False) -> None:
    """Keep a queued Job from starting."""
    jobs = connect().jobs
    job = jobs.hold(jobs.find(name).id)
    _report(job, json, f"is held. Let it start: `ocean job release {job.id}`")


@app.command()
def release(name: Newest, json: Json = False) -> None:
    """Let a held Job start."""
    jobs = connect().jobs
    _report(jobs.release(jobs.find(name).id), json, "is released")


@app.command()
def first(name: Newest, json: Json = False) -> None:
    """Put a queued Job ahead of your other Jobs."""
    jobs = connect().jobs
    job = jobs.put_first(jobs.find(name).id)
    _report(job, json, f"goes first among its owner's Jobs, with priority {job.priority}")


@app.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a number
def priority(
    name: Newest,
    level: Annotated[int, typer.Argument(metavar="N", help="The highest goes first. A Job begins with 0.")],
    json: Json = False,
) -> None:
    """Set a Job's priority among your own."""
    jobs = connect().jobs
    job = jobs.change(jobs.find(name).id, priority=level)
    _report(job, json, f"has priority {job.priority}")


@app.command()
def extend(
    name: Newest,
    by: Annotated[str | None, typer.Argument(metavar="TIME", help="How much longer, such as 2h.")] = None,
    to: Annotated[str | None, typer.Option(metavar="TIME", help="The whole limit instead, or `none`.")] = None,
    json: Json = False,
) -> None:
    """Change a Job's time limit."""
    if (by is None) == (to is None):
        fail("Give either how much longer, as in `ocean job extend NAME 2h`, or --to.", ExitCode.USAGE)
    jobs = connect().jobs
    job = jobs.find(name)
    if by is None:
        limit = values.cap(to, "--to", values.duration)
    elif job.time_limit is None:
        fail(f'The Job "{job.name}" has no time limit. Give it one with --to.')
    else:
        limit = job.time_limit + values.duration(by, "the time")
    job = jobs.change(job.id, time_limit=limit)
    _report(
        job, json, f"may run for {wording.duration(job.time_limit)} in all" if job.time_limit else "has no time limit"
    )


@app.command()
def retry(name: Newest, json: Json = False) -> None:
    """Queue a failed or cancelled Job again. Its output stays."""
    jobs = connect().jobs
    job = jobs.retry(jobs.find(name).id)
    _report(job, json, f"is queued again. Follow it: `ocean logs -f {job.id}`")


@app.command()
def cancel(name: Newest, reason: Reason = "", json: Json = False) -> None:
    """End a Job. Its record and output stay."""
    ocean = connect()
    job = ocean.jobs.cancel(ocean.jobs.find(name).id, reason)
    report(job, json, f'The Job "{job.name}" ({job.id}): {wording.status(job)}.')


@app.command()
def delete(name: Newest, json: Json = False) -> None:
    """End a Job, and delete its record and output."""
    ocean = connect()
    job = ocean.jobs.find(name)
    ocean.jobs.delete(job.id)
    report(job, json, f'Deleted the Job "{job.name}" ({job.id}).')


def _report(job: "Job", json: bool, news: str) -> None:
    report(job, json, f'The Job "{job.name}" ({job.id}) {news}.')


def _attempt_row(run: "Run") -> wording.Fields:
    return {
        "attempt": run.attempt,
        "nodes": ", ".join(run.nodes),
        "started": wording.when(run.started_at),
        "ended": wording.when(run.ended_at),
        "outcome": wording.ending(run).removeprefix("was "),
        "reason": run.reason,
    }
