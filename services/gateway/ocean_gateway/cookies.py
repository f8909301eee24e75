"""The session cookie, and the checks that keep other sites from using it.

A browser sends a cookie to every port of its host, and workloads listen on some. So the cookie is only half of the
session's token. The page keeps the other half where only its own origin can read it, and sends it with each request.
"""

import re

from fastapi import Response
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from ocean_shared.clock import now
from ocean_shared.contracts.auth import IssuedToken
from ocean_shared.problems import forbidden

KEY_HEADER = "Ocean-Page-Key"
_KEY_PARAMETER = b"page_key="
_KEY_LENGTH = 24
_SAFE_METHODS = ("GET", "HEAD")


class PageKeys:
    """Takes the page's half from the address of a link or a WebSocket, which can set no header."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if _KEY_PARAMETER in scope["query_string"]:
            fields = scope["query_string"].split(b"&")
            keys = [field for field in fields if field.startswith(_KEY_PARAMETER)]
            scope["query_string"] = b"&".join(field for field in fields if field not in keys)
            scope["headers"] += [(KEY_HEADER.lower().encode(), key.removeprefix(_KEY_PARAMETER)) for key in keys]
        await self._app(scope, receive, send)


def read(connection: HTTPConnection) -> str | None:
    half, key = connection.cookies.get(_name(connection)), connection.headers.get(KEY_HEADER)
    return half + key if half and key else None


def give(connection: HTTPConnection, response: Response, session: IssuedToken) -> None:
    seconds = int((session.expires_at - now()).total_seconds()) if session.expires_at else None
    half, response.headers[KEY_HEADER] = session.token[:-_KEY_LENGTH], session.token[-_KEY_LENGTH:]
    response.set_cookie(_name(connection), half, seconds, secure=is_secure(connection), httponly=True)


def clear(connection: HTTPConnection, response: Response) -> None:
    response.delete_cookie(_name(connection), secure=is_secure(connection), httponly=True)


def require_own_page(connection: HTTPConnection) -> None:
    """SameSite is not enough: another port of this host, such as a user's notebook, is the same site.

    Another origin cannot add a header without a preflight, which Ocean never allows, nor read an answer.
    A WebSocket has no headers of its page's choosing, but always names its origin.
    """
    if connection.scope.get("method") in _SAFE_METHODS:
        return
    headers = connection.headers
    if headers.get("sec-fetch-site", "none") not in ("same-origin", "none") or not _from_here(connection):
        raise forbidden(
            "cross_site",
            "This request came from a page at another address. Open Ocean's own address, or send a bearer token. "
            "A proxy in front of Ocean must pass the Host header on.",
        )
    if connection.scope["type"] == "http" and headers.get("ocean-web") != "1":
        raise forbidden(
            "cross_site", "A request that uses the session cookie needs `Ocean-Web: 1`. Add it, or send a bearer token."
        )


def _from_here(connection: HTTPConnection) -> bool:
    if (origin := connection.headers.get("origin")) is None:
        return True
    # A proxy that ends TLS may leave this side on plain HTTP, so an origin may be more secure, but never less.
    schemes = ("https",) if is_secure(connection) else ("http", "https")
    return origin.lower() in [f"{scheme}://{connection.headers.get('host', '').lower()}" for scheme in schemes]


def _name(connection: HTTPConnection) -> str:
    """Cookies ignore ports, so Oceans side by side would otherwise replace each other's."""
    port = re.search(r":([0-9]{1,5})$", connection.headers.get("host", ""))
    return f"ocean_session_{port[1] if port else 443 if is_secure(connection) else 80}"


def is_secure(connection: HTTPConnection) -> bool:
    return connection.scope["scheme"] in ("https", "wss")
