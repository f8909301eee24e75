"""What a browser does for the web app: a cookie jar, and the socket that tells of changes."""

import json
import time
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


def browser(lab, user):
    """The user again, with a session cookie in place of a bearer token."""
    page = lab.visitor()
    page.http.headers["Ocean-Web"] = "1"
    signed_in = page.http.post("/browser-sessions", json={"email": user.email, "password": user.password})
    page.id, page.http.headers["Ocean-Page-Key"] = signed_in.json()["id"], signed_in.headers["Ocean-Page-Key"]
    return page


def open_socket(lab, user, origin=None, route="/changes"):
    headers = {"Authorization": f"Bearer {user.token}"} if user.token else {}
    if user.http.cookies:
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in user.http.cookies.items())
        route += f"{'&' if '?' in route else '?'}page_key={user.http.headers['Ocean-Page-Key']}"
    url = f"{lab.url.replace('http', 'ws')}/api/v1{route}"
    return connect(url, additional_headers=headers, origin=origin, proxy=None, max_queue=None)


@contextmanager
def listening(lab, user, origin=None):
    with open_socket(lab, user, origin) as socket:
        assert json.loads(socket.recv(60)) == {"changed": ["everything"]}
        yield Listener(socket)


class Listener:
    def __init__(self, socket):
        self.socket = socket

    def hear(self, *words):
        """All that is said until each of the words has been."""
        heard, deadline = set(), time.monotonic() + 60
        while not heard.issuperset(words):
            frame = json.loads(self.socket.recv(deadline - time.monotonic()))
            assert list(frame) == ["changed"]
            heard.update(frame["changed"])
        return heard

    def refetch_until(self, word, look, holds):
        """As a page does: it looks again only when told to."""
        self.hear(word)
        while not holds(look()):
            self.hear(word)

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.hear("the end")
        return closed.value.rcvd.code
