"""Stands between a client and the real Ocean, and spoils the requests that a test tells it to."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


class Relay(ThreadingHTTPServer):
    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream = httpx.Client(base_url=target, timeout=60, trust_env=False)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.faults = []
        """One for each request to come: `unavailable`, `lose answer`, `cut`, `silent` or None."""
        self.fault_by_ending = {}
        """For every request whose path ends so."""
        self.log_headers = {}
        self.replacement = (b"", b"")
        self.requests = []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()
        self.upstream.close()


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        relay = self.server
        relay.requests.append(self)
        fault = relay.faults.pop(0) if relay.faults else None
        fault = next((each for ending, each in relay.fault_by_ending.items() if self.path.endswith(ending)), fault)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if fault == "silent":
            self.rfile.read()  # until the client hangs up
            return
        if fault == "unavailable":
            self.send_error(503)
            return
        answer = relay.upstream.request(self.command, self.path, headers=dict(self.headers), content=body)
        if fault == "lose answer":
            return
        content = answer.content.replace(*relay.replacement)
        self.send_response(answer.status_code)
        self.send_header("Content-Length", str(len(content)))
        for name, value in answer.headers.items():
            if name.startswith(("ocean-log-", "etag")):
                self.send_header(name, relay.log_headers.get(name, value))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if fault == "cut" else content)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    def log_message(self, *_):
        pass
