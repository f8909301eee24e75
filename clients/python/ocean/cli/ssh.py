"""`ocean ssh`, which hands over to the real ssh, and `ocean ssh-config`."""

import os
import shlex
import shutil
import signal
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli.options import Json, Target, connect
from ocean.cli.terminal import ExitCode, fail, print_json, say, table, tell, write
from ocean.cli.waiting import until_started
from ocean.errors import OceanError

if TYPE_CHECKING:
    from ocean import Ocean
    from ocean.models import Instance
    from ocean.ssh_config import Installed, Route

Direct = Annotated[bool, typer.Option("--direct", help="Never go through Ocean's own address.")]
Tunnel = Annotated[bool, typer.Option("--tunnel", help="Always go through Ocean's own address.")]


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
    direct: Direct = False,
    tunnel: Tunnel = False,
) -> None:
    """Open a shell in an Instance, or run a command there."""
    from ocean.ssh_config import Entry, Route
    from ocean.tunnel import direct as straight

    route = _route(direct=direct, tunnel=tunnel)
    program = shutil.which("ssh") or fail("There is no `ssh` on this machine. Install OpenSSH's client.")
    ocean = connect()
    instance = running(ocean, ocean.instances.find(name))
    refresh(ocean)
    door = Entry.of(instance, ocean.url, Route.DIRECT)
    has_own_way = any(each.lower().startswith(("proxycommand", "proxyjump")) for each in option or [])
    if not route and not has_own_way:
        if answering := straight(door.host, door.port):
            answering.close()
        else:
            route = Route.TUNNEL
    door.pin()
    pinned = [f"{name}={value}" for name, value in door.trust.items()]
    if route is Route.TUNNEL:
        pinned.append(f"ProxyCommand={Entry.of(instance, ocean.url, route).proxy}")
    passed = {"-o": [*pinned, *(option or [])], "-i": identity or [], "-L": forward or []}
    arguments = [word for flag, values in passed.items() for value in values for word in (flag, value)]
    arguments += [*(["-t"] if tty else []), "-p", str(door.port), "-l", door.user, "--", door.host]
    if command:
        arguments.append(command[0] if len(command) == 1 else shlex.join(command))
    if not command or not (identity or ocean.me().ssh_keys):
        tell(f"If ssh asks for a password, `ocean instance password {shlex.quote(instance.name)}` shows it.")
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and ssh would inherit that
    os.execv(program, ["ssh", *arguments])


def ssh_config(
    auto: Annotated[
        bool, typer.Option("--auto", help="Take the tunnel where the port does not answer. The default at first.")
    ] = False,
    direct: Direct = False,
    tunnel: Tunnel = False,
    only_print: Annotated[bool, typer.Option("--print", help="Print the entries, and write nothing.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take this Ocean's entries away.")] = False,
    json: Json = False,
) -> None:
    """Let ssh, scp, rsync and editors reach your Instances by name."""
    from ocean import ssh_config as entries
    from ocean.config import find_url

    route = _route(auto=auto, direct=direct, tunnel=tunnel)
    if remove and (route or only_print):
        fail("--remove takes no other option.", ExitCode.USAGE)
    if remove:
        entries.remove(url := find_url(None))
        print_json([]) if json else say(f"Removed the entries of {url}.")
        return
    ocean = connect()
    written = (entries.plan(ocean, route) if only_print else install(ocean, route)).entries
    if json:
        print_json([vars(entry) for entry in written])
    elif only_print:
        write("\n".join(entry.text for entry in written).encode())
    elif written:
        table(
            [{"host": entry.alias, "instance": entry.id, "address": f"{entry.host}:{entry.port}"} for entry in written]
        )
        tell(f"Connect with `ssh {written[-1].alias}`, or choose that host in your editor.")
    else:
        tell("No Instance has an address yet. `ocean instance create` will write its entry.")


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


def refresh(ocean: "Ocean", starting: "Instance | None" = None) -> None:
    """What the command was asked to do is done, so trouble with the entries does not fail it."""
    from ocean import ssh_config as entries

    try:
        entries.refresh(ocean)
        if starting and not starting.ssh and entries.installed(ocean.url):
            tell("It has no SSH address yet. Once it runs, `ocean ssh-config` or `ocean ssh` writes its entry.")
    except (OceanError, OSError) as error:
        tell(f"Warning: the SSH entries were not renewed ({error}). Run `ocean ssh-config`.")


def install(ocean: "Ocean", route: "Route | None" = None) -> "Installed":
    from ocean import ssh_config as entries
    from ocean.config import Logins

    is_new = not entries.is_included()
    installed = entries.install(ocean, route)
    if is_new:
        tell(f"Put a line at the top of {entries.users_file()}: {entries.include_line()}")
    if installed.route != "direct" and ocean.url not in Logins.load().tokens:
        tell("An editor does not see OCEAN_TOKEN. For it to open the tunnel, run `ocean login`.")
    return installed


def _route(**flags: bool) -> "Route | None":
    from ocean.ssh_config import Route

    chosen = [name for name, given in flags.items() if given]
    if len(chosen) > 1:
        fail(f"Give --{chosen[0]} or --{chosen[1]}, not both.", ExitCode.USAGE)
    return Route(chosen[0]) if chosen else None
