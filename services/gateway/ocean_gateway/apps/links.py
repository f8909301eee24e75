"""Makes the link to an app, and starts the app first if it is one that Ocean knows."""

import asyncio
import hmac
import shlex
from contextlib import closing
from typing import NamedTuple

from starlette.requests import Request

from ocean_gateway.apps import origins, passes
from ocean_gateway.apps.passes import Pass
from ocean_gateway.lines import NO_ANSWER, Line
from ocean_shared.contracts.doors import App, AppLink, Door, OpenApp
from ocean_shared.contracts.messages import Caller
from ocean_shared.problems import conflict, unavailable

START_SECONDS = 90
_NOT_FOUND = 127


class _Known(NamedTuple):
    title: str
    port: int
    command: str
    landing: str


_KNOWN = {
    App.JUPYTERLAB: _Known(
        "JupyterLab",
        8888,
        "jupyter-lab --no-browser --allow-root --ip=127.0.0.1 --port={port} --ServerApp.port_retries=0",
        "/lab?token={token}",
    ),
    App.TENSORBOARD: _Known("TensorBoard", 6006, "tensorboard --logdir . --host 127.0.0.1 --port {port}", "/"),
}


async def make(request: Request, caller: Caller, door: Door, wanted: OpenApp) -> AppLink:
    state, known = request.app.state, wanted.app and _KNOWN[wanted.app]
    port = wanted.port or (known.port if known else 0)
    named = origins.by_name(request, state.settings.apps_domain, label := origins.label(door.id, port))
    origin = named or origins.by_port(request, await state.passes.held(request.cookies, state.app_ports), label)
    line: Line = await state.lines.to(door)
    token = hmac.digest(bytes.fromhex(door.key), b"jupyter", "sha256").hex()
    if not await _listens(line, port):
        if not wanted.app:
            raise conflict("nothing_listens", f"Nothing listens on port {port} in this Instance. Start it there first.")
        await _start(line, wanted.app, port, wanted.folder, token)
    landing = known.landing.format(token=token) if known else "/"
    address = None if named else caller.address
    ticket = Pass(instance=door.id, port=port, token_id=caller.token_id, address=address, landing=landing)
    return AppLink(url=f"{origin}{passes.ENTRANCE}?ticket={await state.passes.write(ticket)}", port=port)


async def _listens(line: Line, port: int) -> bool:
    if reached := await line.reach(port):
        reached[1].close()
    return bool(reached)


async def _start(line: Line, app: App, port: int, folder: str, token: str) -> None:
    from asyncssh import Error

    known, log = _KNOWN[app], f"/tmp/ocean-{app}.log"
    command = known.command.format(port=port)
    script = f"exec >{log} 2>&1 </dev/null; cd ./{shlex.quote(folder)} && JUPYTER_TOKEN={token} exec {command}"
    try:
        # With no terminal, it goes on when the channel closes.
        with closing(await line.ssh.create_process(script, encoding=None)) as process:
            async with asyncio.timeout(START_SECONDS):
                while process.returncode is None and not await _listens(line, port):  # noqa: ASYNC110
                    await asyncio.sleep(0.2)
    except TimeoutError:
        raise conflict(
            "app_slow", f"{known.title} is still starting. Try again, or read {log} in the Instance."
        ) from None
    except Error as error:
        raise unavailable(NO_ANSWER) from error
    if process.returncode == _NOT_FOUND:
        raise conflict("app_missing", f"This Instance has no {known.title}. Install it there: `pip install {app}`.")
    if process.returncode is not None and not await _listens(line, port):  # a second click may have been quicker
        raise conflict("app_failed", f"{known.title} ended as it started. See why: `cat {log}` in the Instance.")
