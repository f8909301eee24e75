"""One SSH connection to each running Instance. Terminals and apps go in by it, and the Instance's calls come out.

So an Instance needs no route to Ocean and no open port but SSH, on either runtime.
"""

import asyncio
import json
import logging
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from ocean_shared.bus import Bus
from ocean_shared.contracts.doors import API_PORT, LIST_DOORS, SYNC_DOORS, Door
from ocean_shared.contracts.messages import Ids, Paging
from ocean_shared.contracts.workloads import INSTANCE
from ocean_shared.keyed import Workers, end_tasks
from ocean_shared.problems import Refusal, unavailable
from ocean_shared.resync import RESYNC_SECONDS

if TYPE_CHECKING:
    from asyncssh import SSHClientConnection, SSHReader, SSHWriter

log = logging.getLogger(__name__)

CONNECT_SECONDS = 10
NO_ANSWER = "Ocean gets no answer from this Instance's SSH server. Try again in a moment."
_STARTED = INSTANCE.subject("started")


class Line:
    def __init__(self, door: Door, ssh: "SSHClientConnection") -> None:
        self.door = door
        self.ssh = ssh
        self.carries_calls = False

    async def reach(self, port: int) -> "tuple[SSHReader[bytes], SSHWriter[bytes]] | None":
        """None when nothing listens there."""
        from asyncssh import Error

        for loopback in ("127.0.0.1", "::1"):
            with suppress(Error, OSError):
                async with asyncio.timeout(CONNECT_SECONDS):
                    return await self.ssh.open_connection(loopback, port)
        return None


class Lines:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._own_socket = ""
        self._lines: dict[str, asyncio.Task[Line]] = {}
        self._workers = Workers(self._look_at)
        self._tasks: set[asyncio.Task[None]] = set()

    def open(self, own_socket: str) -> None:
        """`own_socket` is where the gateway takes the Instances' calls."""
        self._own_socket = own_socket
        self._tasks.add(asyncio.create_task(self._keep_up()))

    async def close(self) -> None:
        await self._workers.close()
        await end_tasks(self._tasks)
        for connecting in list(self._lines.values()):
            connecting.cancel()

    def hear(self, subject: str, event: bytes) -> None:
        if subject == _STARTED:
            self._workers.wake(json.loads(event)["object"]["id"])

    async def to(self, door: Door) -> Line:
        key = f"{door.id}-{door.attempt}"
        if key not in self._lines:
            self._lines[key] = asyncio.create_task(_connect(door))
            self._tasks.add(holding := asyncio.create_task(self._hold(key, door.id)))
            holding.add_done_callback(self._tasks.discard)
        return await asyncio.shield(self._lines[key])

    async def _hold(self, key: str, instance_id: str) -> None:
        try:
            with suppress(Refusal):
                async with (await self._lines[key]).ssh as ssh:
                    self._workers.wake(instance_id)
                    await ssh.wait_closed()
                await asyncio.sleep(0.1)  # a server that hangs up at once must not make this a hot loop
                self._workers.wake(instance_id)
        finally:
            del self._lines[key]

    async def _look_at(self, instance_id: str) -> None:
        for door in (await self._bus.ask(SYNC_DOORS, Ids(ids=[instance_id]))).items:
            await self._carry_calls(await self.to(door))

    async def _carry_calls(self, line: Line) -> None:
        from asyncssh import ChannelListenError, Error

        # The port is taken while another gateway has it, and is tried again at the next resync.
        with suppress(ChannelListenError, Error):
            if not line.carries_calls:
                await line.ssh.forward_remote_port_to_path("127.0.0.1", API_PORT, self._own_socket)
                line.carries_calls = True

    async def _keep_up(self) -> None:
        while True:
            try:
                async for doors in self._bus.ask_pages(LIST_DOORS, Paging(limit=500)):
                    for door in doors:
                        if not self._is_up(door):
                            self._workers.wake(door.id)
            except Refusal as refused:
                log.debug("The gateway waits: %s", refused)
                await asyncio.sleep(1)
            else:
                await asyncio.sleep(RESYNC_SECONDS)

    def _is_up(self, door: Door) -> bool:
        made = self._lines.get(f"{door.id}-{door.attempt}")
        return bool(made and made.done() and not made.exception() and made.result().carries_calls)


async def _connect(door: Door) -> Line:
    asyncssh = await asyncio.to_thread(import_module, "asyncssh")  # a third of a second, which a lab of Jobs is spared
    key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(door.key))
    try:
        ssh = await asyncssh.connect(
            door.host,
            door.port,
            username="root",
            client_keys=[key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())],
            known_hosts=([asyncssh.import_public_key(door.host_key)], [], []),
            # Nothing of the account that runs Ocean may reach a workload.
            **dict.fromkeys(["config", "agent_path", "gss_host", "x509_trusted_certs", "compression_algs"]),
            preferred_auth="publickey",
            encryption_algs=["aes128-ctr"],
            connect_timeout=CONNECT_SECONDS,
            keepalive_interval=30,
        )
    except (OSError, asyncssh.Error) as error:
        log.info("%s does not answer: %r", door.id, error)
        raise unavailable(NO_ANSWER) from error
    return Line(door, ssh)
