"""Checks of a user's account and machine."""

import shlex
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ocean import config, ssh_config, tunnel
from ocean.checks.verdicts import Check, failed, ok, warning
from ocean.errors import OceanError
from ocean.ssh_config import Route

if TYPE_CHECKING:
    from ocean import Ocean

_NEARLY_FULL = 0.9


def _volumes(ocean: "Ocean", name: str) -> Iterator[Check]:
    writable = [each for each in ocean.volumes.list() if not each.read_only]
    full = [each for each in writable if (each.used_bytes or 0) >= _NEARLY_FULL * each.size]
    if not writable:
        yield warning(name, "You have none, and all work needs one.", "Make one: `ocean volume create work 10Gi`.")
    elif not full:
        yield ok(name, "There is room in each.")
    for each in full:
        share = (each.used_bytes or 0) / each.size
        fix = f"Delete files with `ocean rm`, or run `ocean volume grow {shlex.quote(each.full_name)} SIZE`."
        yield (failed if share >= 1 else warning)(name, f'"{each.full_name}" is {share:.0%} full.', fix)


def _quota(ocean: "Ocean", name: str) -> Iterator[Check]:
    quota = ocean.quota()
    held = quota.gpus_in_use - quota.gpus_lent
    detail = f"You hold {held:g} of {quota.gpus} GPUs."
    if held < quota.gpus or not ocean.cluster().gpus:
        yield ok(name, detail)
    else:
        yield warning(name, detail, "For another, stop an Instance or ask for more: `ocean quota request`.")


def _client(_: "Ocean", name: str) -> Iterator[Check]:
    if program := shutil.which("ssh"):
        yield ok(name, f"It is {program}.")
    else:
        yield failed(name, "There is no `ssh` on this machine.", "Install OpenSSH's client.")


def _key(ocean: "Ocean", name: str) -> Iterator[Check]:
    registered = ocean.me().ssh_keys
    here = [word for path in Path.home().glob(".ssh/*.pub") for word in path.read_text(errors="replace").split()]
    with suppress(OSError, subprocess.TimeoutExpired):
        here += subprocess.run(["ssh-add", "-L"], capture_output=True, text=True, timeout=5).stdout.split()
    if found := [key for key in registered if key.public_key.split()[1] in here]:
        yield ok(name, f'"{found[0].name}" is on this machine.')
    else:
        detail = "None of your keys is on this machine" if registered else "You have added none"
        fix = "Run `ocean key add`, after `ssh-keygen -t ed25519` if you have no key."
        yield warning(name, f"{detail}, so ssh will ask for a password.", fix)


def _entries(ocean: "Ocean", name: str) -> Iterator[Check]:
    fix = "Run `ocean ssh-config`."
    if not (installed := ssh_config.installed(ocean.url)):
        yield warning(name, "Editors, scp and rsync do not know your Instances by name.", fix)
    elif not ssh_config.is_included():
        yield failed(name, f"{ssh_config.users_file()} does not include Ocean's entries at its top.", fix)
    elif installed != ssh_config.plan(ocean) or not all(
        path.exists() for path in (ssh_config.file(), *(ssh_config.known_hosts(each.id) for each in installed.entries))
    ):
        yield failed(name, "The entries are out of date.", fix)
    elif installed.route is not Route.DIRECT and ocean.url not in config.Logins.load().tokens:
        yield warning(name, "An editor has no session with which to open the tunnel.", "Run `ocean login`.")
    else:
        yield ok(name, "The entries are up to date.")


def _route(ocean: "Ocean", name: str) -> Iterator[Check]:
    instance = next(ocean.instances.list(status="running"), None)
    if not (instance and instance.ssh):
        return
    port = f"{instance.ssh.host} port {instance.ssh.port}"
    route = installed.route if (installed := ssh_config.installed(ocean.url)) else Route.AUTO
    if route is not Route.TUNNEL and (connection := tunnel.direct(instance.ssh.host, instance.ssh.port)):
        connection.close()
        yield ok(name, f'"{instance.name}" answers at {port}.')
    elif route is Route.DIRECT:
        yield failed(name, f"Nothing answers at {port}.", "Allow the tunnel: `ocean ssh-config --auto`.")
    else:
        try:
            with closing(ocean.instances.tunnel(instance.id)) as through:
                through.recv()
            yield ok(name, f'"{instance.name}" is reached through the tunnel, not at {port}.')
        except OceanError as error:
            yield failed(name, error.detail, f"Use the VPN, or ask an admin to open {port} or to let WebSockets pass.")


OF_ACCOUNT = {"volumes": _volumes, "quota": _quota}
OF_MACHINE = {"ssh client": _client, "ssh key": _key, "ssh config": _entries, "ssh route": _route}
