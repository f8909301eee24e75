"""The NATS server that `ocean up` brings along."""

import asyncio
import hmac
import json
import logging
import os
import secrets
import shutil
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ocean_deploy import bus_users
from ocean_deploy.failures import CannotStart
from ocean_deploy.prerequisites import SYSTEM_PATH

log = logging.getLogger(__name__)
HOST = "127.0.0.1"


@dataclass(frozen=True)
class Credentials:
    port: int
    password: str
    observer_password: str

    @property
    def url(self) -> str:
        return f"nats://{HOST}:{self.port}"

    def password_of(self, user: str) -> str:
        if user == "observer":
            return self.observer_password
        return hmac.new(self.password.encode(), user.encode(), "sha256").hexdigest()

    def settings_of(self, user: str) -> dict[str, str]:
        """A connection to this machine cannot be lost in silence, so it needs few pings."""
        signing_in = {"nats_url": self.url, "nats_user": user, "nats_password": self.password_of(user)}
        return signing_in | {"nats_ping_seconds": "120"}


@asynccontextmanager
async def running(folder: Path) -> AsyncIterator[Credentials]:
    """Started again if it dies."""
    credentials = _configure(folder)
    process = await _start(folder)

    async def keep_alive() -> None:
        nonlocal process
        while True:
            log.warning("NATS ended with code %s, and is being started again.", await process.wait())
            try:
                process = await _start(folder)
            except CannotStart as error:
                log.error("%s", error)
                await asyncio.sleep(1)

    keeper = asyncio.create_task(keep_alive())
    try:
        yield credentials
    finally:
        keeper.cancel()
        _end(process)
        await process.wait()


def _configure(folder: Path) -> Credentials:
    """The port and passwords are kept across starts, for admins' scripts."""
    folder.mkdir(mode=0o700, exist_ok=True)
    file = folder / "credentials.json"
    kept = json.loads(file.read_text()) if file.exists() else {}
    credentials = Credentials(
        port=_free_port(kept.get("port", 0)),
        password=kept.get("password") or secrets.token_hex(24),
        observer_password=kept.get("observer_password") or secrets.token_hex(24),
    )
    users = [{"user": "ocean", "password": credentials.password}, *bus_users.users(credentials.password_of)]
    config = {
        "listen": f"{HOST}:{credentials.port}",
        "jetstream": {"store_dir": "."},
        "authorization": {"users": users},
    }
    _replace(file, json.dumps(vars(credentials)))
    _replace(folder / "nats.conf", json.dumps(config, indent=2))
    return credentials


def _replace(file: Path, text: str) -> None:
    draft = file.with_suffix(".draft")
    with draft.open("w") as out:
        out.write(text)
        out.flush()
        os.fsync(out.fileno())
    draft.replace(file)


def _free_port(wanted: int) -> int:
    try:
        with socket.create_server((HOST, wanted)) as probe:
            return int(probe.getsockname()[1])
    except OSError:
        if not wanted:
            raise
        return _free_port(0)


async def _start(folder: Path) -> asyncio.subprocess.Process:
    # It dies with Ocean even after `kill -9`, or the next start would share its store with it. In a session
    # of its own, it outlasts a Ctrl-C until the services have left.
    process = await asyncio.create_subprocess_exec(
        *("setpriv", "--pdeathsig", "KILL", shutil.which("nats-server", path=SYSTEM_PATH) or "", "-c", "nats.conf"),
        cwd=folder,
        env={"PATH": SYSTEM_PATH},
        stdin=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,
    )
    assert process.stderr
    said = ""
    async for line in process.stderr:
        said = line.decode(errors="replace").strip()
        if "Server is ready" in said:
            _relays.add(relay := asyncio.create_task(_relay_errors(process)))
            relay.add_done_callback(_relays.discard)
            return process
    raise CannotStart(f"NATS did not start: {said}")


_relays: set[asyncio.Task[None]] = set()


async def _relay_errors(process: asyncio.subprocess.Process) -> None:
    assert process.stderr
    async for line in process.stderr:
        if b"will be DISABLED" in line:  # JetStream, on a full disk, and for good
            asyncio.get_running_loop().call_later(2, _end, process)
        if b"[ERR]" in line or b"[FTL]" in line:
            print(f"nats: {line.decode(errors='replace').strip()}", file=sys.stderr)


def _end(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.terminate()
