"""Turns every failure into an RFC 9457 problem."""

import re
from typing import Any

import nats.errors
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from ocean_shared.problems import FieldError, Problem, Refusal, bus_away, internal, invalid, refusal
from ocean_shared.quantities import MAX_SIZE

MEDIA_TYPE = "application/problem+json"
MAX_BODY_BYTES = 256 * 1024
_SHOWN_ERRORS = 10
_PLAINER = {
    "missing": "This is required.",
    "extra_forbidden": "Ocean knows no such field. Check its spelling.",
    "model_attributes_type": "Send a JSON object, with `Content-Type: application/json`.",
}
_ROUTING = {
    400: ("malformed", "The body is not valid JSON in UTF-8."),
    404: ("not_found", "There is no such route. The API is described at /api/v1/openapi.json."),
    405: ("method_not_allowed", "This route does not take that method. See /api/v1/openapi.json."),
    413: ("too_large", f"A request may have {MAX_BODY_BYTES // 1024} KiB at most. Put large data in a Volume."),
}


def respond(problem: Problem) -> Response:
    headers = {"Retry-After": str(problem.retry_after)} if problem.retry_after else {}
    if problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    return Response(problem.model_dump_json(exclude_none=True), problem.status, headers, MEDIA_TYPE)


class RefuseDeclaredSize:
    """FastAPI's own limit counts a body's bytes, but refuses one that declares too many in plain text."""

    def __init__(self, app: ASGIApp, but: re.Pattern[str]) -> None:
        self._app = app
        self._but = but

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        most = MAX_SIZE if self._but.fullmatch(scope["path"]) else MAX_BODY_BYTES
        too_large = int(Headers(scope=scope).get("content-length", 0)) > most
        await (respond(refusal(413, *_ROUTING[413]).problem) if too_large else self._app)(scope, receive, send)


def install(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(_: Request, error: Refusal) -> Response:
        return respond(error.problem)

    @app.exception_handler(nats.errors.Error)
    async def bus_failed(_: Request, error: nats.errors.Error) -> Response:
        return respond(bus_away().problem)

    @app.exception_handler(RequestValidationError)
    async def not_valid(_: Request, error: RequestValidationError) -> Response:
        errors = [_explain(each) for each in error.errors()[:_SHOWN_ERRORS]]
        problem = invalid("invalid", " ".join(f"{each.field}: {each.detail}" for each in errors)).problem
        return respond(problem.model_copy(update={"errors": errors}))

    @app.exception_handler(HTTPException)
    async def not_routed(_: Request, error: HTTPException) -> Response:
        response = respond(refusal(error.status_code, *_ROUTING.get(error.status_code, ("http", error.detail))).problem)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def failed(_: Request, error: Exception) -> Response:
        return respond(internal().problem)


def _explain(error: dict[str, Any]) -> FieldError:
    """Never quotes the value, which may be a password."""
    if error["type"] == "json_invalid":
        return FieldError(field="body", detail=f"This is not valid JSON, at character {error['loc'][-1]}.")
    field = ".".join(str(part) for part in error["loc"][1:] or error["loc"])[:100]
    detail = _PLAINER.get(error["type"]) or error["msg"].removeprefix("Value error, ").removesuffix(".") + "."
    return FieldError(field=field.encode(errors="replace").decode(), detail=detail)
