"""TLS for a connection that one thread writes to while another reads."""

import ssl
import threading
from typing import Any

from httpx import create_ssl_context

_PATIENCE_SECONDS = 10


class _WritesFirst(ssl.SSLSocket):
    """A TLS 1.3 server sends tickets unasked. A request that is written while they are being read can be lost."""

    written: threading.Event

    def do_handshake(self, block: bool = False) -> None:
        self.written = threading.Event()
        super().do_handshake(block)

    def sendall(self, data: Any, flags: int = 0) -> None:
        try:
            super().sendall(data, flags)
        finally:
            self.written.set()

    def recv(self, buflen: int = 1024, flags: int = 0) -> bytes:
        self.written.wait(_PATIENCE_SECONDS)
        return super().recv(buflen, flags)


def context() -> ssl.SSLContext:
    """It trusts what the other calls trust."""
    trusted = create_ssl_context()
    trusted.sslsocket_class = _WritesFirst
    return trusted
