"""Each service in a process of its own, traced."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from ocean_deploy import nats_server
from ocean_shared.contracts.messages import SERVICES
from tests.lab.server import ADMIN, FIRST_ADMIN, Server
from tests.lab.user import User, problem
from tests.lab.waiting import eventually


@pytest.fixture
def collector():
    """Takes OTLP over HTTP, and keeps (trace, service, span name)."""

    class Receive(BaseHTTPRequestHandler):
        def do_POST(self):
            request = ExportTraceServiceRequest.FromString(self.rfile.read(int(self.headers["Content-Length"])))
            for batch in request.resource_spans:
                [name] = [each.value.string_value for each in batch.resource.attributes if each.key == "service.name"]
                server.spans += [
                    (span.trace_id, name, span.name) for scope in batch.scope_spans for span in scope.spans
                ]
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Receive)
    server.spans = []
    threading.Thread(target=server.serve_forever).start()
    yield server
    server.shutdown()


@pytest.fixture
async def servers(tmp_path, collector):
    async with nats_server.running(tmp_path / "nats") as nats:
        env = FIRST_ADMIN | {"OCEAN_NATS_URL": nats.url, "OCEAN_NATS_PASSWORD": nats.password}
        env |= {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{collector.server_port}", "no_proxy": "127.0.0.1"}
        env |= {"OCEAN_DATA": str(tmp_path / "data"), "OTEL_BSP_SCHEDULE_DELAY": "100"}
        started = {}
        try:
            for name in ("gateway", *reversed(SERVICES)):
                started[name] = Server(["serve", name], tmp_path / f"{name}.log", env).start()
            yield started
        finally:
            for server in started.values():
                server.interrupt()


def test_one_job_is_one_trace_and_a_service_that_is_down_is_a_clear_503(servers, collector, tmp_path):
    url = servers["gateway"].url
    admin = User(url, tmp_path, **ADMIN)
    eventually(lambda: admin.http.get(f"{url}/readyz").status_code == 200)
    admin.sign_in()

    assert admin.run("echo traced", type="cpu-small") == "traced\n"

    [trace] = eventually(lambda: [trace for trace, _, name in collector.spans if name == "remove attempt"])
    way = {
        ("ocean-gateway", "POST /api/v1/jobs"),
        ("ocean-auth", "ocean.rpc.auth.authenticate"),
        ("ocean-workloads", "ocean.rpc.workloads.submit_job"),
        ("ocean-quota", "ocean.events.workloads.job.submitted"),
        ("ocean-workloads", "ocean.events.quota.admission.granted"),
        ("ocean-workloads", "start attempt"),
        ("ocean-logs", "capture output"),
        ("ocean-quota", "ocean.events.workloads.job.ended"),
        ("ocean-workloads", "ocean.events.logs.log.sealed"),
    }
    eventually(lambda: way - {span[1:] for span in collector.spans if span[0] == trace}, lambda missing: not missing)

    servers["logs"].kill()
    job = admin.wait(admin.job("echo while logs was down", type="cpu-small"), "succeeded")
    assert "logs service" in problem(admin.http.get(f"/jobs/{job['id']}/logs"), 503, "unavailable")
    problem(admin.http.get(f"{url}/readyz"), 503)
    servers["logs"].start()
    assert admin.output(job) == b"while logs was down\n"

    servers["auth"].kill()
    problem(admin.http.get("/jobs"), 503)
