"""What one user has going, in one request."""

from ocean_shared.contracts.commands import MAX_COMMAND_BYTES
from ocean_shared.contracts.work import SHOWN


def names(work):
    return {key: ([each["name"] for each in page["items"]], bool(page["next"])) for key, page in work.items()}


def test_a_running_job_shows_however_many_wait_and_nobody_elses_does(local_lab):
    user, other = local_lab.researcher(), local_lab.researcher()
    user.run("true", name="over")
    user.wait(user.job("sleep 600", type="gpu1", name="runs"), "running")
    assert names(user.get("/me/work"))["running_jobs"] == (["runs"], False)
    user.instance(name="desk")
    waiting = [user.job("true", type="gpu1", name=f"waits-{number}")["name"] for number in range(SHOWN)]
    sweeps = [user.workload_body(name=name, command="true", repeat=2, held=True) for name in ("goes", "went")]
    user.act(f"/sweeps/{[user.create('/sweeps', **sweep) for sweep in sweeps][1]['id']}/cancel")

    assert names(user.get("/me/work")) == {
        "instances": (["desk"], False),
        "active_sweeps": (["goes"], False),
        "ended_sweeps": (["went"], False),
        "running_jobs": (["runs"], False),
        "active_jobs": (waiting[::-1], True),
        "ended_jobs": (["over"], False),
    }
    assert [each for each in names(other.get("/me/work")).values() if each != ([], False)] == []


def test_the_longest_commands_do_not_overfill_the_answer(local_lab):
    user = local_lab.researcher()
    for number in range(2 * SHOWN):
        body = user.workload_body(command="x" * (MAX_COMMAND_BYTES - 100), held=True)
        made = {"jobs": user.create("/jobs", **body), "sweeps": user.create("/sweeps", **body, repeat=1)}
        if number < SHOWN:
            for kind, each in made.items():
                user.act(f"/{kind}/{each['id']}/cancel")

    assert sum(len(page["items"]) for page in user.get("/me/work").values()) == 4 * SHOWN
