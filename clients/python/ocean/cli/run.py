"""`ocean run`: submits a Job or a sweep."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import defaults, freezing, options, values
from ocean.cli.following import require_detached, see_to
from ocean.cli.options import connect
from ocean.cli.terminal import ExitCode, fail
from ocean.errors import OceanError

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Job, JobFile, Sweep
    from ocean.resources.jobs import JobOptions

Command = Annotated[
    list[str] | None,
    typer.Argument(metavar="COMMAND", help="After --. One argument is a shell line; several are an argument list."),
]
Name = Annotated[str | None, typer.Option("--name", "-n", metavar="NAME", help="By default taken from the command.")]
TimeLimit = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Such as 30m or 2h. A short Job can start sooner. By default the lab's."),
]
Preemptible = Annotated[
    bool | None,
    typer.Option(
        "--preemptible/--no-preemptible",
        show_default=False,
        help="Let it run beyond your quota on idle GPUs, and be queued again when they are needed.",
    ),
]
Nodes = Annotated[
    int | None, typer.Option(metavar="N", show_default=False, help="Run it on N nodes at once, as for torchrun.")
]
Priority = Annotated[
    int | None,
    typer.Option(metavar="N", show_default=False, help="Among your own Jobs; the highest goes first. By default 0."),
]
After = Annotated[
    list[str] | None, typer.Option(metavar="JOB_OR_SWEEP", help="Repeatable. Start only once that has succeeded.")
]
Retries = Annotated[
    int | None, typer.Option(metavar="N", show_default=False, help="Run it again up to N times if it fails.")
]
Grid = Annotated[
    list[str] | None,
    typer.Option(metavar="K=V,V", help="Repeatable. Submit a sweep of every combination, each in its environment."),
]
File = Annotated[
    str | None,
    typer.Option(
        "--file", "-f", metavar="FILE", help="A Job or sweep in YAML, or - for standard input. Options override it."
    ),
]
Like = Annotated[
    str | None,
    typer.Option(metavar="INSTANCE", help="Take its image, Volumes and variables. By default the one that you are in."),
]
Project = Annotated[
    str | None,
    typer.Option("--code", metavar="DIR", help="The folder to freeze. By default the project that you are in."),
]
Hold = Annotated[
    bool | None,
    typer.Option("--hold/--no-hold", show_default=False, help="Keep it from starting until you release it."),
]
Canary = Annotated[
    bool | None,
    typer.Option(
        "--canary/--no-canary", show_default=False, help="Of a sweep, run one first; hold the rest if it fails."
    ),
]


def run(
    command: Command = None,
    file: File = None,
    name: Name = None,
    type: options.Type = None,
    gpus: options.Gpus = None,
    gpu_model: options.GpuModel = None,
    nodes: Nodes = None,
    volumes: options.Volumes = None,
    image: options.Image = None,
    env: options.Env = None,
    like: Like = None,
    code: Project = None,
    no_code: Annotated[bool, typer.Option("--no-code", help="Freeze nothing, and start in the Volume.")] = False,
    own_folder: Annotated[
        bool, typer.Option("--own-folder", help="With no code, still give each run a folder.")
    ] = False,
    group: options.CountsAgainst = None,
    time_limit: TimeLimit = None,
    preemptible: Preemptible = None,
    priority: Priority = None,
    first: Annotated[bool, typer.Option("--first", help="Put it ahead of your other Jobs.")] = False,
    hold: Hold = None,
    after: After = None,
    retries: Retries = None,
    repeat: Annotated[int | None, typer.Option(metavar="N", help="Submit a sweep of N such Jobs.")] = None,
    grid: Grid = None,
    max_running: Annotated[int | None, typer.Option(metavar="N", help="Of a sweep, run N at most at once.")] = None,
    canary: Canary = None,
    detach: options.Detach = False,
    json: options.DetachedJson = False,
) -> None:
    """Freeze your project, run a Job in it, stream its output, and exit with its code."""
    require_detached(json, detach)
    if not (command or file):
        fail("Give a command, as in `ocean run -- python train.py`, or a file with -f.", ExitCode.USAGE)
    if code is not None and no_code:
        fail("Give --code or --no-code, not both.", ExitCode.USAGE)
    variables, axes = defaults.environment(env), values.grid(grid or [])
    flags = {
        "name": name,
        "type": type,
        "gpu_model": gpu_model,
        "nodes": nodes,
        "image": image,
        "group": group,
        "preemptible": preemptible,
        "priority": priority,
        "held": hold,
        "retries": retries,
        "repeat": repeat,
        "max_running": max_running,
        "canary": canary,
        "own_folder": own_folder or None,
        "command": (command[0] if len(command) == 1 else command) if command else None,
        "volumes": volumes or None,
        "after": after or None,
        "time_limit": None if time_limit is None else values.duration(time_limit, "--time-limit"),
        "project": False if no_code else code and str(Path(code).absolute()),
    }
    ocean = connect()
    written = _read(file)
    wanted = written.model_copy(update={field: value for field, value in flags.items() if value is not None})
    wanted.env, wanted.grid = written.env | variables, (written.grid or {}) | axes or None
    wanted.type = defaults.instance_type(ocean, wanted.type if gpus is None else type, gpus, wanted.gpu_model)
    if not _is_sweep(wanted) and (wanted.canary or wanted.max_running is not None):
        fail("--canary and --max-running are for a sweep. Add --repeat or --grid.", ExitCode.USAGE)
    if _is_sweep(wanted) and first:
        fail("--first is for one Job. Put a sweep ahead of your other Jobs with --priority.", ExitCode.USAGE)
    here = Path.cwd() if file in (None, "-") else Path(str(file)).absolute().parent
    see_to(ocean, _submit(ocean, wanted, here, like, first), detach, json)


def _read(file: str | None) -> "JobFile":
    from ocean.models import JobFile

    if file is None:
        return JobFile.model_construct(command="")

    from ocean import job_file

    if file == "-":
        return job_file.parse(sys.stdin.buffer.read(job_file.MAX_BYTES + 1), "Standard input")
    return job_file.load(file)


def _is_sweep(wanted: "JobFile") -> bool:
    return wanted.repeat is not None or wanted.grid is not None


def _submit(ocean: "Ocean", wanted: "JobFile", here: Path, like: str | None, first: bool) -> "Job | Sweep":
    line, model = wanted.command, defaults.model(ocean, like)
    after = [defaults.job_or_sweep(ocean, each) for each in wanted.after]
    volumes = defaults.volumes(ocean, wanted.volumes or (model.volume_ids if model else None))
    code, frozen = freezing.freeze(ocean, volumes[0], here, wanted.project, line)
    how: JobOptions = {
        "image": model.image if model and wanted.image is None else wanted.image,
        "env": ((model.env if model else None) or {}) | wanted.env,
        "gpu_model": wanted.gpu_model,
        "group": wanted.group,
        "time_limit": wanted.time_limit,
        "preemptible": wanted.preemptible,
        "nodes": wanted.nodes,
        "priority": wanted.priority,
        "held": wanted.held,
        "retries": wanted.retries,
        "after": after,
        "code": code,
        "own_folder": wanted.own_folder,
    }
    name = defaults.job_name([line] if isinstance(line, str) else line) if wanted.name is None else wanted.name
    type, mounted = str(wanted.type), defaults.mounted(volumes)
    if _is_sweep(wanted):
        sweep = ocean.sweeps.submit(
            name,
            line,
            type=type,
            volumes=mounted,
            repeat=wanted.repeat,
            grid=wanted.grid,
            max_running=wanted.max_running,
            canary=wanted.canary,
            **how,
        )
        if code or wanted.own_folder:
            freezing.tell_of_folders(ocean, sweep, frozen)
        return sweep
    job = ocean.jobs.submit(name, line, type=type, volumes=mounted, **how)
    freezing.tell_of_folder(job, frozen)
    return _put_first(ocean, job) if first else job


def _put_first(ocean: "Ocean", job: "Job") -> "Job":
    try:
        return ocean.jobs.put_first(job.id)
    except OceanError as error:
        if error.status != 409:  # it has started already
            raise
        return job
