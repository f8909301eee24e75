"""Takes spans by OTLP and hands them on as Zipkin's, as Jaeger before 1.35 takes no OTLP."""

import json
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from google.protobuf.message import DecodeError  # type: ignore[import-untyped]
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.common.v1.common_pb2 import KeyValue
from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status

from ocean_deploy.jaeger import HOST, MAX_TRACES

_MAX_BYTES = 8 << 20
_KINDS = {Span.SPAN_KIND_SERVER: "SERVER", Span.SPAN_KIND_CLIENT: "CLIENT", Span.SPAN_KIND_CONSUMER: "CONSUMER"}


class Room:
    """Jaeger bounds its traces, and not their spans. This counts what it holds, and forgets in its order."""

    def __init__(self, traces: int = MAX_TRACES, spans: int = 100_000, each: int = 60, one: int = 5000) -> None:
        """A trace may always have `each` spans. It may have up to `one` while all have fewer than `spans`."""
        self._most_traces, self._most_spans, self._each, self._one = traces, spans, each, one
        self._traces: dict[bytes, int] = {}
        self._spans = 0

    def takes(self, trace_id: bytes) -> bool:
        if trace_id not in self._traces and len(self._traces) == self._most_traces:
            self._spans -= self._traces.pop(next(iter(self._traces)))
        held = self._traces.get(trace_id, 0)
        if held >= (self._one if self._spans < self._most_spans else self._each):
            return False
        self._traces[trace_id] = held + 1
        self._spans += 1
        return True


@contextmanager
def running(zipkin_port: int) -> Iterator[str]:
    """Gives its OTLP endpoint."""
    room = Room()

    class Receive(BaseHTTPRequestHandler):
        timeout = 5

        def do_POST(self) -> None:
            try:
                size = min(max(int(self.headers["Content-Length"] or 0), 0), _MAX_BYTES)
                status = _send(zipkin_port, translated(self.rfile.read(size), room))
            except (DecodeError, ValueError):
                status = 400
            except (OSError, HTTPException):
                status = 500  # not one that is tried again, as its spans have been counted
            self.send_response(status)
            self.end_headers()

        def log_message(self, *_: object, **__: object) -> None:
            pass

    with HTTPServer((HOST, 0), Receive) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}/v1/traces"
        finally:
            server.shutdown()


def translated(request: bytes, room: Room) -> list[dict[str, Any]]:
    return [
        _zipkin(span, _texts(list(batch.resource.attributes)).get("service.name", "unknown"))
        for batch in ExportTraceServiceRequest.FromString(request).resource_spans
        for scope in batch.scope_spans
        for span in scope.spans
        if room.takes(span.trace_id)
    ]


def _zipkin(span: Span, service: str) -> dict[str, Any]:
    failed = {"error": "true"} if span.status.code == Status.STATUS_CODE_ERROR else {}
    fields = {
        "traceId": span.trace_id.hex(),
        "id": span.span_id.hex(),
        "parentId": span.parent_span_id.hex(),
        "name": span.name,
        "kind": _KINDS.get(span.kind),
        "timestamp": span.start_time_unix_nano // 1000,
        "duration": max((span.end_time_unix_nano - span.start_time_unix_nano) // 1000, 1),
        "localEndpoint": {"serviceName": service, "ipv4": HOST},  # or Jaeger warns of clocks that differ
        "tags": _texts(list(span.attributes)) | failed,
    }
    return {name: value for name, value in fields.items() if value}


def _texts(attributes: list[KeyValue]) -> dict[str, str]:
    return {each.key: str(getattr(each.value, each.value.WhichOneof("value") or "string_value")) for each in attributes}


def _send(port: int, spans: list[dict[str, Any]]) -> int:
    with closing(HTTPConnection(HOST, port, timeout=5)) as jaeger:
        jaeger.request("POST", "/api/v2/spans", json.dumps(spans), {"Content-Type": "application/json"})
        return 200 if jaeger.getresponse().status < 300 else 500
