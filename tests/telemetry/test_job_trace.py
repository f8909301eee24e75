"""One Job is one trace, in the Jaeger of `ocean up --traces`."""

import re
import secrets
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

from ocean_deploy import jaeger
from ocean_deploy.failures import CannotStart
from tests.lab.fixtures import RUNTIMES
from tests.lab.lab import Lab
from tests.lab.user import problem
from tests.lab.waiting import eventually

WAY = [
    ("ocean-gateway", "POST /api/v1/jobs"),
    ("ocean-auth", "ocean.rpc.auth.authenticate"),
    ("ocean-workloads", "ocean.rpc.workloads.submit_job"),
    ("ocean-quota", "ocean.events.workloads.job.submitted"),
    ("ocean-quota", "wait in queue"),
    ("ocean-workloads", "ocean.events.quota.admission.granted"),
    ("ocean-workloads", "start attempt"),
    ("ocean-logs", "capture output"),
    ("ocean-workloads", "ocean.events.logs.log.sealed"),
    ("ocean-workloads", "remove attempt"),
]
IN_ORDER = [step for step in WAY if ".events." not in step[1]]  # a resync may bring the news before its event does
ON_LOCAL = pytest.mark.parametrize("traced", ["local"], indirect=True)


@pytest.fixture(scope="module", params=RUNTIMES)
def traced(request, tmp_path_factory):
    try:
        jaeger.program()
    except CannotStart as error:
        if shutil.which("micromamba"):
            pytest.fail(f"{error} Before the test cluster starts: python -m ocean_deploy.jaeger")
        pytest.skip(f"NO JAEGER, so traces are NOT TESTED. {error}")
    cluster = request.getfixturevalue("cluster") if request.param == "kubernetes" else None
    lab = Lab(tmp_path_factory.mktemp("traced"), cluster)
    lab.server.arguments.append("--traces")
    with lab.running():
        lab.view = re.search(r"Traces are shown at (\S+)", lab.server.output)[1]
        yield lab
    assert "Traceback" not in lab.server.output and "Telemetry is not" not in lab.server.output, lab.server.output


def ask(lab, path, **params):
    return httpx.get(f"{lab.view}/api{path}", params=params, trust_env=False).json()["data"] or []


def spans_of(lab, trace_id):
    """By their start."""
    spans = [
        {
            "step": (trace["processes"][span["processID"]]["serviceName"], span["operationName"]),
            "id": span["spanID"],
            "parents": [each["spanID"] for each in span["references"]],
            "tags": {tag["key"]: tag["value"] for tag in span["tags"]},
            "start": span["startTime"],
        }
        for trace in ask(lab, f"/traces/{trace_id}")
        for span in trace["spans"]
    ]
    return sorted(spans, key=lambda span: span["start"])


def whole_trace(lab, job):
    """Once the Job has gone, and every span has its parent."""

    def is_whole(spans):
        parents = {parent for span in spans for parent in span["parents"]}
        return set(WAY[3:]) <= {span["step"] for span in spans} and parents <= {span["id"] for span in spans}

    lab.wait_until_removed(job)
    trace_id = lab.admin.get(f"/jobs/{job['id']}/trace")["trace_id"]
    return eventually(lambda: spans_of(lab, trace_id), is_whole)


def jobs_in(spans):
    return {id for span in spans if (id := span["tags"].get("ocean.id", "")).startswith("job-")}


def test_each_job_is_one_trace_from_the_call_to_its_removal_however_much_it_is_polled(traced):
    user = traced.researcher()
    command = "for n in $(seq 30); do echo hush-hush; sleep 0.05; done; until [ -e go ]; do sleep 0.05; done"
    # Under a quota of one GPU, so that the first one's end admits the second.
    jobs = [user.job(command, type="gpu1", env={"KEY": "hush-hush"}) for _ in range(2)]
    user.wait_for_output(jobs[0], b"hush-hush")
    user.wait_for_reason(jobs[1], "Waiting for your ")
    user.files.put("go", b"")

    for job in jobs:
        assert user.output(job).count(b"hush-hush") == 30
        user.wait(job, "succeeded")

    for job, waited_for in zip(jobs, ("nothing", "quota"), strict=True):
        spans = whole_trace(traced, job)
        assert sorted(span["step"] for span in spans if span["step"] in WAY) == sorted(WAY)
        assert [span["step"] for span in spans if span["step"] in IN_ORDER] == IN_ORDER
        assert [span["step"] for span in spans if not span["parents"]] == WAY[:1]
        assert jobs_in(spans) == {job["id"]} and "trace" not in user.look(job)
        assert [span["tags"]["ocean.waits_for"] for span in spans if span["step"] == WAY[4]] == [waited_for]
        assert not [span for span in spans if "error" in span["tags"] or "read_output" in span["step"][1]]
        assert len(spans) < 70 and "hush" not in str(spans)
    link = traced.admin.get(f"/jobs/{job['id']}/trace")
    assert link["url"] == f"{traced.view}/trace/{link['trace_id']}" and link["note"] == ""
    assert "Jaeger" in httpx.get(link["url"], trust_env=False).text
    services = ask(traced, "/services")
    assert all(name.startswith("ocean-") for name in services)
    traces = [trace for name in services for trace in ask(traced, "/traces", service=name, limit=1000)]
    roots = {span["operationName"] for trace in traces for span in trace["spans"] if not span["references"]}
    assert {name.split()[0] for name in roots} == {"POST", "PUT"}


@ON_LOCAL
def test_each_run_of_a_sweep_has_its_own_trace(traced):
    user = traced.researcher()

    sweep = user.create("/sweeps", **user.workload_body(command="true", repeat=2))

    for job in user.items("/jobs", sweep=sweep["id"]):
        user.wait(job, "succeeded")
        spans = whole_trace(traced, job)
        assert jobs_in(spans) == {job["id"]}
        assert [span["tags"]["ocean.sweep"] for span in spans if not span["parents"]] == [sweep["id"]]


@ON_LOCAL
def test_a_read_is_traced_when_its_caller_asks_but_not_what_was_typed(traced):
    trace_id = secrets.token_hex(16)

    traced.admin.send("GET", "/jobs/hush?q=hush", 404, headers={"traceparent": f"00-{trace_id}-{'1' * 16}-01"})

    spans = eventually(lambda: spans_of(traced, trace_id), lambda spans: len(spans) == 3)
    assert spans[0]["step"] == ("ocean-gateway", "GET /api/v1/jobs/{id}") and "hush" not in str(spans)


@ON_LOCAL
def test_jaeger_listens_on_loopback_only_and_dies_with_ocean(traced):
    pid = traced.server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    [own] = [child for child in children if Path(f"/proc/{child}/comm").read_text().startswith("jaeger")]
    sockets = subprocess.check_output(["ss", "-Hlntup"], text=True).splitlines()
    hosts = {line.split()[4].rpartition(":")[0] for line in sockets if f"pid={own}," in line}
    assert hosts == {"127.0.0.1"}

    traced.server.kill()

    eventually(lambda: f"pid={own}," not in subprocess.check_output(["ss", "-Hlntup"], text=True))


def test_a_job_with_no_trace_says_how_to_get_one_and_only_admins_ask(local_lab):
    user = local_lab.researcher()
    job = user.job("true", held=True)

    answer = local_lab.admin.get(f"/jobs/{job['id']}/trace")

    assert (answer["trace_id"], answer["url"]) == (None, None) and "ocean up --traces" in answer["note"]
    problem(user.http.get(f"/jobs/{job['id']}/trace"), 403, "admins_only")
    problem(local_lab.admin.http.get("/jobs/job-none/trace"), 404)
    user.delete(f"/jobs/{job['id']}")


def test_with_no_jaeger_and_no_way_to_fetch_it_the_error_names_the_way_out(tmp_path, monkeypatch):
    monkeypatch.setattr(jaeger, "SYSTEM_PATH", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    with pytest.raises(CannotStart, match=r"micromamba.*jaeger-all-in-one.*OTEL_EXPORTER_OTLP_ENDPOINT"):
        jaeger.program()
