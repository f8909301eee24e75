"""Traces, and how their context is carried in headers and rows."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from ocean_shared.problems import Refusal

_PROPAGATOR = TraceContextTextMapPropagator()
HEADER = "traceparent"


def current_trace() -> str | None:
    carrier: dict[str, str] = {}
    _PROPAGATOR.inject(carrier)
    return carrier.get(HEADER)


def headers(parent: str | None) -> dict[str, str]:
    return {HEADER: parent} if parent else {}


class Telemetry:
    """One service's spans. They are recorded only where an OTLP endpoint is set."""

    def __init__(self, service: str) -> None:
        self.provider = None
        if os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT") or os.environ.get("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"):
            from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
            from opentelemetry.sdk.resources import Resource
            from opentelemetry.sdk.trace import TracerProvider
            from opentelemetry.sdk.trace.export import BatchSpanProcessor

            self.provider = TracerProvider(resource=Resource.create({"service.name": f"ocean-{service}"}))
            self.provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(timeout=2)))
        self._tracer = (self.provider or trace.NoOpTracerProvider()).get_tracer("ocean")

    @contextmanager
    def span(
        self,
        name: str,
        parent: str | None,
        kind: trace.SpanKind = trace.SpanKind.INTERNAL,
        attributes: Mapping[str, str] | None = None,
    ) -> Iterator[trace.Span]:
        context = _PROPAGATOR.extract(headers(parent))
        with self._tracer.start_as_current_span(
            name, context, kind, attributes, record_exception=False, set_status_on_exception=False
        ) as span:
            try:
                yield span
            except Exception as error:
                # Only the kind of error is recorded: its text may quote what a user typed.
                span.set_attribute(
                    "error.type", error.problem.code if isinstance(error, Refusal) else type(error).__name__
                )
                if not isinstance(error, Refusal) or error.problem.status >= 500:
                    span.set_status(trace.StatusCode.ERROR)
                raise

    def close(self) -> None:
        if self.provider:
            self.provider.shutdown()
