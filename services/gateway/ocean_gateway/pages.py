"""Serves the built web app at every address that is not the API's."""

import re
from mimetypes import guess_type
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_NOT_A_PAGE = re.compile(r"/(api|readyz)(/|$)")
_FILE = re.compile(r"(/[\w@~+-][\w@~+.-]{0,200}){1,8}", re.ASCII)  # no part begins with a dot, so none leads out
_TYPES = {".js": "text/javascript", ".woff2": "font/woff2", ".webmanifest": "application/manifest+json"}
_NOT_BUILT = "This Ocean was installed without its web app. Build it with `make install`, or use the `ocean` command."
_NO_ASSET = "There is no such file. Ocean may have been upgraded: load the page again."


class Pages:
    def __init__(self, app: ASGIApp, folder: Path) -> None:
        self._app = app
        self._folder = folder

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") not in ("GET", "HEAD") or _NOT_A_PAGE.match(scope["path"]):
            return await self._app(scope, receive, send)
        response = await run_in_threadpool(self._respond, scope["path"], _accepts_gzip(Headers(scope=scope)))
        return await response(scope, receive, send)

    def _respond(self, path: str, gzip: bool) -> Response:
        file, hashed = self._folder / path.lstrip("/"), path.startswith("/assets/")
        if not (_FILE.fullmatch(path) and file.is_file()):
            if hashed:  # a page in its place would be cached, and run as a script
                return PlainTextResponse(_NO_ASSET, 404)
            if not (file := self._folder / "index.html").is_file():
                return PlainTextResponse(_NOT_BUILT, 503)
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable" if hashed else "no-cache",
            "Content-Security-Policy": POLICY,  # on scripts too, as a worker follows its own file's policy
            "Referrer-Policy": "same-origin",
            "Vary": "Accept-Encoding",
        }
        media_type = _TYPES.get(file.suffix) or guess_type(file.name)[0] or "application/octet-stream"
        if gzip and (packed := file.with_name(f"{file.name}.gz")).is_file():
            file, headers["Content-Encoding"] = packed, "gzip"
        return FileResponse(file, headers=headers, media_type=media_type)


def _accepts_gzip(headers: Headers) -> bool:
    codings = headers.get("accept-encoding", "").lower().replace(" ", "").split(",")
    return any(re.fullmatch(r"gzip(;q=(1|0\.0*[1-9])[0-9.]*)?", coding) for coding in codings)
