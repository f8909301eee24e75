"""`ocean rerun`."""

from typing import Annotated

import typer

from ocean.cli import defaults, freezing
from ocean.cli.following import require_detached, see_to
from ocean.cli.options import Detach, DetachedJson, connect


def rerun(
    name: Annotated[str, typer.Argument(metavar="JOB_OR_SWEEP", help="An id, or a name for the newest of that name.")],
    detach: Detach = False,
    json: DetachedJson = False,
) -> None:
    """Repeat a Job or sweep with the same code, image, command and variables."""
    require_detached(json, detach)
    ocean = connect()
    id = defaults.job_or_sweep(ocean, name)
    if id.startswith("job-"):
        job = ocean.jobs.rerun(id)
        freezing.tell_of_folder(job, f"This repeats {id}.")
        see_to(ocean, job, detach, json)
    else:
        sweep = ocean.sweeps.rerun(id)
        freezing.tell_of_folders(ocean, sweep, f"This repeats {id}.")
        see_to(ocean, sweep, detach, json)
