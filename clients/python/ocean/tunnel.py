"""Two ways to an Instance's SSH server: straight to its port, or through Ocean's own address."""

import json
import socket
from contextlib import ExitStack, suppress
from urllib.parse import quote

from ocean import config
from ocean.errors import OceanError, Unreachable

PIECE_BYTES = 1 << 17
_ANSWER_SECONDS = 2
_BANNER = b"SSH-"


def direct(host: str, port: int) -> socket.socket | None:
    """None unless an SSH server speaks there soon: a firewall may drop a connection, or take it and stay silent."""
    with suppress(OSError, UnicodeError, OverflowError), ExitStack() as undo:
        connection = undo.enter_context(socket.create_connection((host, port), _ANSWER_SECONDS))
        if (first := connection.recv(len(_BANNER), socket.MSG_PEEK)) and _BANNER.startswith(first):
            connection.settimeout(None)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            undo.pop_all()
            return connection
    return None


class Tunnel:
    """Is used as a socket is. One thread may send while another receives."""

    def __init__(self, url: str, token: str | None, instance_id: str) -> None:
        try:
            from websockets.exceptions import WebSocketException
            from websockets.sync.client import connect
        except ImportError as error:
            detail = "This `ocean` has no tunnel. Connect from your own machine."
            raise OceanError("no_tunnel", detail) from error
        self._url = url
        self._open = ExitStack()
        trusted = None
        if url.lower().startswith("https"):
            from ocean import tls

            trusted = tls.context()
        try:
            opening = connect(
                f"ws{url[4:]}/api/v1/instances/{quote(instance_id, safe='')}/tunnel",
                additional_headers={"Authorization": f"Bearer {token}"} if token else None,
                ssl=trusted,
                proxy=None if config.is_loopback(url) else True,
                compression=None,
                ping_timeout=120,  # on a slow line, a ping waits behind a file
                close_timeout=1,
            )
            self._socket = self._open.enter_context(opening)
        except (OSError, ImportError, WebSocketException) as error:
            detail = f"Cannot open a tunnel through {url} ({error}). A proxy on the way must let WebSockets pass."
            raise Unreachable("unreachable", detail) from error

    def sendall(self, data: bytes) -> None:
        from websockets.exceptions import ConnectionClosed

        try:
            self._socket.send(data)
        except ConnectionClosed as error:
            raise BrokenPipeError from error

    def recv(self, _: int = PIECE_BYTES, /) -> bytes:
        """What has come, of any length. Empty at the end."""
        from websockets.exceptions import ConnectionClosedError, ConnectionClosedOK

        try:
            frame = self._socket.recv()
        except ConnectionClosedOK:
            return b""
        except ConnectionClosedError as error:
            raise Unreachable("connection_lost", f"The tunnel through {self._url} broke off. Connect again.") from error
        if isinstance(frame, bytes):
            return frame
        try:
            problem = json.loads(frame)
            kind = Unreachable if problem["status"] >= 500 else OceanError
            raise kind(problem["code"], str(problem["detail"]), problem["status"])
        except (ValueError, LookupError, TypeError) as error:
            raise OceanError("unexpected_answer", f"{self._url} does not answer as Ocean does.") from error

    def close(self) -> None:
        self._open.close()
