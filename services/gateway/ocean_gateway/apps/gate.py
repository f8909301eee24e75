"""Takes every request at an app's origin, so that nothing of Ocean is ever served there, and lets only the owner by."""

from contextlib import suppress

from fastapi import FastAPI
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from ocean_gateway import streams
from ocean_gateway.apps import origins, passes
from ocean_gateway.apps.passes import Pass
from ocean_gateway.cookies import is_secure
from ocean_shared.contracts.auth import AUTHENTICATE_BY_ID
from ocean_shared.contracts.doors import OPEN_DOOR
from ocean_shared.contracts.messages import Ref
from ocean_shared.problems import Refusal, forbidden, unauthenticated

_PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}


class Gate:
    def __init__(self, ocean: ASGIApp, gateway: FastAPI) -> None:
        self._ocean = ocean
        self._state = gateway.state

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        port = scope["server"][1] if scope["server"] and scope["server"][1] in self._state.app_ports else None
        if not port and not origins.label_asked_for(connection):
            return await self._ocean(scope, receive, send)
        begun = False

        async def noting(message: Message) -> None:
            nonlocal begun
            begun = True
            await send(message)

        try:
            if scope["type"] == "http" and scope["path"] == passes.ENTRANCE:
                await (await self._enter(connection, port))(scope, receive, noting)
            else:
                await self._pass_on(connection, port, receive, noting)
        except Refusal as refused:
            if scope["type"] == "websocket":
                with suppress(RuntimeError):
                    await send({"type": "websocket.close", "code": 1008, "reason": refused.problem.code})
            elif not begun:  # else it is cut off, so that a part is not taken for the whole
                await PlainTextResponse(f"{refused}\n", refused.problem.status, _PRIVATE)(scope, receive, send)
        return None

    async def _enter(self, connection: HTTPConnection, port: int | None) -> Response:
        ticket = await self._state.passes.read(connection.query_params.get("ticket"), ticket=True)
        ticket = _for_here(connection, port, ticket)
        held = await self._state.passes.held(connection.cookies, self._state.app_ports)
        # A link from the command line was made with no sight of what this browser has open.
        if port and held[port] not in (None, ticket.label) and {None, ticket.label} & set(held.values()):
            elsewhere = origins.by_port(connection, held, ticket.label)
            return RedirectResponse(f"{elsewhere}{passes.ENTRANCE}?{connection.url.query}", 303, _PRIVATE)
        response = RedirectResponse(str(ticket.landing), 303, _PRIVATE)
        given = await self._state.passes.write(ticket.model_copy(update={"landing": None}))
        response.set_cookie(passes.cookie_name(port), given, secure=is_secure(connection), httponly=True)
        return response

    async def _pass_on(self, connection: HTTPConnection, port: int | None, receive: Receive, send: Send) -> None:
        from ocean_gateway.apps import relay

        _require_own_page(connection, port)
        held = _for_here(
            connection, port, await self._state.passes.read(connection.cookies.get(passes.cookie_name(port)))
        )
        bus, token = self._state.bus, Ref(id=held.token_id)
        caller = await bus.ask(AUTHENTICATE_BY_ID, token)
        line = await self._state.lines.to(await bus.ask(OPEN_DOOR, Ref(id=held.instance), caller))
        streams.require_room(caller.id)
        if connection.scope["type"] == "http":
            carrying = relay.http(Request(connection.scope, receive), send, line, held.port)
        else:
            carrying = relay.websocket(WebSocket(connection.scope, receive, send), line, held.port)
        with streams.counted(caller.id):
            await streams.first_of(carrying, streams.while_allowed(lambda: bus.ask(AUTHENTICATE_BY_ID, token)))


def _for_here(connection: HTTPConnection, port: int | None, held: Pass | None) -> Pass:
    if port:
        fits = held and connection.client and held.address == connection.client.host
    else:
        fits = held and held.label == origins.label_asked_for(connection)
    if not (held and fits):
        raise unauthenticated("no_pass", "Open this app from its Instance's page in Ocean, or with `ocean open`.")
    return held


def _require_own_page(connection: HTTPConnection, port: int | None) -> None:
    """Other apps are the same site, so the browser would send them the cookie."""
    headers = connection.headers
    origin = headers.get("origin")
    # A proxy that ends TLS may leave this side on plain HTTP.
    foreign = origin is not None and origin.lower().partition("://")[2] != headers.get("host", "").lower()
    followed = connection.scope.get("method") == "GET" and headers.get("sec-fetch-dest") == "document"
    if foreign or (headers.get("sec-fetch-site", "none") not in ("same-origin", "none") and not followed):
        raise forbidden("cross_site", "This request came from a page at another address. Open the app by itself.")
    if port and "service-worker" in headers:
        raise forbidden("no_workers", "A service worker would outlast this app at an address that others reuse.")
