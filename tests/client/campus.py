"""A campus on loopback: a web proxy, and behind it a TLS front for Ocean. No other way leads there."""

import asyncio
import ssl
import subprocess
import threading
from contextlib import suppress
from urllib.parse import urlsplit

ADDRESS = "127.0.0.2"  # nothing listens there, and a client does not take it for its own machine


class Campus:
    def __init__(self, target, folder):
        self.certificate, key = folder / "certificate.pem", folder / "key.pem"
        make = f"openssl req -x509 -newkey ed25519 -nodes -subj /CN=ocean -addext subjectAltName=IP:{ADDRESS}"
        subprocess.run([*make.split(), "-keyout", key, "-out", self.certificate], check=True, capture_output=True)
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._tls.load_cert_chain(self.certificate, key)
        self._target = urlsplit(target)
        self.replacement = (b"", b"")
        self.tunnels = 0
        self._started = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve()], daemon=True)
        self._thread.start()
        self._started.wait()

    def close(self):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    async def _serve(self):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        port = server.sockets[0].getsockname()[1]
        self.url, self.proxy = f"https://{ADDRESS}:{port}", f"http://127.0.0.1:{port}"
        self._started.set()
        await self._closing.wait()
        server.close()

    async def _carry(self, reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await writer.start_tls(self._tls)
            answers, requests = await asyncio.open_connection(self._target.hostname, self._target.port)
            await asyncio.gather(self._pass(reader, requests), self._pass(answers, writer))
        writer.close()

    async def _pass(self, reader, writer):
        try:
            while data := await reader.read(1 << 16):
                self.tunnels += data.startswith(b"HTTP/1.1 101")
                writer.write(data.replace(*self.replacement))
                await writer.drain()
        finally:
            writer.close()
