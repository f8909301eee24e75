"""Ways into an Instance through Ocean's own address: a tunnel for SSH, a terminal, and links to apps."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Protocol

from fastapi import Request, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from ocean_gateway import lines, streams
from ocean_gateway.apps import links
from ocean_gateway.callers import Approved, identify_socket
from ocean_gateway.routing import api_router
from ocean_shared.contracts.doors import OPEN_DOOR, AppLink, Door, OpenApp, TerminalSize
from ocean_shared.contracts.messages import Access, Ref
from ocean_shared.problems import Refusal, invalid, unavailable

if TYPE_CHECKING:
    from asyncssh import SSHClientProcess

router = api_router(tags=["instances"])

_PIECE_BYTES = 1 << 17


class _Reader(Protocol):
    async def read(self, n: int, /) -> bytes: ...


@router.post("/instances/{id}/apps")
async def open_app(ask: Approved, request: Request, id: str, body: OpenApp) -> AppLink:
    """A link to JupyterLab, TensorBoard or any port of a running Instance, at an address apart from Ocean's."""
    return await links.make(request, ask.caller, await ask(OPEN_DOOR, Ref(id=id)), body)


@router.websocket("/instances/{id}/tunnel")
async def tunnel(socket: WebSocket, id: str) -> None:
    await _serve(socket, id, _tunnel)


@router.websocket("/instances/{id}/terminal")
async def terminal(socket: WebSocket, id: str) -> None:
    await _serve(socket, id, _terminal)


async def _serve(
    socket: WebSocket, instance_id: str, carry: Callable[[WebSocket, Door], Coroutine[None, None, None]]
) -> None:
    """A refusal is sent as a text frame that holds the problem, since a page cannot see why a handshake failed."""
    await socket.accept()
    with suppress(WebSocketDisconnect, RuntimeError):  # the latter is Starlette's word for a socket that has closed
        try:
            ask = await identify_socket(socket, Access.APPROVED)
            streams.require_room(ask.caller.id)
            with streams.counted(ask.caller.id):
                door = await ask(OPEN_DOOR, Ref(id=instance_id))
                await streams.first_of(carry(socket, door), streams.while_allowed(ask.check))
        except Refusal as refused:
            await socket.send_text(refused.problem.model_dump_json(exclude_none=True))
            await streams.close(socket, refused)
        else:
            await socket.close()


async def _tunnel(socket: WebSocket, door: Door) -> None:
    async def inward() -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            writer.write(message.get("bytes") or b"")
            await writer.drain()

    try:
        async with asyncio.timeout(lines.CONNECT_SECONDS):
            reader, writer = await asyncio.open_connection(door.host, door.port, limit=_PIECE_BYTES)
    except OSError as error:
        raise unavailable(lines.NO_ANSWER) from error
    with closing(writer), suppress(OSError):
        await streams.first_of(inward(), _outward(reader, socket))


async def _terminal(socket: WebSocket, door: Door) -> None:
    line: lines.Line = await socket.app.state.lines.to(door)
    from asyncssh import Error

    size = _size(lambda: TerminalSize.model_validate(dict(socket.query_params)))
    try:
        shell: SSHClientProcess[bytes] = await line.ssh.create_process(
            term_type="xterm-256color", term_size=(size.columns, size.rows), encoding=None
        )
    except Error as error:
        raise unavailable(lines.NO_ANSWER) from error
    with closing(shell), suppress(Error, OSError):
        await streams.first_of(_type(socket, shell), _outward(shell.stdout, socket))


async def _type(socket: WebSocket, shell: "SSHClientProcess[bytes]") -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        if message.get("text") is not None:
            size = _size(lambda: TerminalSize.model_validate_json(message["text"]))
            shell.change_terminal_size(size.columns, size.rows)
        else:
            shell.stdin.write(message["bytes"])
            await shell.stdin.drain()


def _size(read: Callable[[], TerminalSize]) -> TerminalSize:
    try:
        return read()
    except ValidationError:
        raise invalid("invalid", "A terminal has 1 to 1000 `columns` and `rows`. Send keys as binary frames.") from None


async def _outward(reader: _Reader, socket: WebSocket) -> None:
    while data := await reader.read(_PIECE_BYTES):
        await socket.send_bytes(data)
