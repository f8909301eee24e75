"""What happens around every request: a limit on its size, a span, and headers that keep text inert."""

from opentelemetry.trace import SpanKind
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ocean_gateway.problems import respond
from ocean_shared import telemetry
from ocean_shared.problems import refusal

MAX_BODY_BYTES = 256 * 1024
_TOO_LARGE = f"A request may have {MAX_BODY_BYTES // 1024} KiB at most. Put large data in a Volume."


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MAX_BODY_BYTES:
                raise refusal(413, "too_large", _TOO_LARGE)
            return message

        if int(Headers(scope=scope).get("content-length", 0)) > MAX_BODY_BYTES:
            await respond(refusal(413, "too_large", _TOO_LARGE).problem)(scope, receive, send)
        else:
            await self._app(scope, counted, send)


class Traced:
    def __init__(self, app: ASGIApp, spans: telemetry.Telemetry) -> None:
        self._app = app
        self._spans = spans

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._spans.span(scope["method"], Headers(scope=scope).get(telemetry.HEADER), SpanKind.SERVER) as span:

            async def noted(message: Message) -> None:
                if message["type"] == "http.response.start":
                    span.set_attribute("http.response.status_code", message["status"])
                    # Named by the route's pattern, so that ids do not multiply the names.
                    span.update_name(f"{scope['method']} {getattr(scope.get('route'), 'path', '')}".strip())
                await send(message)

            await self._app(scope, receive, noted)


class SafeHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Content-Type-Options"] = "nosniff"
                headers.setdefault("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        await self._app(scope, receive, with_headers)
