"""`ocean run`: submits a Job, and behaves as if the command ran here."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import defaults, options, wording
from ocean.cli.jobs import copy_output
from ocean.cli.options import connect
from ocean.cli.terminal import ExitCode, fail, report, tell
from ocean.cli.waiting import until_started
from ocean.errors import Unreachable

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Job, Sweep


def run(
    command: Annotated[
        list[str],
        typer.Argument(metavar="COMMAND", help="After --. One argument is a shell line; several are an argument list."),
    ],
    name: Annotated[
        str | None, typer.Option("--name", "-n", metavar="NAME", help="By default taken from the command.")
    ] = None,
    type: options.Type = None,
    gpus: options.Gpus = None,
    volumes: options.Volumes = None,
    image: options.Image = None,
    env: options.Env = None,
    repeat: Annotated[int | None, typer.Option(metavar="N", help="Submit a sweep of N such Jobs.")] = None,
    preemptible: Annotated[bool, typer.Option("--preemptible", help="Mark it as safe to interrupt.")] = False,
    detach: Annotated[bool, typer.Option("--detach", "-d", help="Print its id, and do not wait.")] = False,
    json: Annotated[bool, typer.Option("--json", help="With --detach, print JSON.")] = False,
) -> None:
    """Run a Job, stream its output, and exit with its code."""
    if json and not detach:
        fail("Standard output carries the Job's output, so --json needs --detach.", ExitCode.USAGE)
    variables = defaults.environment(env)
    ocean = connect()
    name = defaults.job_name(command) if name is None else name
    line = command[0] if len(command) == 1 else command
    type, volumes = defaults.instance_type(ocean, type, gpus), defaults.volumes(ocean, volumes)
    if repeat is None:
        job = ocean.jobs.submit(
            name, line, type=type, volumes=volumes, image=image, env=variables, preemptible=preemptible
        )
        _follow_job(ocean, job, detach, json)
    else:
        sweep = ocean.sweeps.submit(
            name, line, repeat=repeat, type=type, volumes=volumes, image=image, env=variables, preemptible=preemptible
        )
        _follow_sweep(ocean, sweep, detach, json)


def _follow_job(ocean: "Ocean", job: "Job", detach: bool, json: bool) -> None:
    if detach:
        report(job, json, job.id)
        return
    with _left_running(
        f"The Job goes on. Follow it: `ocean logs -f {job.id}`. Cancel it: `ocean job cancel {job.id}`."
    ):
        tell(f'Submitted the Job "{job.name}" ({job.id}).')
        raise typer.Exit(_see_through(ocean, job))


def _follow_sweep(ocean: "Ocean", sweep: "Sweep", detach: bool, json: bool) -> None:
    if detach:
        report(sweep, json, sweep.id)
        return
    ways = f"See it: `ocean sweep show {sweep.id}`. Cancel it: `ocean sweep cancel {sweep.id}`."
    with _left_running(f"The sweep goes on. {ways}"):
        tell(f'Submitted the sweep "{sweep.name}" ({sweep.id}).')
        jobs, first_failure = ocean.sweeps.jobs(sweep.id), 0
        for number, job in enumerate(jobs, 1):
            tell(f"Job {number} of {len(jobs)} ({job.id}):")
            code = _see_through(ocean, job)
            first_failure = first_failure or code
        raise typer.Exit(first_failure)


def _see_through(ocean: "Ocean", job: "Job") -> int:
    job = until_started(ocean.jobs.watch(job.id))
    if job.simulated:
        tell(f"Its GPUs are not real: {wording.gpus(job)}.")
    copy_output(ocean.jobs.logs(job.id, follow=True))
    job = ocean.jobs.wait(job.id)
    if job.status == "succeeded":
        return 0
    tell(f"The Job {'failed' if job.status == 'failed' else 'was cancelled'}. {job.reason}".strip())
    # A cancelled program may well exit with 0, and a shell keeps only a code's lowest byte.
    return (job.exit_code or 0) % 256 or int(ExitCode.NO_CODE)


@contextmanager
def _left_running(advice: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        tell(advice)
        raise typer.Exit(int(ExitCode.INTERRUPTED)) from None
    except Unreachable as error:
        fail(f"{error.detail} {advice}", ExitCode.UNREACHABLE)
