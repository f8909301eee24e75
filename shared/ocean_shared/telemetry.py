"""Traces, and how their context is carried in headers and rows."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from ocean_shared.problems import Refusal

_PROPAGATOR = TraceContextTextMapPropagator()
HEADER = "traceparent"
ID = "ocean.id"
make_provider: Callable[[str], trace.TracerProvider] | None = None
"""By the service's name. It is set while this process exports traces."""


def current_trace() -> str | None:
    if trace.get_current_span() is trace.INVALID_SPAN:
        return None
    carrier: dict[str, str] = {}
    _PROPAGATOR.inject(carrier)
    return carrier.get(HEADER)


def headers(parent: str | None) -> dict[str, str]:
    return {HEADER: parent} if parent else {}


def context_of(parent: str | None) -> Context:
    return _PROPAGATOR.extract(headers(parent))


def name_object(id: object) -> None:
    """So that a trace can be searched for by a Job's id."""
    if isinstance(id, str):
        trace.get_current_span().set_attribute(ID, id)


def recorded_id(parent: str | None) -> str | None:
    """The id of the trace that `parent` belongs to, unless that was left out."""
    context = trace.get_current_span(context_of(parent)).get_span_context()
    return trace.format_trace_id(context.trace_id) if context.trace_flags.sampled else None


def kind_of(error: BaseException) -> str:
    return error.problem.code if isinstance(error, Refusal) else type(error).__name__


class Telemetry:
    """One service's spans. They are recorded only while the process exports them."""

    def __init__(self, service: str) -> None:
        self.provider = make_provider(service) if make_provider else None
        self._tracer = (self.provider or trace.NoOpTracerProvider()).get_tracer("ocean")

    def past_span(self, name: str, parent: str | None, start: float, end: float, attributes: Mapping[str, str]) -> None:
        """For a wait that no one process sat through. Its times are seconds since 1970."""
        span = self._tracer.start_span(name, context_of(parent), attributes=attributes, start_time=int(start * 1e9))
        span.end(int(end * 1e9))

    def branch(self, name: str, origin: str | None, attributes: Mapping[str, str]) -> str | None:
        """Begins a trace that links to another. Gives the parent for its spans."""
        link = trace.Link(trace.get_current_span(context_of(origin)).get_span_context())
        with self._tracer.start_as_current_span(name, Context(), attributes=attributes, links=[link]):
            return current_trace()

    @contextmanager
    def span(
        self,
        name: str,
        parent: str | None,
        kind: trace.SpanKind = trace.SpanKind.INTERNAL,
        attributes: Mapping[str, str] | None = None,
    ) -> Iterator[trace.Span]:
        if not (self.provider or parent):  # nothing to record, and no trace to pass on
            yield trace.INVALID_SPAN
            return
        with self._tracer.start_as_current_span(
            name, context_of(parent), kind, attributes, record_exception=False, set_status_on_exception=False
        ) as span:
            try:
                yield span
            except Exception as error:
                # Only the kind of error is recorded: its text may quote what a user typed.
                span.set_attribute("error.type", kind_of(error))
                vars(error).setdefault(HEADER, current_trace())  # it is logged after the span has ended
                if not isinstance(error, Refusal) or error.problem.status >= 500:
                    span.set_status(trace.StatusCode.ERROR)
                raise
