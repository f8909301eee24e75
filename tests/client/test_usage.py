"""What workloads use, from the command line: top, report and profile, and the admin's views."""

import os
import pty
import re
import signal
import subprocess

import pytest

from ocean import OceanError
from tests.client.shell import OCEAN
from tests.lab.waiting import eventually

WORK = """
def crunch():
    print("ready")
    while True:
        pass
crunch()
"""


@pytest.fixture
def busy(sdk):
    job = sdk.jobs.submit("[bold]busy", ["python3", "-c", WORK], type="cpu", volumes="data")
    eventually(lambda: b"".join(sdk.jobs.logs(job.id)))
    eventually(lambda: [each for each in sdk.monitor.top() if each.cpus])
    return job


def test_top_and_report_show_a_running_job(ocean, sdk, busy):
    [row] = [line.split("\t") for line in ocean("top").out.splitlines()]
    assert row[:2] == [busy.id, "[bold]busy"]
    assert re.fullmatch(r"0\.\d\d/0\.25", row[2]) and row[3].endswith("/128Mi")
    assert "def crunch():" in ocean("top", "[bold]busy").out

    eventually(lambda: sdk.jobs.series(busy.id).times, lambda times: len(times) > 2)
    eventually(lambda: sdk.jobs.usage(busy.id).mean_cpus)  # which takes a second of samples
    report = ocean("report", busy.id).out
    assert re.search(r"CPUs: +0\.\d\d of 0\.25 \(\d+%\) on average", report)
    assert re.search(r"Memory \|.+\| 0 to 128Mi", report)
    assert "No findings so far." in report or "Finding: throttled" in report  # by how long this has taken
    assert "no rank 1" in ocean("report", busy.id, "--rank", "1", code=2).err


def test_top_goes_on_in_a_terminal_until_ctrl_c(ocean, busy):
    ours, theirs = pty.openpty()
    terminal = os.fdopen(ours, "rb", buffering=0)
    env = {**ocean.env, "TERM": "xterm", "COLUMNS": "120"}
    with subprocess.Popen([OCEAN, "top"], env=env, stdin=theirs, stdout=theirs) as top, terminal:
        os.close(theirs)
        screen = b""
        try:
            while len(set(re.findall(rb"\d\d:\d\d:\d\d", screen))) < 2:
                screen += terminal.read(65536)
        finally:
            top.send_signal(signal.SIGINT)
        assert top.wait() == 0
    assert b"[bold]busy" in screen and b"MEMORY" in screen


def test_a_profile_names_the_hot_function_and_overwrites_nothing_unasked(ocean, sdk, busy, tmp_path):
    graph = tmp_path / "graph.svg"
    graph.write_text("mine")
    profile = ("profile", busy.id, "--seconds", "1", "-o", str(graph))
    assert "--force" in ocean(*profile, code=2).err
    assert graph.read_text() == "mine"

    hottest, _, stacks = ocean(*profile, "--force").out.partition("Current stacks")
    assert hottest.count("crunch (") == 1 and "crunch (" in stacks and "crunch" in graph.read_text()

    sdk.jobs.cancel(busy.id)
    sdk.jobs.wait(busy.id)
    assert f"ocean report {busy.id}" in ocean("profile", busy.id, code=1).err


def test_run_mentions_findings_and_report_explains_them(ocean, local_lab):
    if "without limits on memory" in local_lab.server.output:
        pytest.skip("NO CGROUPS: this machine delegates none, so the local runtime cannot limit memory")
    run = ("run", "-n", "greedy", "-t", "cpu", "--", "echo before; tail /dev/zero")
    # The line is left out when a busy machine's monitor answers late.
    ran = eventually(lambda: ocean(*run, code=137), lambda ran: "finding" in ran.err)
    assert "finding" not in ran.out
    assert re.search(r"1 finding: killed for lack of memory\. .*`ocean report job-\w+`", ran.err)
    assert "at the limit of 128Mi.\n  Hold less at once" in ocean("report", "greedy").out


@pytest.mark.parametrize("fault", ["unavailable", "silent"])
def test_run_does_not_wait_for_a_monitor_that_is_down_or_slow(shell, relay, user, sdk, fault):
    relay.fault_by_ending = {"/usage": fault}
    ran = shell(relay.url, user.token)("run", "-t", "cpu", "--", "echo done; exit 7", code=7)
    assert ran.out == "done\n" and "ocean:" not in ran.err
    assert sum(request.path.endswith("/usage") for request in relay.requests) == 1


def test_a_gpu_with_no_readings_is_missing_and_not_idle(local_lab, connect, shell, admin):
    user = local_lab.researcher("Unmeasured", gpus=1)
    sdk, ocean = connect(local_lab, user), shell(local_lab.url, user.token)
    instance = sdk.instances.wait(sdk.instances.create("dev", type="gpu1", volumes=user.volume).id)
    eventually(lambda: sdk.instances.usage(instance.id).measured_seconds)

    assert "- of 1 (simulated)" in ocean("top").out
    assert re.search(r"Not measured: GPU use.*simulated", ocean("report", "dev").out)
    assert 'Kept the Instance "dev"' in ocean("instance", "keep", "dev").out
    assert instance.id in admin("top", "--all").out
    assert re.search(r"^Unmeasured\t0\.00\t.*\t-\t", admin("admin", "waste").out, re.MULTILINE)
    assert "0.00 GPU-hours wasted" in admin("admin", "request", "show", user.request_gpus(2)["id"]).out
    [node] = admin.json("admin", "gpus")
    assert node["problem"] in admin("admin", "gpus").err
    with pytest.raises(OceanError) as refused:
        list(sdk.monitor.gpus())
    assert refused.value.status == 403


def test_an_admin_turns_the_idle_rule_on_and_off(admin):
    try:
        assert "idle for 30d is warned, and stopped 30m later" in admin("admin", "idle", "--after", "30d").out
    finally:
        assert "No Instance is stopped" in admin("admin", "idle", "--after", "none").out
