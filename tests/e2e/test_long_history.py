"""Nothing that Ocean does all day reads through its past. SQLite's own count of steps tells, in a running Ocean."""

import sys

from tests.lab import counting_steps, pages
from tests.lab.history import Past
from tests.lab.lab import Lab

JOBS = 30_000
STEPS = 10_000
"""Fewer than it takes to look at each separate Job of one of the three users."""

STATUSES = ("queued", "running", "succeeded", "cancelled", "stopped")
FILTERS = ["", "active=true", "active=false", "gate=held", *(f"status={status}" for status in STATUSES)]
JOB_LISTS = [f"/jobs?limit=25&{which}&{sweeps}" for which in FILTERS for sweeps in ("", "in_sweep=false")]
SWEEP_LISTS = [f"/sweeps?limit=25&{which}" for which in ("", "active=true", "status=ended", "status=held")]

HOURLY = ("min(logs.id)", "min(workloads.id)", "FROM audit ORDER BY audit.id DESC", "DELETE FROM notifications")
"""Chores that read what they look after, at the start and once an hour."""


def paths_of(*queries):
    return [path for some in queries for query in some for path in query.paths]


def test_lists_home_resyncs_and_a_jobs_way_take_few_steps_however_long_the_past(tmp_path):
    def long_statements():
        lines = lab.server.output.splitlines()
        return [line for line in lines if counting_steps.MARK in line and not any(each in line for each in HOURLY)]

    with Lab(tmp_path).running() as lab:
        past = Past(lab)
        lab.server.interrupt()
        user = lab.visitor(past.add_users(3)[0])
        past.add_jobs(JOBS)
        lab.server.executable, lab.server.arguments = sys.executable, [counting_steps.__file__, *lab.server.arguments]
        lab.server.env["OCEAN_TEST_STEPS"] = str(STEPS)
        lab.server.start()

        user.run("true", type="gpu1")
        [sweep] = user.get("/sweeps", limit=1)["items"]
        lists = [*JOB_LISTS, *SWEEP_LISTS, *(f"/jobs?limit=25&sweep={sweep['id']}&{which}" for which in FILTERS)]
        own = [path for path in paths_of(pages.FRAME, *pages.PAGES.values()) if "/accounting" not in path]
        for path in [*own, *lists, "/accounting?start={today}&end={today}".format(**user.get("/me/quota"))]:
            user.send("GET", path, 200)
        everyones = [*(f"{path}&all=true" for path in lists), f"/audit?limit=25&actor={sweep['owner']['id']}"]
        for path in [*paths_of(pages.ADMINS_FRAME, *pages.ADMINS_PAGES.values()), *everyones]:
            lab.admin.send("GET", path, 200)
        assert long_statements() == []

        assert user.items("/jobs", q="no Job is called this") == []
        assert len(long_statements()) == 1, "a search does read every Job, and must show"
