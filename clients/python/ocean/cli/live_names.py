"""What an argument or option can be, for completion. A key press never waits long, and never shows an error."""

import glob
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ocean.cli.completion import Shell
from ocean.cli.doors import APPS, EDITORS
from ocean.cli.files import is_remote
from ocean.cli.options import connect
from ocean.errors import OceanError

if TYPE_CHECKING:
    from ocean import Ocean

_WAIT_SECONDS = 2
_MOST = 200

_FIXED = {"APP": (*APPS, *EDITORS), "SHELL": tuple(Shell)}
_SOURCES: dict[str, Callable[["Ocean", str], Iterable[str]]] = {
    "instance": lambda ocean, _: (each.name for each in ocean.instances.list()),
    "volume": lambda ocean, _: (each.full_name for each in ocean.volumes.list()),
    "deleted": lambda ocean, _: (each.full_name for each in ocean.volumes.list(deleted=True)),
    "job": lambda ocean, begun: _names(ocean.jobs.list(search=begun or None, in_sweep=False), begun, "job-"),
    "sweep": lambda ocean, begun: (each.name for each in ocean.sweeps.list(search=begun or None)),
    "type": lambda ocean, _: (each.name for each in ocean.instance_types.list()),
    "image": lambda ocean, _: (each.name for each in ocean.images.list()),
    "dataset": lambda ocean, _: (each.name for each in ocean.datasets.list()),
    "secret": lambda ocean, _: (each.name for each in ocean.secrets.list()),
    "registry": lambda ocean, _: (each.registry for each in ocean.registry_logins.list()),
    "key": lambda ocean, _: (each.name for each in ocean.ssh_keys.list()),
    "token": lambda ocean, _: (each.name for each in ocean.tokens.list()),
    "group": lambda ocean, _: (each.name for each in ocean.groups.list(all=ocean.me().role == "admin")),
    "user": lambda ocean, begun: (each.email for each in ocean.users.list(search=begun or None)),
    "node": lambda ocean, _: (each.name for each in ocean.cluster().nodes),
    "place": lambda ocean, begun: _places(ocean, begun),
}
_OF_COMMAND = {"ssh": "instance", "open": "instance", "tunnel": "instance", "logs": "job", "restore": "deleted"}


def of(path: list[str], parameter: Any, begun: str) -> list[str]:
    metavar = (parameter.metavar or "").strip("[].")
    found = list(_FIXED.get(metavar, ()))
    if sources := [_SOURCES[kind] for kind in _kinds(path, parameter, metavar) if kind in _SOURCES]:
        with suppress(OceanError):
            asking = threading.Thread(target=_ask, args=[connect(patience=0), sources, begun, found], daemon=True)
            asking.start()
            asking.join(_WAIT_SECONDS)
    found = [each for each in found[:] if each.startswith(begun)]
    if found and path == ["cp"] and not is_remote(begun):  # a shell offers files only where it is given nothing
        found += [each + "/" * Path(each).is_dir() for each in glob.glob(f"{glob.escape(begun)}*")]  # noqa: PTH207
    return found


def _kinds(path: list[str], parameter: Any, metavar: str) -> list[str]:
    if path[0] in ("cp", "ls", "rm"):
        return ["place"]
    if metavar != "NAME":
        return metavar.lower().split("_or_")
    if (
        parameter.param_type_name != "argument"
        or path[-1] == "create"
        or path[-2:] in (["type", "add"], ["image", "add"], ["dataset", "add"])
    ):
        return []
    return [_OF_COMMAND.get(path[-1]) or path[:-1][-1]]


def _ask(ocean: "Ocean", sources: list[Callable[["Ocean", str], Iterable[str]]], begun: str, found: list[str]) -> None:
    with suppress(OceanError):
        for source in sources:
            found.extend(islice(source(ocean, begun), _MOST))


def _names(things: Iterable[Any], begun: str, id_start: str) -> Iterator[str]:
    return (each.id if begun.startswith(id_start) and each.id.startswith(begun) else each.name for each in things)


def _places(ocean: "Ocean", begun: str) -> Iterator[str]:
    name, _, path = begun.partition(":")
    if not is_remote(begun):
        yield from (f"{each.full_name}:" for each in ocean.volumes.list())
        return
    folder, slash, start = path.rpartition("/")
    for entry in ocean.files.list(ocean.volumes.find(name).id, folder):
        if entry.name.startswith(start) and (start or not entry.name.startswith(".")):
            yield f"{name}:{folder}{slash}{entry.name}{'/' * (entry.kind == 'folder')}"
