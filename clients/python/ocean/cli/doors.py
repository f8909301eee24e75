"""`ocean open` and `ocean tunnel`: ways into an Instance through Ocean's own address."""

import os
import sys
import threading
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from ocean.cli import ssh
from ocean.cli.options import Json, Target, connect
from ocean.cli.terminal import ExitCode, fail, report, tell, write

if TYPE_CHECKING:
    from socket import socket

    from ocean.tunnel import Tunnel

APPS = ("jupyterlab", "tensorboard")
EDITORS = ("vscode", "cursor")


def open_app(
    name: Target,
    what: Annotated[str, typer.Argument(metavar="APP", help="jupyterlab, tensorboard, vscode, cursor, or a port.")],
    folder: Annotated[str, typer.Option(metavar="PATH", help="Where in the first Volume it starts.")] = "",
    port: Annotated[int | None, typer.Option(metavar="N", help="For an app, in place of its usual one.")] = None,
    json: Json = False,
) -> None:
    """Open JupyterLab, TensorBoard, an editor or any port of an Instance."""
    from urllib.parse import quote

    what = what.lower()
    if what not in (*APPS, *EDITORS) and not (what.isdecimal() and len(what) <= 5 and 0 < int(what) < 2**16):
        fail(f"Choose {', '.join((*APPS, *EDITORS))}, or a port from 1 to 65535.", ExitCode.USAGE)
    if port is not None and what not in APPS:
        fail(f"--port goes with {' or '.join(APPS)}.", ExitCode.USAGE)
    ocean = connect()
    instance = ssh.running(ocean, ocean.instances.find(name))
    if what in EDITORS:
        aliases = {entry.id: entry.alias for entry in ssh.install(ocean).entries}
        alias = aliases.get(instance.id) or fail("Only its owner can open an Instance.")
        url = f"{what}://vscode-remote/ssh-remote+{alias}{quote(f'/root/volume/{folder}'.rstrip('/'))}"
    elif what in APPS:
        url = ocean.instances.open(instance.id, what, port=port, folder=folder).url
    else:
        url = ocean.instances.open(instance.id, port=int(what)).url
    report({"url": url}, json, url)
    if sys.stdout.isatty() and not json and not _browse(url):
        tell("Open that link." if what in EDITORS else "Open that link within a minute. It lets in whoever has it.")


def tunnel(
    name: Target,
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help="Ocean's address.")] = None,
    host: Annotated[str | None, typer.Option("--host", metavar="HOST", help="Try this and --port first.")] = None,
    port: Annotated[int, typer.Option(metavar="N", show_default=False, help="Goes with --host.")] = 22,
) -> None:
    """Join standard input and output to an Instance's SSH server, as ssh's ProxyCommand."""
    from ocean.tunnel import PIECE_BYTES, direct

    with closing((direct(host, port) if host else None) or _through_ocean(name, url)) as line:
        threading.Thread(target=_inward, args=[line], daemon=True).start()
        with suppress(ConnectionError):  # ssh says so itself
            while data := line.recv(PIECE_BYTES):
                write(data)


def _through_ocean(name: str, given_url: str | None) -> "Tunnel":
    from ocean import config
    from ocean.lookup import ID
    from ocean.tunnel import Tunnel

    url = config.find_url(given_url)
    # ssh passes on the shell's OCEAN_TOKEN, which may be another Ocean's than this entry's.
    token = config.find_token(None if url == config.find_url(None) else config.Logins.load().tokens.get(url, ""), url)
    return Tunnel(url, token, name if ID.fullmatch(name) else connect(url, token or "").instances.find(name).id)


def _inward(line: "socket | Tunnel") -> None:
    from socket import SHUT_WR, socket

    from ocean.tunnel import PIECE_BYTES

    with suppress(OSError):
        while data := os.read(sys.stdin.fileno(), PIECE_BYTES):
            line.sendall(data)
        line.shutdown(SHUT_WR) if isinstance(line, socket) else line.close()


def _browse(url: str) -> bool:
    """With no screen, Python would start a text browser in this terminal."""
    import webbrowser

    has_screen = sys.platform != "linux" or any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    return has_screen and webbrowser.open(url)
