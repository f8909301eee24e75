"""Carries one request, or one WebSocket, between a browser and a port of an Instance."""

import asyncio
import socket
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import h11
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import Send
from starlette.websockets import WebSocket, WebSocketDisconnect
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from ocean_gateway import streams
from ocean_gateway.apps import headers, origins
from ocean_gateway.lines import Line
from ocean_shared.problems import Refusal, refusal

if TYPE_CHECKING:
    from asyncssh import SSHReader, SSHWriter

_PIECE_BYTES = 1 << 17


async def http(request: Request, send: Send, line: Line, port: int) -> None:
    from asyncssh import Error

    reader, writer = await _reach(line, port)
    origin, peer = origins.own(request), h11.Connection(h11.CLIENT)

    async def ask() -> None:
        fields = [(b"host", b"localhost:%d" % port), *headers.inward(request.headers.raw, origin, port)]
        writer.write(peer.send(h11.Request(method=request.method, target=_target(request), headers=fields)))
        with suppress(OSError):  # an app may answer, and hang up, before it has read all
            async for piece in request.stream():
                if piece:
                    writer.write(peer.send(h11.Data(piece)))
                    await writer.drain()
            writer.write(peer.send(h11.EndOfMessage()))
        while (await request.receive())["type"] != "http.disconnect":
            pass

    async def answer() -> None:
        while not isinstance(event := peer.next_event(), h11.EndOfMessage):
            if event is h11.NEED_DATA:
                peer.receive_data(await reader.read(_PIECE_BYTES))
            elif isinstance(event, h11.Response) and event.status_code < 600:
                fields = headers.outward(event.headers, origin, port)
                await send({"type": "http.response.start", "status": event.status_code, "headers": fields})
            elif isinstance(event, h11.Data):
                await send({"type": "http.response.body", "body": bytes(event.data), "more_body": True})
            elif not isinstance(event, h11.InformationalResponse):
                raise _no_http(port)
        await send({"type": "http.response.body"})

    with closing(writer), suppress(ClientDisconnect):
        try:
            await streams.first_of(ask(), answer())
        except (h11.ProtocolError, Error, OSError) as error:
            raise _no_http(port) from error


async def websocket(browser: WebSocket, line: Line, port: int) -> None:
    from asyncssh import Error

    reader, writer = await _reach(line, port)
    # The WebSocket client wants a real socket, so the channel is copied to one.
    ours, theirs = socket.socketpair()
    near_reader, near_writer = await asyncio.open_connection(sock=ours, limit=_PIECE_BYTES)

    async def copy(
        source: "asyncio.StreamReader | SSHReader[bytes]", target: "asyncio.StreamWriter | SSHWriter[bytes]"
    ) -> None:
        with suppress(Error, OSError), closing(target):
            while piece := await source.read(_PIECE_BYTES):
                target.write(piece)
                await target.drain()
        await asyncio.Event().wait()  # the conversation ends by itself, once it has read what is left

    with closing(writer), closing(near_writer):
        await streams.first_of(copy(reader, near_writer), copy(near_reader, writer), _converse(browser, theirs, port))


async def _converse(browser: WebSocket, channel: socket.socket, port: int) -> None:
    fields = headers.inward(browser.headers.raw, origins.own(browser), port)
    try:
        app = await connect(
            f"ws://localhost:{port}{_target(browser).decode('latin-1')}",
            sock=channel,
            subprotocols=browser.scope["subprotocols"] or None,
            additional_headers=[(name.decode(), value.decode("latin-1")) for name, value in fields],
            user_agent_header=None,
            compression=None,
            ping_interval=None,
            max_size=streams.MAX_FRAME_BYTES,
            max_queue=2,
        )
    except (WebSocketException, OSError, ValueError, EOFError) as error:
        raise _no_http(port) from error
    try:
        await browser.accept(app.subprotocol)
        with suppress(ConnectionClosed, WebSocketDisconnect):
            await streams.first_of(_to_app(browser, app), _to_browser(app, browser))
    finally:
        app.transport.abort()


async def _to_app(browser: WebSocket, app: ClientConnection) -> None:
    while (message := await browser.receive())["type"] == "websocket.receive":
        with suppress(ConnectionClosed):  # the other direction tells the browser
            await app.send(message["bytes"] if message.get("text") is None else message["text"])
    await app.close()


async def _to_browser(app: ClientConnection, browser: WebSocket) -> None:
    with suppress(ConnectionClosed):
        async for message in app:
            await (browser.send_text(message) if isinstance(message, str) else browser.send_bytes(message))
    unsendable = {None: 1011, 1005: 1000, 1006: 1011}
    with suppress(RuntimeError):  # the browser was first
        await browser.close(unsendable.get(app.close_code) or app.close_code or 1000, app.close_reason)


async def _reach(line: Line, port: int) -> "tuple[SSHReader[bytes], SSHWriter[bytes]]":
    if reached := await line.reach(port):
        return reached
    raise refusal(502, "nothing_listens", f"Nothing listens on port {port} in this Instance. Start it there first.")


def _target(connection: HTTPConnection) -> bytes:
    path: bytes = connection.scope["raw_path"]
    return path + b"?" + query if (query := connection.scope["query_string"]) else path


def _no_http(port: int) -> Refusal:
    return refusal(502, "no_http", f"What listens on port {port} in this Instance gave no answer in HTTP.")
