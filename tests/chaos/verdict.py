"""What must hold once the faults are over. Each check gives sentences on what does not."""

import re
from collections import Counter

from tests.chaos.work import QUOTA


def cut_off(user):
    """The attempts that a killed kubelet took with it in their first moments, after which a Job runs again."""
    again = (user.look(job) for job in user.items("/jobs") if job["attempt"] > 1)
    runs = ((job["id"], run) for job in again for run in job["runs"])
    return {f"{id}.{run['attempt']}" for id, run in runs if "stopped just as it began" in run["reason"]}


def of_jobs(user, plans, cut):
    jobs = {job["id"]: job for job in user.items("/jobs")}
    if jobs.keys() != plans.keys():
        yield f"accepted and stored Jobs differ: {jobs.keys() ^ plans.keys()}"
    for id, plan in plans.items():
        job = jobs[id]
        counted = {"attempt": job["attempt"]} if any(each.startswith(f"{id}.") for each in cut) else {}
        if not job["ended_at"] or not job["reason"]:
            yield f"{id} has not ended with a reason: {job['status']} {job['reason']}"
        elif plan.cancelled and job["status"] == "cancelled":
            if not plan.output.startswith(user.output(job, **counted)):
                yield f"{id} has output that it did not write"
        elif (job["status"], job["exit_code"]) != ("failed" if plan.exit_code else "succeeded", plan.exit_code):
            yield f"{id} ended otherwise than its command: {job['reason']}"
        elif (output := user.output(job, **counted)) != plan.output:
            yield f"{id} has {len(output)} bytes of output, and wrote {len(plan.output)}"


def of_ledger(ledger, plans, cut=()):
    lines = map(str.split, ledger.splitlines())
    entries = [(sign, attempt, int(gpus)) for sign, attempt, gpus in lines if attempt not in cut]
    starts = Counter(attempt.partition(".")[0] for sign, attempt, _ in entries if sign == "+")
    for id, plan in plans.items():
        if starts[id] > 1 or not (starts[id] or plan.cancelled):
            yield f"{id} was started {starts[id]} times"
    held = 0
    for sign, attempt, gpus in entries:
        held += gpus if sign == "+" else -gpus
        if held > QUOTA:
            yield f"with {attempt} its owner used {held} GPUs of {QUOTA}"


def accounts(user, ledger):
    """For whoever looks into a Job that the ledger has more than once: its lines there, and what Ocean says of it."""
    starts = Counter(re.findall(r"(?m)^\+ ([^.]+)", ledger))
    for id in (id for id, count in starts.items() if count > 1):
        yield from (line for line in ledger.splitlines() if id in line)
        yield from (f"{id} {run}" for run in user.get(f"/jobs/{id}")["runs"])


def of_leaks(fleet):
    for item in fleet.objects("pods,services,secrets"):
        if "ocean.dev/keeper-of" not in item["metadata"]["labels"]:
            yield f"{item['kind']} {item['metadata']['name']} is left"
    cluster = fleet.admin.get("/cluster")
    if cluster["waiting"] or any(model["free"] != model["total"] for model in cluster["gpus"]):
        yield f"GPUs are still held or waited for: {cluster['gpus']}"


def of_ocean(fleet):
    for parked in fleet.admin.items("/parked-events"):
        yield f"{parked['consumer']} parked an event: {parked['error']}"
    for part in fleet.parts:
        said = part.log.read_text(errors="replace")
        for error in set(re.findall(r"(?m)^Traceback.*\n(?:[ |+].*\n)*(.*)", said)):
            yield f"{part.log.name} has a traceback: {error[:200]}"
