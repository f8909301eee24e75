"""Nothing is lost when Ocean is stopped or killed, on each runtime."""

import contextlib
import random
import shutil
import threading
import time
from pathlib import Path

import httpx

from tests.lab.waiting import eventually

UNTIL_GO = "until [ -e go ]; do sleep 0.1; done"


def test_after_ctrl_c_the_next_start_has_everything_and_takes_up_what_runs(own_lab):
    lab, user = own_lab, own_lab.researcher(gpus=2)
    user.add_key()
    instance = user.wait(user.instance(type="gpu1"), "running")
    job = user.job(f"echo before; {UNTIL_GO}; seq 200000; touch done; exit 7", type="gpu1")
    waiting = user.job("echo afterwards", type="gpu1")
    user.wait_for_output(job, b"before")

    assert lab.server.interrupt() == 0
    user.ssh(instance, "touch go; until [ -e done ]; do sleep 0.1; done")
    lab.server.start()

    assert user.wait(job, "failed")["exit_code"] == 7
    assert user.output(job).decode().split() == ["before", *map(str, range(1, 200_001))]
    assert user.output(waiting) == b"afterwards\n"
    assert user.look(instance) == instance
    assert "Traceback" not in lab.server.output


def test_killed_at_any_step_every_accepted_job_runs_exactly_once_and_nothing_leaks(own_lab):
    lab, user, dice = own_lab, own_lab.researcher(gpus=2), random.Random(1)
    script = "echo $OCEAN_JOB_ID >> runs; seq 20000"
    accepted = []

    def work():
        with contextlib.suppress(httpx.TransportError):
            instance = user.http.post("/instances", json=user.workload_body()).json()
            for _ in range(2):
                accepted.append(user.job(script, type="gpu1"))
            user.http.delete(f"/instances/{instance['id']}")

    assert user.volume
    began = time.monotonic()
    work()
    span = time.monotonic() - began  # the kills spread over the work, however quick the machine is
    for step in range(8):
        killer = threading.Timer(span * ((step + dice.random()) / 8) ** 2, lab.server.kill)
        killer.start()
        work()
        killer.join()
        lab.server.start()

    jobs = [user.wait(job, "succeeded") for job in user.items("/jobs")]
    assert accepted and {job["id"] for job in accepted} <= {job["id"] for job in jobs}
    assert sorted(user.run("cat runs").split()) == sorted(job["id"] for job in jobs)
    assert {user.output(job) for job in jobs} == {"".join(f"{n}\n" for n in range(1, 20_001)).encode()}
    for instance in user.items("/instances"):
        user.delete(f"/instances/{user.wait(instance, 'running')['id']}")
    user.delete(f"/volumes/{user.items('/volumes')[0]['id']}?forever=true")
    for kind in ("job-", "ins-", "vol-"):
        lab.wait_until_removed({"id": kind})
    eventually(lambda: user.get("/cluster"), lambda cluster: all(m["free"] == m["total"] for m in cluster["gpus"]))
    assert user.get("/cluster")["waiting"] == 0


def test_losing_nats_or_its_whole_store_loses_no_accepted_work(own_lab):
    lab, user = own_lab, own_lab.researcher()
    user.add_key()
    instance = user.wait(user.instance(), "running")
    first = user.job(f"echo first; {UNTIL_GO}", type="gpu1")
    second = user.job("echo second", type="gpu1")
    user.wait_for_output(first, b"first")

    lab.server.kill_nats()
    eventually(lambda: user.http.get(f"{lab.url}/readyz").status_code == 200)
    assert user.run("echo still works") == "still works\n"
    lab.server.kill()
    user.ssh(instance, "touch go")
    shutil.rmtree(Path(lab.data, "nats"))
    lab.server.start()

    assert (user.output(first), user.output(second)) == (b"first\n", b"second\n")
    user.wait_for_gpus_in_use(0)
