"""Fills in what a user leaves out of a Job or Instance, and refuses to guess between choices."""

import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ocean.cli.terminal import ExitCode, fail
from ocean.cli.wording import counted

if TYPE_CHECKING:
    from ocean import Ocean

_SCRIPTS = (".py", ".sh", ".ipynb", ".R", ".jl")
_NAME_LENGTH = 63


def job_name(command: list[str]) -> str:
    """The script's or module's name, else the program's."""
    words = re.findall(r"[\w./=-]+", " ".join(command))
    scripts = [word.rpartition(".")[0] for word in words if word.endswith(_SCRIPTS)]
    modules = [words[at + 2] for at in range(len(words) - 2) if "python" in words[at] and words[at + 1] == "-m"]
    names = (word.rpartition("/")[2] for word in (*modules, *scripts, *words) if "=" not in word)
    return next(filter(None, names), "job")[:_NAME_LENGTH]


def volumes(ocean: "Ocean", given: list[str] | None) -> list[str]:
    if given:
        return [ocean.volumes.find(each).name for each in given]
    names = [volume.name for volume in ocean.volumes.list()]
    if not names:
        fail("Every Job and Instance needs a Volume. Make one: `ocean volume create data 10Gi`.")
    if len(names) > 1:
        fail(f"You have several Volumes. Choose with -v: {_choices(names)}.", ExitCode.USAGE)
    return names


def instance_type(ocean: "Ocean", given: str | None, gpus: int | None) -> str:
    if given is not None:
        if gpus is not None:
            fail("An instance type sets the number of GPUs. Give --type or --gpus, not both.", ExitCode.USAGE)
        return given
    offered = list(ocean.instance_types.list())
    wanted = gpus or 0
    fitting = sorted((each for each in offered if each.gpus == wanted), key=lambda t: (t.cpus, t.memory, t.name))
    if not fitting:
        choices = _choices(each.name for each in offered)
        way_out = f"Choose with -t: {choices}." if offered else "Ask an admin to add one."
        fail(f"No instance type has {counted(wanted, 'GPU')}. {way_out}", ExitCode.USAGE)
    smallest = [each for each in fitting if (each.cpus, each.memory) == (fitting[0].cpus, fitting[0].memory)]
    if len({each.gpu_model for each in smallest}) > 1:
        choices = _choices(each.name for each in smallest)
        fail(f"Several instance types have {counted(wanted, 'GPU')}. Choose with -t: {choices}.", ExitCode.USAGE)
    return smallest[0].name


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
