"""Entries for ssh, so that editors, scp and rsync reach an Instance by name and trust only its own host key.

All Oceans share one file, which is written anew from a record of each one's entries.
"""

import glob
import json
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from ocean import config
from ocean.errors import OceanError

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Instance

_WORD = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")
_HOST = re.compile(r"[A-Za-z0-9:][A-Za-z0-9_.:-]*")
_KEY = re.compile(r"[a-z0-9@.-]+ [A-Za-z0-9+/=]+")
_HEADING = "# Written by `ocean ssh-config`. Put your own options in ~/.ssh/config.\n"


class Route(StrEnum):
    AUTO = "auto"
    """Straight to the port where that answers, else through the tunnel."""
    DIRECT = "direct"
    TUNNEL = "tunnel"


@dataclass
class Entry:
    alias: str
    id: str
    host: str
    port: int
    user: str
    host_key: str
    proxy: str | None

    @classmethod
    def of(cls, instance: "Instance", url: str, route: Route) -> "Entry":
        if not (door := instance.ssh):
            raise OceanError("no_ssh", f'The Instance "{instance.name}" has no SSH address yet. Try again in a moment.')
        words = all(map(_WORD.fullmatch, (door.alias, instance.id, door.user)))
        if not (words and _HOST.fullmatch(door.host) and _KEY.fullmatch(door.host_key)):
            raise OceanError("unexpected_answer", f'The SSH address of "{instance.name}" is not one. Tell an admin.')
        first = ["--host", door.host, "--port", str(door.port)] if route is Route.AUTO else []
        proxy = None if route is Route.DIRECT else _proxy_command(["--url", url, *first, instance.id])
        return cls(door.alias, instance.id, door.host, door.port, door.user, door.host_key, proxy)

    @property
    def trust(self) -> dict[str, str]:
        # Ports pass from one Instance to the next, so the key is filed under the id, not the address.
        return {
            "UserKnownHostsFile": _quoted(str(known_hosts(self.id)).replace("%", "%%")),
            "HostKeyAlias": self.id,
            "StrictHostKeyChecking": "yes",
            "CheckHostIP": "no",
            "UpdateHostKeys": "no",
        }

    @property
    def text(self) -> str:
        options = {
            "HostName": self.host,
            "Port": self.port,
            "User": self.user,
            **self.trust,
            "ProxyCommand": self.proxy,
        }
        return f"Host {self.alias}\n" + "".join(f"    {name} {value}\n" for name, value in options.items() if value)

    def pin(self) -> None:
        config.write_private(known_hosts(self.id), f"{self.id} {self.host_key}\n")


@dataclass
class Installed:
    route: Route
    entries: list[Entry]


def file() -> Path:
    return config.folder() / "ssh_config"


def users_file() -> Path:
    return Path.home() / ".ssh/config"


def known_hosts(instance_id: str) -> Path:
    return config.folder() / "known_hosts" / re.sub(r"[^\w-]", "_", instance_id)


def include_line() -> str:
    return f"Include {_quoted(glob.escape(str(file())))}"


def installed(url: str) -> Installed | None:
    return _load().get(url)


def plan(ocean: "Ocean", route: Route | None = None) -> Installed:
    """What `install` would write. With no `route`, the one chosen before."""
    return _plan(ocean.url, [*ocean.instances.list()], route, _load())


def install(ocean: "Ocean", route: Route | None = None) -> Installed:
    """Writes an entry for each Instance, and has ~/.ssh/config include them."""
    written = _write(ocean.url, [*ocean.instances.list()], route)
    if not is_included():
        _include()
    return written


def refresh(ocean: "Ocean") -> None:
    """Brings the entries up to date, if they are installed."""
    if installed(ocean.url):
        _write(ocean.url, [*ocean.instances.list()], None)


def remove(url: str) -> None:
    _write(url, None, None)


def is_included() -> bool:
    """Below a Host or Match line, an Include would hold only for that."""
    text = os.fsdecode(users_file().read_bytes()) if users_file().exists() else ""
    head = re.split(r"(?im)^[ \t]*(?:host|match)[\s=]", text, maxsplit=1)[0]
    return include_line() in map(str.strip, head.splitlines())


def _plan(url: str, instances: Iterable["Instance"], route: Route | None, oceans: dict[str, Installed]) -> Installed:
    before = oceans.get(url, Installed(Route.AUTO, []))
    route, aliases = route or before.route, {entry.id: entry.alias for entry in before.entries}
    taken = {entry.alias for other, theirs in oceans.items() if other != url for entry in theirs.entries}
    entries = [Entry.of(each, url, route) for each in sorted(instances, key=lambda each: each.id) if each.ssh]
    for entry in entries:
        # A name stays with the Instance that had it first, as editors remember it.
        entry.alias = aliases.get(entry.id) or (
            f"{entry.alias}-{entry.id[-6:]}" if entry.alias in taken else entry.alias
        )
        taken.add(entry.alias)
    return Installed(route, entries)


def _write(url: str, instances: "list[Instance] | None", route: Route | None) -> Installed:
    import fcntl

    config.folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with file().with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        oceans = _load()
        now = _plan(url, instances or [], route, oceans)
        before = oceans.pop(url, now)
        oceans |= {} if instances is None else {url: now}
        entries = [entry for _, each in sorted(oceans.items()) for entry in each.entries]
        text = "\n".join([_HEADING, *(entry.text for entry in entries)])
        for entry in now.entries:
            entry.pin()
        config.write_private(file().with_suffix(".json"), json.dumps(oceans, default=asdict, indent=2) + "\n")
        config.write_private(file(), text)
        for gone in {entry.id for entry in before.entries} - {entry.id for entry in entries}:
            known_hosts(gone).unlink(missing_ok=True)
        return now


def _load() -> dict[str, Installed]:
    record = file().with_suffix(".json")
    try:
        return {
            url: Installed(Route(each["route"]), [Entry(**entry) for entry in each["entries"]])
            for url, each in json.loads(record.read_text()).items()
        }
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise OceanError("bad_config", f"{record} cannot be read. Remove it, and run `ocean ssh-config`.") from error


def _include() -> None:
    real = users_file().resolve()  # it may be a link into a repository of dotfiles
    try:
        real.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(real, "a+b", opener=lambda path, flags: os.open(path, flags, 0o600)) as theirs:
            theirs.seek(0)
            text = theirs.read()
        descriptor, draft = tempfile.mkstemp(dir=real.parent)
        try:
            with os.fdopen(descriptor, "wb") as new:
                new.write(os.fsencode(f"{include_line()}\n\n") + text)
                new.flush()
                os.fsync(descriptor)
            shutil.copymode(real, draft)
            Path(draft).replace(real)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        detail = f"{users_file()} cannot be changed ({error.strerror}). Put this at its top: {include_line()}"
        raise OceanError("ssh_config_closed", detail) from error


def _proxy_command(arguments: list[str]) -> str:
    """An editor starts ssh without the shell's PATH and other variables."""
    candidates = (Path(sys.argv[0]), Path(sys.executable).with_name("ocean"), Path(shutil.which("ocean") or ""))
    program = next((each for each in candidates if each.name == "ocean" and each.is_file()), None)
    if not program:
        raise OceanError("no_command", "The `ocean` command is not on the PATH. Add it, or choose the direct route.")
    elsewhere = config.folder() != Path.home() / ".config/ocean"
    env = ["env", f"XDG_CONFIG_HOME={config.folder().parent}"] if elsewhere else []
    return _one_line(shlex.join([*env, os.path.abspath(program), "tunnel", *arguments])).replace("%", "%%")  # noqa: PTH100


def _quoted(path: str) -> str:
    return '"' + _one_line(path).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _one_line(text: str) -> str:
    if re.search(r"[\0-\x1f\ud800-\udfff]", text):
        raise OceanError("bad_config", f"ssh cannot be given {text!r}. Use a folder with a plainer name.")
    return text
