"""Runs all of Ocean in one process, or one service of it."""

import asyncio
import ctypes
import fcntl
import gc
import logging
import os
import resource
import shutil
import signal
import socket
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from ocean_deploy import nats_server, observing, prerequisites, services, welcome
from ocean_deploy.copies import Copy
from ocean_deploy.failures import CannotStart
from ocean_deploy.images import agent_image, kit_image
from ocean_deploy.settings import Settings
from ocean_shared import log_lines
from ocean_shared.bus import Bus
from ocean_shared.contracts.messages import SERVICES
from ocean_shared.settings import BusSettings
from ocean_shared.store.migrate import NewerDatabase
from ocean_workloads.runtimes.port import RuntimeUnavailable

_M_ARENA_MAX = -8


def up(
    data: Path | None,
    host: str,
    port: int,
    runtime: str,
    registry: str | None,
    simulate_gpus: str | None,
    datasets: Path | None,
    traces: bool,
) -> None:
    folder = (data or Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "ocean").resolve()
    given = {
        "data": folder,
        "host": host,
        "runtime": runtime,
        "kit_image": registry and kit_image(registry),
        "agent_image": registry and agent_image(registry),
        "simulate_gpus": simulate_gpus,
        "datasets": datasets and datasets.resolve(),
    }
    with suppress(AttributeError):  # only glibc has it, where each thread would keep freed memory of its own
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
    _run(_everything(folder, host, port, given, traces))


def serve(name: str) -> None:
    _run(_one(name))


async def _everything(folder: Path, host: str, port: int, given: dict[str, Any], traces: bool) -> None:
    if "{service}" not in (os.environ.get("OCEAN_DATABASE_URL") or "{service}"):
        raise CannotStart("Each service needs a database of its own. End OCEAN_DATABASE_URL in /ocean_{service}.")
    prerequisites.ensure(given["runtime"])
    async with AsyncExitStack() as stack:
        stack.enter_context(_sole_use_of(folder))
        listener = stack.enter_context(services.listen(host, port))
        view = await observing.begin(stack, [*SERVICES, "gateway"], traces)
        nats = await stack.enter_async_context(nats_server.running(folder / "nats"))
        copies = [
            Copy(partial(observing.service, name, given | nats.settings_of(name)), patient=False) for name in SERVICES
        ]
        await _answer_probes(stack, lambda: all(copy.ready for copy in copies), host)
        tasks = [await _start(stack, copy) for copy in copies]
        given |= nats.settings_of("gateway") | {"observer_password": nats.observer_password}
        await stack.enter_async_context(services.gateway(given, listener))
        observing.report_active(stack, copies, gateway=True)

        bus = Bus("launcher", BusSettings(nats_url=nats.url, nats_user="ocean", nats_password=nats.password))
        await bus.open()
        try:
            greeting = await welcome.greeting(bus, _url(listener), given["runtime"], str(folder), _command())
            print(f"Traces are shown at {view}\n{greeting}" if view else greeting, flush=True)
        finally:
            await bus.close()
        await _forever(tasks)


async def _one(name: str) -> None:
    async with AsyncExitStack() as stack:
        await observing.begin(stack, [name])
        if name == "gateway":
            settings, serving = services.settings_of(name, {}), asyncio.Event()
            listener = stack.enter_context(services.listen(settings.host, settings.port))
            await _answer_probes(stack, serving.is_set)
            await stack.enter_async_context(services.gateway({}, listener))
            serving.set()
            observing.report_active(stack, [], gateway=True)
            print(f"Ocean's gateway is at {_url(listener)}", flush=True)
            await _forever([])
        else:
            copy = Copy(partial(observing.service, name, {}))
            await _answer_probes(stack, lambda: copy.ready)
            observing.report_active(stack, [copy])
            task = await _start(stack, copy)
            print(f"Ocean's {name} service is running", flush=True)
            await _forever([task])


async def _answer_probes(stack: AsyncExitStack, is_ready: Callable[[], bool], host: str | None = None) -> None:
    settings = services.checked(Settings, {"health_host": os.environ.get("OCEAN_HEALTH_HOST") or host})
    if settings.health_port:
        from ocean_deploy import health

        await stack.enter_async_context(health.running(settings.health_host, settings.health_port, is_ready))


async def _start(stack: AsyncExitStack, copy: Copy) -> asyncio.Task[None]:
    """Returns once it is the active copy."""

    async def end() -> None:
        task.cancel()
        await asyncio.wait([task])

    task, started = asyncio.create_task(copy.run()), asyncio.create_task(copy.started.wait())
    stack.push_async_callback(end)
    stack.callback(started.cancel)
    await asyncio.wait([task, started], return_when=asyncio.FIRST_COMPLETED)
    if task.done():
        task.result()
    return task


async def _forever(tasks: list[asyncio.Task[None]]) -> None:
    """Unless one of them fails."""
    gc.freeze()  # what was made at the start stays, so the collector need not walk it again and again
    # By default, what a request holds for a moment counts as old, and brings on a full collection of 0.1 s.
    gc.set_threshold(5000, 4, 30)
    gc.enable()
    done, _ = await asyncio.wait([*tasks, asyncio.Future[None]()], return_when=asyncio.FIRST_COMPLETED)
    done.pop().result()


def _run(work: Coroutine[None, None, None]) -> None:
    terminal = logging.StreamHandler()
    terminal.setFormatter(log_lines.Formatter())
    logging.basicConfig(level=logging.WARNING, handlers=[terminal])
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))

    async def until_signalled() -> None:
        task = asyncio.ensure_future(work)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    try:
        asyncio.run(until_signalled())
    except (CannotStart, RuntimeUnavailable, NewerDatabase) as error:
        sys.exit(f"Ocean cannot start. {error}")


@contextmanager
def _sole_use_of(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / "lock").open("w")
    except OSError as error:
        raise CannotStart(f"Cannot use {folder} for data: {error.strerror}. Give another with `--data`.") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CannotStart(f"Another Ocean is using {folder}. Stop it, or give another `--data`.") from None
        yield


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = socket.getfqdn() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{host}:{port}"


def _command() -> str:
    """As it can be typed in another terminal, where this one's virtual environment may not be active."""
    this = Path(sys.argv[0]).absolute()
    return "ocean" if shutil.which("ocean") == str(this) and "VIRTUAL_ENV" not in os.environ else str(this)
