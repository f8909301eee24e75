"""One seeded run of faults while users work."""

import random
import statistics
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.chaos import verdict, work
from tests.chaos.faults import KINDS, Faults
from tests.chaos.fleet import Fleet
from tests.lab.waiting import eventually

USERS = 4
_TICKING = "n=0; until [ -e done ]; do echo $n; n=$((n + 1)); sleep 0.2; done; echo $n > ticks"


def run(folder, cluster, *, seed, jobs, faults, replicas, longest, kinds=KINDS):
    """Prints its figures, and gives what went wrong."""
    with Fleet(folder, cluster, replicas).running() as fleet:
        users, resident = [fleet.researcher(gpus=work.QUOTA) for _ in range(USERS)], fleet.researcher()
        resident.add_key()
        instance = resident.wait(resident.instance(), "running")
        ticking = resident.wait(resident.job(_TICKING), "running")
        session, answers, done = work.Session(resident, instance), work.Answers(), threading.Event()
        plans = {user: {} for user in users if user.volume}
        striker, began = Faults(fleet, random.Random(seed), longest, kinds), time.monotonic()

        with ThreadPoolExecutor(USERS + 2) as pool:
            meanwhile = [pool.submit(session.use, done)]
            meanwhile += [pool.submit(work.churn_instances, work.Patient(fleet, resident, answers), done)]
            submitting = [
                pool.submit(
                    work.submit_jobs,
                    work.Patient(fleet, user, answers),
                    random.Random(f"{seed}.{n}"),
                    jobs // USERS,
                    its,
                )
                for n, (user, its) in enumerate(plans.items())
            ]
            try:
                striker.run(faults, lambda: sum(map(len, plans.values())) / jobs)
                during = sum(map(len, plans.values()))
                for each in submitting:
                    each.result()
            finally:
                done.set()
            for each in meanwhile:
                each.result()

        fleet.wait_until_whole()
        resident.ssh(instance, "touch done")
        output = resident.output(ticking).split()
        wrong = [] if list(map(int, output)) == [*range(int(resident.ssh(instance, "cat ticks")))] else ["ticks differ"]
        resident.delete(f"/instances/{instance['id']}")
        with suppress(AssertionError):  # the verdict names what is left
            eventually(lambda: not fleet.admin.items("/jobs", all=True, active=True), seconds=240)
            eventually(lambda: not any(verdict.of_leaks(fleet)), seconds=90)
        wrong += [*answers.wrong, *verdict.of_leaks(fleet), *verdict.of_ocean(fleet)]
        for user, its in plans.items():
            wrong += verdict.of_jobs(user, its, cut := verdict.cut_off(user))
            wrong += verdict.of_ledger(ledger := user.run("cat ledger"), its, cut)
            for line in verdict.accounts(user, ledger):
                print(line)
        if len(striker.done) != faults:
            wrong.append(f"only {len(striker.done)} of {faults} faults ran to their end")

        print(f"seed {seed}, {replicas} of each service, {time.monotonic() - began:.0f} s")
        print(f"{len(striker.done)} faults of {len(set(striker.done))} kinds; {during} Jobs were accepted among them")
        print(
            "Jobs:",
            dict(Counter(job["status"] for user in users for job in user.items("/jobs") if job["id"] in plans[user])),
        )
        print(f"SSH: {session.echoes} echoes, the slowest in {session.longest_wait:.2f} s")
        print("failover from paused leaders:", ", ".join(f"{seconds:.1f} s" for seconds in striker.failovers) or "none")
        if len(waits := answers.unavailable) > 1:
            median, slow = statistics.median(waits), statistics.quantiles(waits, n=100, method="inclusive")[98]
            print(f"{len(waits)} answers of 503: median {median:.3f} s, p99 {slow:.1f} s, slowest {max(waits):.1f} s")
        return wrong
