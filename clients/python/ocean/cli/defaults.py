"""Fills in what a user leaves out of a Job or Instance, and refuses to guess between choices."""

import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ocean.cli.terminal import ExitCode, fail
from ocean.cli.wording import counted
from ocean.errors import OceanError

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Instance, Volume

_SCRIPTS = (".py", ".sh", ".ipynb", ".R", ".jl")
_NAME_LENGTH = 63
_PART_OF_CARD = re.compile(r"[0-9]g\.[0-9]+gb|shared$", re.IGNORECASE)


def job_name(command: list[str]) -> str:
    """The script's or module's name, else the program's."""
    words = re.findall(r"[\w./=-]+", " ".join(command))
    scripts = [word.rpartition(".")[0] for word in words if word.endswith(_SCRIPTS)]
    modules = [words[at + 2] for at in range(len(words) - 2) if "python" in words[at] and words[at + 1] == "-m"]
    names = (word.rpartition("/")[2] for word in (*modules, *scripts, *words) if "=" not in word)
    return next(filter(None, names), "job")[:_NAME_LENGTH]


def volumes(ocean: "Ocean", given: list[str] | None, choose: str = "with -v") -> "list[Volume]":
    if given:
        return [ocean.volumes.find(each) for each in given]
    writable = [each for each in ocean.volumes.list() if not each.read_only]
    found = [each for each in writable if not each.group] or writable
    if not found:
        fail("You have no Volume to work in. Make one: `ocean volume create data 10Gi`.")
    if len(found) > 1:
        fail(
            f"You have several Volumes. Choose {choose}: {_choices(each.full_name for each in found)}.", ExitCode.USAGE
        )
    return found


def mounted(volumes: "list[Volume]") -> list[str]:
    """Two colleagues of one name may each share a Volume of one name, so theirs go by id."""
    return [each.id if each.read_only else each.full_name for each in volumes]


def model(ocean: "Ocean", name: str | None) -> "Instance | None":
    """The Instance that a Job takes after: the named one, or else the one in which this command runs."""
    from ocean.config import own_instance

    if name is not None:
        return ocean.instances.find(name)
    try:
        return ocean.instances.get(own) if (own := own_instance()) else None
    except OceanError as error:
        if error.status != 404:  # it is another Ocean's, or another user's
            raise
        return None


def instance_type(ocean: "Ocean", given: str | None, gpus: int | None, gpu_model: str | None) -> str:
    if given is not None:
        if gpus is not None:
            fail("An instance type sets the number of GPUs. Give --type or --gpus, not both.", ExitCode.USAGE)
        return given
    offered = list(ocean.instance_types.list())
    wanted = int(gpu_model is not None) if gpus is None else gpus
    fitting = sorted((each for each in offered if each.gpus == wanted), key=lambda t: (t.cpus, t.memory, t.name))
    if fitting and gpu_model and _PART_OF_CARD.search(gpu_model):
        named = [each for each in fitting if (each.gpu_model or "").casefold().endswith(gpu_model.casefold())]
        return (named or fitting)[0].name
    fitting = [each for each in fitting if not _PART_OF_CARD.search(each.gpu_model or "")]
    if not fitting:
        choices = _choices(each.name for each in offered)
        way_out = f"Choose with -t: {choices}." if offered else "Ask an admin to add one."
        noun = "whole GPU" if any(each.gpus == wanted for each in offered) else "GPU"
        fail(f"No instance type has {counted(wanted, noun)}. {way_out}", ExitCode.USAGE)
    if gpu_model is not None:  # only a type that leaves the model open takes a choice of it
        fitting = [each for each in fitting if each.gpu_model is None] or fitting
    smallest = [each for each in fitting if (each.cpus, each.memory) == (fitting[0].cpus, fitting[0].memory)]
    if len({each.gpu_model for each in smallest}) > 1:
        choices = _choices(each.name for each in smallest)
        fail(f"Several instance types have {counted(wanted, 'GPU')}. Choose with -t: {choices}.", ExitCode.USAGE)
    return smallest[0].name


def job_or_sweep(ocean: "Ocean", name_or_id: str) -> str:
    """The id of the newest of that name. A sweep's runs bear its name, and stand for it."""
    try:
        job = ocean.jobs.find(name_or_id)
        return job.id if job.id == name_or_id else job.sweep or job.id
    except OceanError as error:
        if error.status != 404:
            raise
    try:
        return ocean.sweeps.find(name_or_id).id
    except OceanError as error:
        if error.status != 404:
            raise
        fail(f'There is no Job or sweep "{name_or_id}". Check its name or id in `ocean job list`.')


def environment(settings: list[str] | None) -> dict[str, str]:
    env = {}
    for setting in settings or []:
        name, has_value, value = setting.partition("=")
        if not has_value and name not in os.environ:
            fail(f"{name} is not set here. Write -e {name}=VALUE.", ExitCode.USAGE)
        env[name] = value if has_value else os.environ[name]
    return env


def _choices(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in sorted(names))
