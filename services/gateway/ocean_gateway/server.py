"""Serves the gateway on a socket, inside a process that others share."""

import asyncio
import logging
import secrets
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import uvicorn

from ocean_gateway.app import build
from ocean_gateway.apps.gate import Gate
from ocean_gateway.measures import BusState, CountAnswers
from ocean_gateway.problems import RefuseDeclaredSize
from ocean_gateway.routes.files import STREAMED
from ocean_gateway.settings import Settings
from ocean_gateway.streams import MAX_FRAME_BYTES
from ocean_gateway.tails import Tails
from ocean_shared import metrics
from ocean_shared.keyed import end_tasks


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.ending = asyncio.Event()

    async def main_loop(self) -> None:
        """Uvicorn's own wakes ten times a second, which would be a quarter of an idle Ocean's CPU."""
        while not (self.ending.is_set() or await self.on_tick(0)):  # which renews the Date header
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self.ending.wait()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the launcher owns the signals


def _is_news(record: logging.LogRecord) -> bool:
    """Streams are cut off on purpose, at a revocation and at shutdown."""
    cancelled = record.exc_info and record.exc_info[0] is asyncio.CancelledError
    return not cancelled and not str(record.msg).startswith(("ASGI callable returned without completing", "Cancel %s"))


@asynccontextmanager
async def running(settings: Settings, listener: socket.socket, for_apps: list[socket.socket]) -> AsyncIterator[None]:
    app = build(settings)
    logging.getLogger("uvicorn.error").addFilter(_is_news)
    ocean = RefuseDeclaredSize(app, but=STREAMED)
    config = uvicorn.Config(
        Gate(CountAnswers(ocean) if metrics.meter else ocean, app),
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,  # it would cost each socket more memory than all else
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
    )
    server = _Server(config)
    app.state.app_ports = [each.getsockname()[1] for each in for_apps]
    # Not the public listener, where an Instance would come from loopback and might pass for a trusted proxy.
    for_instances = socket.create_server(own_socket := f"\0ocean-gateway-{secrets.token_hex(8)}", family=socket.AF_UNIX)

    app.state.tails = Tails()
    app.state.bus.on_reconnect.append(app.state.tails.missed_some)

    def hear(subject: str, event: bytes) -> None:
        app.state.tails.hear(subject, event)
        app.state.viewers.hear(subject, event)
        app.state.lines.hear(subject, event)

    await app.state.bus.open()
    await app.state.bus.overhear(hear)
    serving = asyncio.create_task(server.serve([listener, for_instances, *for_apps]))
    measuring = asyncio.create_task(metrics.poll(BusState(app.state.bus.client).read))
    checking = asyncio.create_task(app.state.viewers.keep_checking(app.state.bus))
    app.state.lines.open(own_socket)
    try:
        yield
    finally:
        server.ending.set()
        await serving
        await end_tasks([measuring, checking])
        await app.state.lines.close()
        await app.state.bus.close()
