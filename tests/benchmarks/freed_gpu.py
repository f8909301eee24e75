"""From a Job's last instruction to the admission of the next for its GPU, behind a short queue and a long one."""

from datetime import datetime
from itertools import pairwise

from tests.benchmarks.figures import Figure, until_calm
from tests.benchmarks.submitting import submit_together
from tests.lab.lab import Lab
from tests.lab.waiting import eventually

USERS = 100
TYPES = 20
HANDOVERS = 30


def handovers(folder, each):
    """Every user has `each` Jobs waiting, of two instance types."""

    def bodies(user):
        types = [f"type{(users.index(user) + 7 * (number % 2)) % TYPES}" for number in range(each)]
        return [user.workload_body(command="sleep 0.5; date +%s.%N", type=type) for type in types]

    folder.mkdir()
    with Lab(folder, gpus="A100-80GB:1").running() as lab:
        for number in range(TYPES):
            lab.admin.create("/instance-types", name=f"type{number}", cpus=1, memory=f"{128 + number}Mi", gpus=1)
        first, *users = (lab.researcher() for _ in range(USERS + 1))
        blocker = first.job("sleep 3600", type="gpu1")
        first.wait(blocker, "running")
        submit_together(users, bodies)
        until_calm(lab)
        first.act(f"/jobs/{blocker['id']}/cancel")
        done = eventually(
            lambda: lab.admin.items("/jobs", all=True, status="succeeded"), lambda done: len(done) > HANDOVERS, 300
        )
        for user in users:  # which ends their Jobs at one stroke
            lab.admin.act(f"/users/{user.id}/suspend")
        done.sort(key=lambda job: job["admitted_at"])
        times = [
            datetime.fromisoformat(following["admitted_at"]).timestamp() - float(lab.admin.output(job))
            for job, following in pairwise(done)
        ]
        until_calm(lab)
        return times


def measure(folder):
    short, long = handovers(folder / "short", 1), handovers(folder / "long", 50)
    yield Figure(f"a freed GPU to the next admission, {50 * USERS} waiting", long, f"with {USERS} waiting", short, 0.1)
