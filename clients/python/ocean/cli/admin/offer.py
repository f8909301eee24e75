"""`ocean admin type`, `image` and `limits`."""

from typing import Annotated

import typer

from ocean.cli import values
from ocean.cli.options import Json, Target, connect, group
from ocean.cli.terminal import report, show
from ocean.cli.wording import duration, size

NewName = Annotated[str, typer.Argument(metavar="NAME")]
Rename = Annotated[str | None, typer.Option("--name", metavar="NAME", help="A new name.")]
_CPUS = typer.Option("--cpus", metavar="N", help="Such as 4 or 0.5.")
_MEMORY = typer.Option("--memory", metavar="SIZE", help="Such as 16Gi.")
_GPUS = typer.Option("--gpus", metavar="N", help="How many GPUs.")
GpuModel = Annotated[
    str | None, typer.Option(metavar="MODEL", help='Such as "A100 or H100", or "40 GB or more"; "" for any.')
]
Description = Annotated[str | None, typer.Option(metavar="TEXT", help="Shown in `ocean images`.")]
Default = Annotated[bool, typer.Option("--default", help="Use it where a workload names no image.")]

types = group("Edit the instance types. Workloads that exist keep what they asked for.")
images = group("Edit the list of images.")


@types.command("add")
def add_type(
    name: NewName,
    cpus: Annotated[float, _CPUS],
    memory: Annotated[str, _MEMORY],
    gpus: Annotated[int, _GPUS] = 0,
    gpu_model: GpuModel = None,
    json: Json = False,
) -> None:
    """Add an instance type."""
    added = connect().instance_types.create(name, cpus=cpus, memory=memory, gpus=gpus, gpu_model=gpu_model or None)
    report(added, json, f'Added the instance type "{added.name}".')


@types.command("edit")
def edit_type(
    target: Target,
    name: Rename = None,
    cpus: Annotated[float | None, _CPUS] = None,
    memory: Annotated[str | None, _MEMORY] = None,
    gpus: Annotated[int | None, _GPUS] = None,
    gpu_model: GpuModel = None,
    json: Json = False,
) -> None:
    """Change an instance type. What you leave out stays."""
    offered = connect().instance_types
    old = offered.find(target)
    new = offered.replace(
        old.id,
        name=old.name if name is None else name,
        cpus=old.cpus if cpus is None else cpus,
        memory=old.memory if memory is None else memory,
        gpus=old.gpus if gpus is None else gpus,
        gpu_model=old.gpu_model if gpu_model is None and gpus != 0 else gpu_model or None,
    )
    report(new, json, f'Changed the instance type "{new.name}".')


@types.command("remove")
def remove_type(target: Target, json: Json = False) -> None:
    """Remove an instance type."""
    offered = connect().instance_types
    old = offered.find(target)
    offered.delete(old.id)
    report(old, json, f'Removed the instance type "{old.name}".')


@images.command("add")
def add_image(
    name: NewName,
    reference: Annotated[str, typer.Argument(metavar="REFERENCE", help="Such as python:3.12.")],
    description: Description = None,
    default: Default = False,
    json: Json = False,
) -> None:
    """Add an image to the list."""
    added = connect().images.create(name, reference, description=description or "", default=default)
    report(added, json, f'Added the image "{added.name}".')


@images.command("edit")
def edit_image(
    target: Target,
    name: Rename = None,
    reference: Annotated[str | None, typer.Option("--reference", metavar="REFERENCE", help="A new reference.")] = None,
    description: Description = None,
    default: Default = False,
    json: Json = False,
) -> None:
    """Change an image. What you leave out stays."""
    offered = connect().images
    old = offered.find(target)
    new = offered.replace(
        old.id,
        name=old.name if name is None else name,
        reference=old.reference if reference is None else reference,
        description=old.description if description is None else description,
        default=default or old.default,
    )
    report(new, json, f'Changed the image "{new.name}".')


@images.command("remove")
def remove_image(target: Target, json: Json = False) -> None:
    """Remove an image from the list."""
    offered = connect().images
    old = offered.find(target)
    offered.delete(old.id)
    report(old, json, f'Removed the image "{old.name}".')


def limits(
    max_volume_size: Annotated[str | None, typer.Option(metavar="SIZE", help="The largest Volume.")] = None,
    storage_per_user: Annotated[str | None, typer.Option(metavar="SIZE", help="All of a user's Volumes.")] = None,
    max_instance_gpus: Annotated[int | None, typer.Option(metavar="N", help="The most GPUs in an Instance.")] = None,
    default_time_limit: Annotated[
        str | None, typer.Option(metavar="TIME", help="For a Job that names none, or `none`.")
    ] = None,
    max_time_limit: Annotated[
        str | None, typer.Option(metavar="TIME", help="The longest that a Job may have, or `none`.")
    ] = None,
    json: Json = False,
) -> None:
    """Show or change the lab's limits."""
    lab = connect().limits
    if (max_volume_size, storage_per_user, max_instance_gpus, default_time_limit, max_time_limit) == (None,) * 5:
        now = lab.get()
    else:
        now = lab.change(
            max_volume_size=max_volume_size,
            storage_per_user=storage_per_user,
            max_instance_gpus=max_instance_gpus,
            default_time_limit=values.cap(default_time_limit, "--default-time-limit", values.duration),
            max_time_limit=values.cap(max_time_limit, "--max-time-limit", values.duration),
        )
    fields = {
        "Largest Volume": size(now, "max_volume_size"),
        "Storage per user": size(now, "storage_per_user"),
        "GPUs per Instance": now.max_instance_gpus,
        "Default time limit": duration(now.default_time_limit) or "none",
        "Longest time limit": duration(now.max_time_limit) or "none",
    }
    show(now, json, fields)
