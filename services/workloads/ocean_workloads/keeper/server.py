"""The keeper in a pod. It ends by itself when nobody has asked it anything for a while."""

import hashlib
import hmac
import os
import signal
import socket
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer

from . import tasks, wire
from .refusal import KeeperRefusal
from .tree import Tree

IDLE_SECONDS = 600
_TASKS_AT_ONCE = 8


class Keeper(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, top: Path, port: int, token_digest: str) -> None:
        if socket.has_dualstack_ipv6():
            self.address_family = socket.AF_INET6
        super().__init__(("", port), _Handler)
        self.tree = Tree(top)
        self.token_digest = token_digest
        self.turns = threading.Semaphore(_TASKS_AT_ONCE)
        self.busy: set[object] = set()
        self.asked_at = time.monotonic()

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # without the HTTP server's look-up of its own name, which may hang

    def service_actions(self) -> None:
        if not self.busy and time.monotonic() - self.asked_at > IDLE_SECONDS:
            sys.exit()


class _Handler(BaseHTTPRequestHandler):
    server: Keeper
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 120  # longer than the API server keeps an idle connection

    def do_POST(self) -> None:
        digest = hashlib.sha256(self.headers.get("Ocean-Token", "").encode()).hexdigest()
        if not hmac.compare_digest(digest, self.server.token_digest):
            self.send_error(403)
            return
        self.server.busy.add(self)
        try:
            with self.server.turns:
                answer = self._perform()
        finally:
            self.server.asked_at = time.monotonic()
            self.server.busy.remove(self)
        self.send_response(200)
        self.send_header("Content-Type", "application/octet-stream")
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    def _perform(self) -> bytes:
        arguments = wire.decode(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            return wire.encode(tasks.perform(self.server.tree, tasks.BY_NAME[self.path.strip("/")], arguments))
        except KeeperRefusal as refused:
            return wire.encode({"refused": [refused.status, refused.code, str(refused)]})

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        pass


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    Keeper(Path(sys.argv[1]), int(sys.argv[2]), os.environ["OCEAN_TOKEN_SHA256"]).serve_forever(10)
