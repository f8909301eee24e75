"""Takes HTTP requests from the holder of the token. Every pod can reach the port, so all others cost next to nothing.

`http.server` would give each stranger a thread, and megabytes for headers.
"""

import hashlib
import hmac
import json
import logging
import re
import selectors
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

log = logging.getLogger(__name__)

Answer = tuple[HTTPStatus, object]

MAX_WAITING = 256
"""Connections that have yet to show the token. Each further one displaces the oldest."""
MAX_HEAD_BYTES = 8192
_SEND_SECONDS = 30
_GET = re.compile(rb"GET ([!-~]+) HTTP/1\.[01]\r\n")
_TOKEN = re.compile(rb"\r\nOcean-Token: *([!-~]+)\r\n", re.IGNORECASE)


def refusal(status: HTTPStatus, sentence: str) -> Answer:
    """In the form of the API server's own, through which it passes."""
    return status, {"message": sentence}


class Door:
    def __init__(self, listener: socket.socket, token_sha256: str, answer: Callable[[str], Answer]) -> None:
        self._listener = listener
        self._token_sha256 = token_sha256
        self._answer = answer
        self._heads: dict[socket.socket, bytes] = {}
        self._selector = selectors.DefaultSelector()

    def serve(self) -> None:
        """Until the listener is shut down."""
        self._listener.setblocking(False)
        self._selector.register(self._listener, selectors.EVENT_READ)
        with self._selector:
            while True:
                for key, _ in self._selector.select():
                    if key.data in self._heads:
                        self._read(key.data)
                    elif key.data is None and not self._accept():
                        return

    def _accept(self) -> bool:
        try:
            connection, _ = self._listener.accept()
        except (BlockingIOError, ConnectionError):
            return True
        except OSError:
            for waiting in list(self._heads):
                self._dismiss(waiting).close()
            return False
        if len(self._heads) >= MAX_WAITING:
            self._dismiss(next(iter(self._heads))).close()
        connection.setblocking(False)
        self._heads[connection] = b""
        self._selector.register(connection, selectors.EVENT_READ, connection)
        return True

    def _read(self, connection: socket.socket) -> None:
        more = b""
        with suppress(OSError):
            more = connection.recv(MAX_HEAD_BYTES)
        head = self._heads[connection] = self._heads[connection] + more
        if more and b"\r\n\r\n" not in head and len(head) < MAX_HEAD_BYTES:
            return
        self._dismiss(connection)
        request, token = _GET.match(head), _TOKEN.search(head)
        if request and token and hmac.compare_digest(hashlib.sha256(token[1]).hexdigest(), self._token_sha256):
            threading.Thread(target=self._attend, args=(connection, request[1].decode()), daemon=True).start()
        else:
            _send(connection, refusal(HTTPStatus.FORBIDDEN, "Only GET with this installation's token is answered."))

    def _dismiss(self, connection: socket.socket) -> socket.socket:
        del self._heads[connection]
        self._selector.unregister(connection)
        return connection

    def _attend(self, connection: socket.socket, target: str) -> None:
        connection.settimeout(_SEND_SECONDS)
        try:
            answer = self._answer(target)
        except Exception:
            log.exception("%s failed", target)
            answer = refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "The agent failed. Its log tells an admin why.")
        _send(connection, answer)


def _send(connection: socket.socket, answer: Answer) -> None:
    status, body = answer[0], encoded(answer[1])
    head = f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: application/json\r\nConnection: close\r\n"
    with connection, suppress(OSError):
        connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)


def encoded(value: object) -> bytes:
    """A name that is not UTF-8 has lone surrogates, which the other side's parser would refuse."""
    return json.dumps(value, default=vars, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
