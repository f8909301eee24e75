"""`ocean ssh`: hands over to the real ssh, which trusts only the host key that Ocean reports."""

import os
import shlex
import shutil
import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli.options import Target, connect
from ocean.cli.terminal import ExitCode, fail, tell
from ocean.cli.waiting import until_started

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Instance


def ssh(
    name: Target,
    command: Annotated[
        list[str] | None,
        typer.Argument(metavar="COMMAND", help="After --. One argument is a shell line; several are an argument list."),
    ] = None,
    identity: Annotated[list[str] | None, typer.Option("-i", metavar="FILE", help="A private key.")] = None,
    forward: Annotated[list[str] | None, typer.Option("-L", metavar="PORT:HOST:PORT", help="Forward a port.")] = None,
    option: Annotated[list[str] | None, typer.Option("-o", metavar="OPTION", help="Any option of ssh.")] = None,
    tty: Annotated[bool, typer.Option("-t", help="Give the command a terminal.")] = False,
) -> None:
    """Open a shell in an Instance, or run a command there."""
    from ocean.config import write_private

    program = shutil.which("ssh") or fail("There is no `ssh` on this machine. Install OpenSSH's client.")
    ocean = connect()
    instance = running(ocean, ocean.instances.find(name))
    door = instance.ssh or fail(f'The Instance "{instance.name}" has no SSH address yet. Try again in a moment.')
    # Ports pass from one Instance to the next, so the key is filed under the id, not the address.
    write_private(known_hosts(instance), f"{instance.id} {door.host_key}\n")
    pinned = [
        f"UserKnownHostsFile={_quoted(known_hosts(instance))}",
        f"HostKeyAlias={instance.id}",
        "StrictHostKeyChecking=yes",
        "CheckHostIP=no",
        "UpdateHostKeys=no",
    ]
    passed = {"-o": [*pinned, *(option or [])], "-i": identity or [], "-L": forward or []}
    arguments = [word for flag, values in passed.items() for value in values for word in (flag, value)]
    arguments += [*(["-t"] if tty else []), "-p", str(door.port), "-l", door.user, "--", door.host]
    if command:
        arguments.append(command[0] if len(command) == 1 else shlex.join(command))
    if not command or not (identity or ocean.me().ssh_keys):
        tell(f"If ssh asks for a password, `ocean instance password {shlex.quote(instance.name)}` shows it.")
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and ssh would inherit that
    os.execv(program, ["ssh", *arguments])


def running(ocean: "Ocean", instance: "Instance") -> "Instance":
    name = shlex.quote(instance.name)
    try:
        if instance.status != "running":
            instance = until_started(ocean.instances.watch(instance.id))
    except KeyboardInterrupt:
        tell(f"The Instance still starts. Connect with `ocean ssh {name}`, or `ocean instance delete {name}`.")
        raise typer.Exit(int(ExitCode.INTERRUPTED)) from None
    if instance.status != "running":
        state = f'The Instance "{instance.name}" is not running ({instance.status}). {instance.reason}'.strip()
        fail(state if "ocean instance start" in state else f"{state} Start it: `ocean instance start {name}`.")
    return instance


def known_hosts(instance: "Instance") -> Path:
    from ocean.config import folder
    from ocean.transport import segment

    return folder() / "known_hosts" / segment(instance.id)


def _quoted(path: Path) -> str:
    """ssh splits this option at spaces, and expands % in it."""
    return '"' + str(path).replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'
