"""What an Instance serves, in its owner's browser: at an origin of its own, and with nothing of Ocean's session."""

import json
import os
import socket
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.e2e import images
from tests.e2e.page import browser, open_socket
from tests.lab.lab import Lab
from tests.lab.user import problem
from tests.lab.waiting import eventually

SERVER = b"""
import base64, hashlib, json, os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

class Echo(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        if key := self.headers["Sec-WebSocket-Key"]:
            return self.talk(key)
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        body = body or json.dumps({"path": self.path, **{k.lower(): v for k, v in self.headers.items()}}).encode()
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.send_header("Location", "http://localhost:8000/next")
        for cookie in ("own=1; Domain=localhost", "ocean_session_80=planted"):
            self.send_header("Set-Cookie", cookie)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def talk(self, key):
        accept = hashlib.sha1((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").encode()).digest()
        self.send_response(101)
        for header in (("Upgrade", "websocket"), ("Connection", "Upgrade"), ("Sec-WebSocket-Protocol", "v1")):
            self.send_header(*header)
        self.send_header("Sec-WebSocket-Accept", base64.b64encode(accept).decode())
        self.end_headers()
        while head := self.rfile.read(6):
            data = bytes(byte ^ head[2 + at % 4] for at, byte in enumerate(self.rfile.read(head[1] & 127)))
            self.wfile.write(bytes([head[0], len(data)]) + data)

ThreadingHTTPServer(("127.0.0.1", 8000), Echo).serve_forever()
"""


class Tab:
    """It finds every name under `localhost` on loopback, as a browser does."""

    def __init__(self, link):
        self.url = urlsplit(link["url"])
        self.origin = f"http://{self.url.netloc}"
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{self.url.port}", headers={"Host": self.url.netloc}, trust_env=False
        )

    def enter(self):
        entered = self.http.get(f"{self.url.path}?{self.url.query}")
        assert entered.status_code == 303 and "HttpOnly" in entered.headers["set-cookie"]
        self.cookie = self.http.headers["Cookie"] = entered.headers["set-cookie"].partition(";")[0]
        return entered.headers["location"]

    def socket(self, origin):
        opened = socket.create_connection(("127.0.0.1", self.url.port))
        how = {"origin": origin, "subprotocols": ["v1"], "additional_headers": {"Cookie": self.cookie}}
        return connect(f"ws://{self.url.netloc}/talk", sock=opened, **how)


def serving(lab, user):
    """The route of their Instance's apps, once it serves on port 8000."""
    user.add_key()
    user.files.put("server.py", SERVER)
    instance = user.wait(
        user.instance(**{"image": images.glibc(lab.cluster.registry)} if lab.cluster else {}), "running"
    )
    route = f"/instances/{instance['id']}/apps"
    problem(user.http.post(route, json={"port": 8000}), 409, "nothing_listens")
    user.ssh(instance, "python3 server.py >/dev/null 2>&1 </dev/null &")
    eventually(lambda: user.http.post(route, json={"port": 8000}).is_success)
    return instance, route


def test_a_port_is_served_to_its_owner_alone_and_sees_nothing_of_their_session(lab, user):
    instance, route = serving(lab, user)
    page = browser(lab, user)
    tab = Tab(page.act(route, port=8000))
    assert tab.url.hostname == f"8000-{instance['id']}.localhost"
    for path in ("/", "/api/v1/openapi.json", "/.ocean/enter?ticket=made-up"):
        assert tab.http.get(path, headers={"Authorization": f"Bearer {user.token}"}).status_code == 401
    problem(lab.admin.http.post(route, json={"port": 8000}), 403, "owner_only")
    assert tab.enter() == "/"

    sent = {"Cookie": f"ocean_session_1=half; {tab.cookie}; own=1", "Origin": tab.origin}
    answer = tab.http.get("/api/v1/me%2F?a=b", headers=sent)
    seen = answer.json()
    assert (seen["path"], seen["cookie"], seen["origin"]) == ("/api/v1/me%2F?a=b", "own=1", "http://localhost:8000")
    assert (answer.headers.get_list("set-cookie"), answer.headers["location"]) == (["own=1"], f"{tab.origin}/next")
    assert tab.http.post("/", content=(large := os.urandom(3_000_000))).content == large

    assert tab.http.get("/", headers={"Host": tab.url.netloc.replace("8000", "2222", 1)}).status_code == 401
    assert tab.http.get(f"/.ocean/enter?ticket={tab.cookie.partition('=')[2]}").status_code == 401
    for foreign in (
        {"Origin": "http://8000-other.localhost"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"},
    ):
        assert tab.http.get("/", headers=foreign).status_code == 403
    with pytest.raises(InvalidStatus):
        tab.socket("http://elsewhere.localhost")
    with tab.socket(tab.origin) as talk:
        for message in ("text", b"bytes"):
            talk.send(message)
            assert (talk.recv(60), talk.subprotocol) == (message, "v1")
        page.delete("/browser-sessions/current")
        with pytest.raises(ConnectionClosed):
            talk.recv(60)
    assert tab.http.get("/").status_code == 401

    assert "pip install tensorboard" in problem(user.http.post(route, json={"app": "tensorboard"}), 409, "app_missing")
    user.files.put(".home/.local/bin/tensorboard", b"#!/bin/sh\necho broken; exit 1", executable=True)
    assert "/tmp/ocean-tensorboard.log" in problem(
        user.http.post(route, json={"app": "tensorboard"}), 409, "app_failed"
    )
    user.files.put("it's here/events", b"found")
    stand_in = b'#!/bin/sh\nexec python3 -m http.server -d "$2" -b "$4" "$6"'
    user.files.put(".home/.local/bin/tensorboard", stand_in, executable=True)
    board = Tab(user.act(route, app="tensorboard", folder="it's here"))
    board.enter()
    assert board.http.get("/events").text == "found"

    with open_socket(lab, user, route=f"/instances/{instance['id']}/tunnel") as tunnel:
        assert tunnel.recv(60).startswith(b"SSH-2.0")
    user.act(f"/instances/{instance['id']}/stop")
    assert "not running" in board.http.get("/").text
    with open_socket(lab, user, route=f"/instances/{instance['id']}/tunnel") as tunnel:
        assert json.loads(tunnel.recv(60))["code"] == "not_running"


def test_with_no_domain_apps_get_ports_and_ocean_finds_its_instances_after_a_restart(tmp_path):
    lab = Lab(tmp_path)
    lab.server.arguments += ["--host", "127.0.0.2"]
    with lab.running():
        user = lab.researcher()
        instance, route = serving(lab, user)
        link = urlsplit(user.act(route, port=8000)["url"])
        assert link.hostname == "127.0.0.2" and link.port != urlsplit(lab.url).port

        def client(address):
            return httpx.Client(
                transport=httpx.HTTPTransport(local_address=address), follow_redirects=True, trust_env=False
            )

        owner, thief, top = client("127.0.0.1"), client("127.0.0.3"), f"http://{link.netloc}/"
        assert thief.get(link.geturl()).status_code == 401
        assert "cookie" not in owner.get(link.geturl()).json()
        thief.cookies.update(owner.cookies)
        assert thief.get(top).status_code == 401
        assert owner.get(top, headers={"Service-Worker": "script"}).status_code == 403
        other = user.http.post(route, json={"port": 7072}, headers={"Cookie": owner.get(top).request.headers["cookie"]})
        assert urlsplit(other.json()["url"]).port != link.port
        unseeing = httpx.URL(user.act(route, port=7072)["url"]).copy_with(port=link.port)  # as from the command line
        assert owner.get(unseeing).url.port != link.port
        assert (still := owner.get(top)).json()["path"] == "/"
        assert still.headers["cross-origin-resource-policy"] == "same-origin"

        lab.server.kill()
        lab.server.start()
        assert json.loads(user.ssh(instance, "ocean whoami --json"))["id"] == user.id
        assert owner.get(user.act(route, port=8000)["url"]).json()["path"] == "/"
