"""HTTP to Ocean: problems become errors, lists page, and what is safe to repeat is repeated."""

import copy
import json
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from enum import Enum
from typing import Final, Self, TypeVar
from urllib.parse import quote, urlsplit

import httpx
from pydantic import BaseModel, ValidationError

from ocean import config
from ocean.errors import OceanError, Unreachable
from ocean_shared.contracts.messages import Page

Model = TypeVar("Model", bound=BaseModel)
Body = Mapping[str, object]
Query = Mapping[str, str | int | bool | list[str] | None]

API = "/api/v1"
_TIMEOUT = httpx.Timeout(60, connect=5)  # stopping a workload may take Ocean 30 s
_LIMITS = httpx.Limits(max_connections=None, keepalive_expiry=2)  # sooner than servers close idle connections
_SLOW_SECONDS = 130  # longer than Ocean itself waits for a Volume's files
_ROUTE_SECONDS = 10  # an Instance's route to Ocean comes up a moment after the Instance
_UNAVAILABLE = (502, 503, 504)


def segment(id: str) -> str:
    return quote(id, safe="", errors="replace").replace(".", "%2E")


def day(value: date | str | None) -> str | None:
    return None if value is None else str(value)


def given(**fields: object) -> Body:
    return {name: value for name, value in fields.items() if value is not None}


class Keep(Enum):
    """The default of a setting for which None means to take it away."""

    KEEP = "keep"


KEEP: Final = Keep.KEEP


def changed(**fields: object) -> Body:
    return {name: value for name, value in fields.items() if value is not KEEP}


class Patience:
    """Paces the tries during one outage, and ends them."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._since: float | None = None

    def pause(self, error: Unreachable) -> None:
        self._since = self._since or time.monotonic()
        waited = time.monotonic() - self._since
        if waited >= self._seconds:
            raise error
        time.sleep(min(0.05 + waited / 4, 2))

    def renew(self) -> None:
        self._since = None


class Transport:
    def __init__(self, url: str, token: str | None, patience: float) -> None:
        self.url = url
        self.token = token
        self.patience = patience
        self.reached = False
        """Until then a failure is more likely a wrong address than a restart, and is reported at once."""
        self._timeout: float | None = None
        parts = urlsplit(url)
        self._client = httpx.Client(
            timeout=_TIMEOUT,
            limits=_LIMITS,
            # Loading the certificates takes 0.1 s, and no redirect is followed.
            verify=parts.scheme == "https" and httpx.create_ssl_context(),
            trust_env=not config.is_loopback(url),  # a proxy cannot reach this machine's loopback
        )

    def close(self) -> None:
        self._client.close()

    def slow(self) -> Self:
        """For a call that may have to wait until a pod has started, or an Instance has stopped."""
        slow = copy.copy(self)
        slow._timeout, slow.patience = _SLOW_SECONDS, 2 * self.patience
        return slow

    def get(self, model: type[Model], path: str, query: Query | None = None) -> Model:
        return self._parse(model, self.send("GET", API + path, query=query))

    def pages(self, model: type[Model], path: str, /, **query: str | int | bool | list[str] | None) -> Iterator[Model]:
        after = None
        while True:
            page: Page[Model] = self.get(Page[model], path, {**query, "after": after})  # type: ignore[valid-type]
            yield from page.items
            if not (after := page.next):
                return

    def write(self, model: type[Model], method: str, path: str, body: Body | None = None) -> Model:
        return self._parse(model, self.send(method, API + path, body))

    def post(self, model: type[Model], path: str, body: Body | None = None) -> Model:
        return self.write(model, "POST", path, body)

    def create(self, model: type[Model], path: str, body: Body, key: str | None) -> Model:
        """Only for routes that honour the key: on any other, trying again could make a second object."""
        return self._parse(model, self.send("POST", API + path, body, key=key or uuid.uuid4().hex))

    def once(
        self,
        model: type[Model],
        method: str,
        path: str,
        body: Body | None = None,
        query: Query | None = None,
        *,
        timeout: float,
    ) -> Model:
        """One try, for an answer that takes unusually long or is not worth waiting for."""
        with self.open(method, API + path, body, query, timeout=timeout) as response:
            return self._parse(model, response.read())

    def put_bytes(self, model: type[Model], path: str, data: bytes, query: Query) -> Model:
        return self._parse(model, self.send("PUT", API + path, data, query))

    def post_stream(self, model: type[Model], path: str, pieces: Iterator[bytes], size: int) -> Model:
        """One try."""
        with self.open("POST", API + path, pieces, headers={"Content-Length": str(size)}) as response:
            return self._parse(model, response.read())

    def act(self, method: str, path: str, body: Body | None = None, query: Query | None = None) -> None:
        self.send(method, API + path, body, query)

    def pause(self, patience: Patience, error: Unreachable) -> None:
        if not self.reached:
            raise error
        patience.pause(error)

    def send(
        self,
        method: str,
        path: str,
        body: Body | bytes | None = None,
        query: Query | None = None,
        key: str | None = None,
    ) -> bytes:
        repeatable = method != "POST" or key is not None
        patience = Patience(self.patience)
        route = Patience(min(self.patience, _ROUTE_SECONDS) if config.own_instance() else 0)
        maybe_done = False
        while True:
            try:
                with self.open(method, path, body, query, key) as response:
                    return response.read()
            except Unreachable as error:
                unsent = error.code == "unreachable"
                if not (repeatable or unsent):
                    raise
                maybe_done = maybe_done or not unsent
                (patience if self.reached else route).pause(error)
            except OceanError as error:
                if method == "DELETE" and error.status == 404 and maybe_done:
                    return b""
                raise

    @contextmanager
    def open(
        self,
        method: str,
        path: str,
        body: Body | bytes | Iterator[bytes] | None = None,
        query: Query | None = None,
        key: str | None = None,
        timeout: float | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Iterator[httpx.Response]:
        """One try."""
        try:
            request = self._request(method, path, body, query, key)
        except (httpx.InvalidURL, UnicodeError) as error:
            raise OceanError("invalid", f"This request cannot be sent: {error}.") from error
        request.headers.update(headers)
        if "Content-Length" in request.headers:
            request.headers.pop("Transfer-Encoding", None)
        if timeout := timeout or self._timeout:
            request.extensions["timeout"] = httpx.Timeout(timeout, connect=min(timeout, 5)).as_dict()
        try:
            response = self._client.send(request, stream=True)
            self.reached = True
            try:
                if not response.is_success:
                    raise self._refusal(response)
                yield response
            finally:
                response.close()
                # Its stream points back at it, and that cycle would keep both bodies until a full collection.
                response.stream = httpx.ByteStream(b"")
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            detail = f"Cannot reach Ocean at {self.url} ({error}). Start it with `ocean up`, or set OCEAN_URL."
            raise Unreachable("unreachable", detail) from error
        except httpx.RequestError as error:
            self.reached = True
            detail = f"The connection to Ocean at {self.url} was lost ({error}). Try again in a moment."
            raise Unreachable("connection_lost", detail) from error

    def _request(
        self, method: str, path: str, body: Body | bytes | Iterator[bytes] | None, query: Query | None, key: str | None
    ) -> httpx.Request:
        kind = "application/json" if isinstance(body, Mapping) else "application/octet-stream"
        headers = {
            "Authorization": self.token and f"Bearer {self.token}",
            "Idempotency-Key": key,
            "Content-Type": None if body is None else kind,
        }
        return self._client.build_request(
            method,
            self.url + path,
            params={name: value for name, value in (query or {}).items() if value is not None},
            headers={name: value for name, value in headers.items() if value},
            content=json.dumps(body) if isinstance(body, Mapping) else body,
        )

    def _refusal(self, response: httpx.Response) -> OceanError:
        status = response.status_code
        kind = Unreachable if status in _UNAVAILABLE else OceanError
        try:
            problem = json.loads(response.read())
            fields = {each["field"]: each["detail"] for each in problem.get("errors", [])}
            return kind(problem["code"], str(problem["detail"]), status, fields, problem.get("retry_after"))
        except (ValueError, LookupError, TypeError, AttributeError):
            detail = f"{self.url} answered {status} {response.reason_phrase}, not as Ocean does. Check the address."
            return kind("unexpected_answer", detail, status)

    def _parse(self, model: type[Model], answer: bytes) -> Model:
        try:
            return model.model_validate_json(answer)
        except ValidationError as error:
            detail = f"The answer from {self.url} cannot be read. Check the address, and that both are one version."
            raise OceanError("unexpected_answer", detail) from error
