"""Gives each Job a trace of its own, and leads an admin to it."""

import json
from functools import partial

from pydantic import field_validator
from pydantic_settings import BaseSettings

from ocean_shared.contracts.bus import GET_JOB_TRACE, JobTrace
from ocean_shared.contracts.messages import Caller, Ref
from ocean_shared.contracts.workloads import JOB
from ocean_shared.service import Service
from ocean_shared.settings import BusSettings
from ocean_shared.store.transaction import Transaction
from ocean_shared.telemetry import ID, Telemetry, recorded_id
from ocean_workloads.lifecycle import jobs
from ocean_workloads.tables import WorkloadRow

_ID = "{trace_id}"
_NO_TRACE = (
    "This Job has no trace: tracing was off when it was submitted, or left it out. "
    "For later Jobs, set OTEL_EXPORTER_OTLP_ENDPOINT or start with `ocean up --traces`."
)
_NO_LINK = f"Ocean does not know where traces are shown. Set OCEAN_TRACE_URL to a link with {_ID} in it."


class TraceSettings(BaseSettings):
    model_config = BusSettings.model_config

    trace_url: str | None = None

    @field_validator("trace_url")
    @classmethod
    def _is_a_link(cls, url: str | None) -> str | None:
        if url and not (url.startswith(("http://", "https://")) and _ID in url):
            raise ValueError(f"Give a link with {_ID} in it, such as https://jaeger.example.org/trace/{_ID}")
        return url


def serve(service: Service) -> None:
    service.reads(GET_JOB_TRACE, partial(get, TraceSettings().trace_url))
    if service.bus.telemetry.provider:
        service.db.before_commit.append(partial(_leave_sweeps_trace, service.bus.telemetry))


def get(link: str | None, tx: Transaction, caller: Caller, job: Ref) -> JobTrace:
    trace_id = recorded_id(jobs.load(tx, caller, job.id).trace)
    if not (trace_id and link):
        return JobTrace(trace_id=trace_id, url=None, note=_NO_LINK if trace_id else _NO_TRACE)
    return JobTrace(trace_id=trace_id, url=link.replace(_ID, trace_id), note="")


def _leave_sweeps_trace(telemetry: Telemetry, tx: Transaction) -> None:
    """A sweep's Jobs are stored with the trace of its one call. Each branches off when it first enters the queue."""
    branched: dict[str, str | None] = {}
    for event in tx.events:
        if event["subject"].startswith(JOB.subject().removesuffix("*")):
            body = json.loads(event["event"])
            job = body["object"]
            if event["subject"] == JOB.subject("submitted") and job["sweep"] and recorded_id(event["trace"]):
                about = {ID: job["id"], "ocean.sweep": job["sweep"]}
                branched[job["id"]] = telemetry.branch("run of a sweep", event["trace"], about)
                tx.get_one(WorkloadRow, job["id"]).trace = branched[job["id"]]
            if job["id"] in branched:
                event["trace"] = job["trace"] = branched[job["id"]]
                event["event"] = json.dumps(body).encode()
