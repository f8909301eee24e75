"""The Jaeger that `ocean up --traces` brings along. Run as a program, this module only fetches it."""

import asyncio
import fcntl
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ocean_deploy.failures import CannotStart
from ocean_deploy.prerequisites import SYSTEM_PATH

HOST = "127.0.0.1"
MAX_TRACES = 5000
_PROGRAM = "jaeger-all-in-one"
_START_SECONDS = 30
_WAY_OUT = f"Put Jaeger 1's `{_PROGRAM}` on PATH, or send traces elsewhere with OTEL_EXPORTER_OTLP_ENDPOINT."
# Each would otherwise be a fixed port that is open to the network.
_UNUSED_PORTS = (
    *("admin.http.host-port", "collector.http-server.host-port", "http-server.host-port"),
    "query.grpc-server.host-port",
    *(f"processor.{name}.server-host-port" for name in ("jaeger-binary", "jaeger-compact", "zipkin-compact")),
)


@dataclass(frozen=True)
class Jaeger:
    url: str
    zipkin_port: int


def program() -> str:
    """From PATH, or else from conda-forge into the user's cache."""
    if found := shutil.which(_PROGRAM, path=SYSTEM_PATH):
        return found
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ocean/jaeger"
    if not (folder / "complete").exists():
        try:
            _fetch(folder)
        except OSError as error:
            raise CannotStart(f"Cannot keep Jaeger in {folder}: {error.strerror}. {_WAY_OUT}") from None
    return str(folder / "files/bin" / _PROGRAM)


def _fetch(folder: Path) -> None:
    if not shutil.which("micromamba"):
        raise CannotStart(f"`--traces` needs Jaeger, or micromamba to fetch it. {_WAY_OUT}")
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if (folder / "complete").exists():
            return
        print(f"Fetching Jaeger from conda-forge into {folder}.", file=sys.stderr, flush=True)
        shutil.rmtree(folder / "files", ignore_errors=True)
        create = ["micromamba", "create", "-q", "-y", "-p", str(folder / "files"), "-c", "conda-forge"]
        if subprocess.run([*create, f"{_PROGRAM}=1"], stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
            raise CannotStart(f"micromamba could not fetch Jaeger. {_WAY_OUT}")
        (folder / "complete").touch()


@asynccontextmanager
async def running() -> AsyncIterator[Jaeger]:
    """It keeps traces in memory only. It dies with Ocean even after `kill -9`, and outlasts a Ctrl-C until the end."""
    executable = program()
    view, zipkin, collector = _free_ports(3)
    ports = {"query.http-server.host-port": view, "collector.zipkin.host-port": zipkin}
    ports |= {"collector.grpc-server.host-port": collector} | dict.fromkeys(_UNUSED_PORTS, 0)
    with tempfile.TemporaryFile() as said:
        process = await asyncio.create_subprocess_exec(
            *("setpriv", "--pdeathsig", "KILL", executable, "--log-level=error", f"--memory.max-traces={MAX_TRACES}"),
            *(f"--{name}={HOST}:{port}" for name, port in ports.items()),
            env={"PATH": SYSTEM_PATH, "JAEGER_DISABLED": "true"},  # or it would trace its own pages
            stdin=subprocess.DEVNULL,
            stdout=said,
            stderr=said,
            start_new_session=True,
        )
        try:
            if not await _comes_up(process, view, zipkin):
                said.seek(0)
                raise CannotStart(f"Jaeger did not start: {said.read(500).decode(errors='replace')}\n{_WAY_OUT}")
            yield Jaeger(f"http://{HOST}:{view}", zipkin)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


def _free_ports(count: int) -> list[int]:
    with ExitStack() as probes:
        return [probes.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


async def _comes_up(process: asyncio.subprocess.Process, *ports: int) -> bool:
    deadline = asyncio.get_running_loop().time() + _START_SECONDS
    while process.returncode is None and asyncio.get_running_loop().time() < deadline:
        with suppress(OSError):
            for port in ports:
                (await asyncio.open_connection(HOST, port))[1].close()
            return True
        await asyncio.sleep(0.02)
    return False


if __name__ == "__main__":
    try:
        print(program())
    except CannotStart as error:
        sys.exit(str(error))
