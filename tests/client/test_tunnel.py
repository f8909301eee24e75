"""The tunnel's opening over TLS 1.3, whose server speaks at the same moment as the client."""

import threading
from contextlib import closing

from websockets.sync.server import serve

from ocean.tunnel import Tunnel
from tests.client.campus import Campus


def test_no_opening_is_lost_to_the_servers_tickets(tmp_path, monkeypatch):
    with serve(lambda socket: socket.send(b"SSH-"), "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with closing(Campus(f"http://127.0.0.1:{server.socket.getsockname()[1]}", tmp_path)) as campus:
            for name, value in {"https_proxy": campus.proxy, "SSL_CERT_FILE": str(campus.certificate)}.items():
                monkeypatch.setenv(name, value)
            for name in ("no_proxy", "NO_PROXY"):
                monkeypatch.delenv(name, raising=False)

            for _ in range(100):  # about one in a hundred can meet the tickets
                with closing(Tunnel(campus.url, "token", "ins-1")) as tunnel:
                    assert tunnel.recv() == b"SSH-"
