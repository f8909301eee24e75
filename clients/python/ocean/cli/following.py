"""Sees a Job or sweep through for `ocean run`, as if the command ran here."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

import typer

from ocean.cli import figures, wording
from ocean.cli.logs import copy_output
from ocean.cli.terminal import ExitCode, fail, report, tell
from ocean.cli.waiting import Commentary, until_started
from ocean.errors import OceanError, Unreachable

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Job, Sweep

_WAIT_FOR_FINDINGS = 0.5


def require_detached(json: bool, detach: bool) -> None:
    if json and not detach:
        fail("Standard output carries the Job's output, so --json needs --detach.", ExitCode.USAGE)


def see_to(ocean: "Ocean", submitted: "Job | Sweep", detach: bool, json: bool) -> None:
    from ocean.models import Job

    if detach:
        report(submitted, json, submitted.id)
    elif isinstance(submitted, Job):
        _follow_job(ocean, submitted)
    else:
        _follow_sweep(ocean, submitted)


def _follow_job(ocean: "Ocean", job: "Job") -> NoReturn:
    with left_running(f"The Job goes on. Follow it: `ocean logs -f {job.id}`. Cancel it: `ocean job cancel {job.id}`."):
        tell(f'Submitted the Job "{job.name}" ({job.id}).')
        code = _see_through(ocean, job)
    _mention_findings(ocean, job)
    raise typer.Exit(code)


def _follow_sweep(ocean: "Ocean", sweep: "Sweep") -> NoReturn:
    ways = f"Watch it: `ocean sweep watch {sweep.id}`. Cancel it: `ocean sweep cancel {sweep.id}`."
    with left_running(f"The sweep goes on. {ways}"):
        tell(f'Submitted the sweep "{sweep.name}" ({sweep.id}).')
        jobs, first_failure = ocean.sweeps.jobs(sweep.id), 0
        for number, job in enumerate(jobs, 1):
            tell(f"Job {number} of {len(jobs)} ({', '.join(filter(None, [job.id, wording.values(job)]))}):")
            code = _see_through(ocean, job)
            first_failure = first_failure or code
            if code and number == 1 and sweep.canary and _halted(ocean, sweep):
                break
        raise typer.Exit(first_failure)


def _halted(ocean: "Ocean", sweep: "Sweep") -> bool:
    sweep = next(each for each in ocean.sweeps.watch(sweep.id) if each.status != "waiting")
    if sweep.status == "held":
        ways = f"Run them: `ocean sweep release {sweep.id}`. Drop them: `ocean sweep cancel {sweep.id}`."
        tell(f"That was the canary, so the other runs are held. {ways}")
    return sweep.status == "held"


def _see_through(ocean: "Ocean", job: "Job") -> int:
    commentary = Commentary(ocean, job)
    job = until_started(ocean.jobs.watch(job.id))
    if job.simulated:
        tell(f"Its GPUs are not real: {wording.gpus(job)}.")
    if job.demand.ranks > 1:
        tell(f"This is the output of rank 0 of {job.demand.ranks}. See another's: `ocean logs {job.id} --rank 1`.")
    commentary.tell_of(job)
    with commentary.meanwhile():
        copy_output(ocean.jobs.logs(job.id, follow=True))
    job = ocean.jobs.wait(job.id)
    commentary.tell_of(job)
    if job.status == "succeeded":
        return 0
    tell(f"The Job {'failed' if job.status == 'failed' else 'was cancelled'}. {job.reason}".strip())
    # A cancelled program may well exit with 0, and a shell keeps only a code's lowest byte.
    return (job.exit_code or 0) % 256 or int(ExitCode.NO_CODE)


def _mention_findings(ocean: "Ocean", job: "Job") -> None:
    try:
        findings = ocean.jobs.usage(job.id, timeout=_WAIT_FOR_FINDINGS).findings
    except OceanError:
        return
    if findings:
        found = f"{wording.counted(len(findings), 'finding')}: {figures.titles(each.code for each in findings)}"
        simulated = " (simulated GPU readings)" if any(each.simulated for each in findings) else ""
        tell(f"{found}{simulated}. See what to do: `ocean report {job.id}`.")


@contextmanager
def left_running(advice: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        tell(advice)
        raise typer.Exit(int(ExitCode.INTERRUPTED)) from None
    except Unreachable as error:
        fail(f"{error.detail} {advice}", ExitCode.UNREACHABLE)
