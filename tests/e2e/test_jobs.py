"""Jobs, on each runtime."""

import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.lab.user import problem
from tests.lab.waiting import eventually

UNTIL_GO = "until [ -e go ]; do sleep 0.1; done"


def test_a_job_runs_and_is_removed_while_its_record_and_output_stay(lab, user):
    job = user.job("echo out; echo err >&2; pwd")

    ended = user.wait(job, "succeeded")
    lab.wait_until_removed(job)

    assert job["status"] == "queued"
    assert ended["exit_code"] == 0
    assert ended["created_at"] <= ended["admitted_at"] <= ended["started_at"] <= ended["ended_at"]
    assert user.output(job) == b"out\nerr\n/root/volume\n"
    assert user.http.get(f"/jobs/{job['id']}/logs").headers["ocean-log-state"] == "complete"
    assert "ssh" not in ended


def test_arguments_and_environment_arrive_as_they_were_typed(user):
    awkward = "$(HOME) $$ $HOME `id` \"한글\" 'a b'"

    output = user.run(["sh", "-c", 'printf "%s\\n" "$0" "$TEXT" "$PYTHONUNBUFFERED"', awkward], env={"TEXT": awkward})

    assert output.splitlines() == [awkward, awkward, "1"]


def test_output_is_the_bytes_that_were_written(user):
    job = user.job(r"printf '\377\376\000 50%%\r100%%\n\260\241no newline'")

    assert user.output(job) == b"\xff\xfe\x00 50%\r100%\n\xb0\xa1no newline"


def test_several_clients_follow_live_and_one_resumes_from_an_offset(user):
    job = user.job(f"printf 'first\\r'; {UNTIL_GO}; echo second")
    path = f"/jobs/{job['id']}/logs?follow=true"

    with user.http.stream("GET", path) as one, user.http.stream("GET", path) as other:
        viewers = [one.iter_bytes(), other.iter_bytes()]
        assert [next(viewer) for viewer in viewers] == [b"first\r"] * 2
        assert user.look(job)["status"] == "running"
        user.run("touch go")
        assert [b"".join(viewer) for viewer in viewers] == [b"second\n"] * 2

    assert user.output(job, offset=3) == b"st\rsecond\n"
    assert user.output(job, offset=1000) == b""


def test_a_million_quick_lines_all_arrive(user):
    expected = hashlib.sha256("".join(f"{n}\n" for n in range(1, 1_000_001)).encode()).hexdigest()
    job = user.job("seq 1000000")

    with ThreadPoolExecutor() as viewers:
        live = list(viewers.map(user.output, [job] * 3))

    assert [hashlib.sha256(output).hexdigest() for output in [*live, user.output(job, follow=False)]] == [expected] * 4


def test_a_sweep_runs_each_repeat_once_with_its_index(user):
    sweep = user.create("/sweeps", **user.workload_body(command="echo run $OCEAN_SWEEP_INDEX", repeat=3))

    eventually(lambda: user.get(f"/sweeps/{sweep['id']}")["jobs"], lambda jobs: jobs == {"succeeded": 3})

    assert sorted(user.output(job) for job in user.items("/jobs", sweep=sweep["id"])) == [
        b"run 0\n",
        b"run 1\n",
        b"run 2\n",
    ]


def test_cancelling_a_sweep_ends_its_running_and_waiting_jobs(user):
    sweep = user.create("/sweeps", **user.workload_body(command="sleep 600", type="gpu1", repeat=4))
    eventually(lambda: user.items("/jobs", status="running"))

    user.act(f"/sweeps/{sweep['id']}/cancel")

    eventually(lambda: user.get(f"/sweeps/{sweep['id']}")["jobs"], lambda jobs: jobs == {"cancelled": 4})
    user.wait_for_gpus_in_use(0)


def test_a_cancelled_job_gets_to_say_goodbye_and_frees_its_gpu(lab, user):
    job = user.job("trap 'echo saved; exit 0' TERM; echo ready; while :; do sleep 1 & wait; done", type="gpu1")
    user.wait_for_output(job, b"ready")

    user.act(f"/jobs/{job['id']}/cancel")

    assert user.wait(job, "cancelled")["reason"] == "Cancelled by its owner."
    assert user.output(job).endswith(b"saved\n")
    user.wait_for_gpus_in_use(0)
    lab.wait_until_removed(job)


def test_a_job_cancelled_at_once_leaves_nothing_behind(lab, user):
    jobs = []
    for _ in range(5):
        jobs.append(user.job("sleep 600", type="gpu1"))
        user.act(f"/jobs/{jobs[-1]['id']}/cancel")

    for job in jobs:
        user.wait(job, "cancelled")
        assert user.output(job) == b""
        lab.wait_until_removed(job)
    user.wait_for_gpus_in_use(0)


def test_a_job_that_has_ended_cannot_be_cancelled_and_can_be_deleted(lab, user):
    job = user.wait(user.job("echo hello"), "succeeded")
    user.output(job)

    assert "succeeded already" in problem(user.http.post(f"/jobs/{job['id']}/cancel"), 409)
    user.delete(f"/jobs/{job['id']}")

    problem(user.http.get(f"/jobs/{job['id']}"), 404)
    eventually(lambda: user.http.get(f"/jobs/{job['id']}/logs").status_code == 404)
    eventually(lambda: not (lab.data / "logs/output" / job["id"]).exists())


def test_a_failure_tells_its_exit_code(user):
    jobs = [user.job("exit 3"), user.job(["no-such-program"]), user.job("kill -9 $$")]

    failed = [user.wait(job, "failed") for job in jobs]

    assert [job["exit_code"] for job in failed] == [3, 127, 137]
    assert "exit code 3" in failed[0]["reason"]
    assert "not found" in failed[1]["reason"]
    assert "SIGKILL" in failed[2]["reason"] and "memory" not in failed[2]["reason"]


def test_running_out_of_memory_is_told_as_such(lab, user):
    if "without limits on memory" in lab.server.output:
        pytest.skip("NO CGROUPS: this machine delegates none, so the local runtime cannot limit memory")
    job = user.job("echo before; tail /dev/zero")

    failed = user.wait(job, "failed")

    assert "out of memory" in failed["reason"] and "128Mi" in failed["reason"]
    assert user.output(job).startswith(b"before\n")


def test_an_image_that_does_not_exist_is_told_and_holds_no_gpu(lab, user):
    body = user.workload_body(command="true", type="gpu1", image="no-such-image:1")

    if lab.runtime == "local":
        assert '"host"' in problem(user.http.post("/jobs", json=body), 422, "host_image_only")
    else:
        job = user.wait(user.create("/jobs", **body), "failed")
        assert 'no such image as "no-such-image:1"' in job["reason"]
        assert user.output(job) == b""
        lab.wait_until_removed(job)
    user.wait_for_gpus_in_use(0)


def test_a_repeated_request_with_one_key_makes_one_job(user):
    body, key = user.workload_body(command="echo once >> count"), {"Idempotency-Key": "first try"}

    with ThreadPoolExecutor() as pool:
        jobs = list(pool.map(lambda _: user.send("POST", "/jobs", 201, json=body, headers=key), range(4)))

    assert len({job["id"] for job in jobs}) == 1 == len(user.items("/jobs"))
    problem(user.http.post("/jobs", json=body | {"command": "other"}, headers=key), 422, "idempotency_key_reused")
