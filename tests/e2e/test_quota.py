"""Quotas, the queue and quota requests, on each runtime."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.lab.user import problem
from tests.lab.waiting import eventually


def test_a_job_beyond_the_quota_waits_with_its_reason_and_starts_by_itself(user):
    first = user.wait(user.job("sleep 600", type="gpu1"), "running")
    second = user.job("echo my turn", type="gpu1")

    waiting = user.wait_for_reason(second, "your quota of 1 GPU")
    assert waiting["status"] == "queued"
    assert user.run("echo CPU work goes on") == "CPU work goes on\n"
    assert user.get("/me/quota").items() >= {"gpus": 1, "gpus_in_use": 1}.items()

    user.act(f"/jobs/{first['id']}/cancel")

    assert user.output(second) == b"my turn\n"


def test_an_instance_beyond_the_quota_is_refused_with_the_way_out(user):
    user.instance(name="dev", type="gpu1")

    detail = problem(user.http.post("/instances", json=user.workload_body(type="gpu1")), 409, "over_quota")

    assert detail == 'You hold 1 of your 1 GPU (Instance "dev"). Stop it, or ask for more: `ocean quota request`.'
    assert [instance["name"] for instance in user.items("/instances")] == ["dev"]


def test_a_job_that_could_never_start_is_refused_at_once(lab, user):
    lab.admin.create("/instance-types", name="64 GPUs", cpus=0.25, memory="128Mi", gpus=64)
    lab.admin.create("/instance-types", name="4000 CPUs", cpus=4000, memory="128Mi")

    def submit(type):
        return user.http.post("/jobs", json=user.workload_body(command="true", type=type))

    assert "`ocean quota request`" in problem(submit("gpu2"), 409, "over_quota")
    assert "needs 64 GPUs" in problem(submit("64 GPUs"), 422, "beyond_hardware")
    assert "needs 4000 CPUs" in problem(submit("4000 CPUs"), 422, "beyond_hardware")
    assert user.items("/jobs") == []


def test_twenty_simultaneous_instances_against_a_quota_of_one_admit_one(user):
    bodies = [user.workload_body(type="gpu1") for _ in range(20)]

    with ThreadPoolExecutor(20) as pool:
        answers = Counter(pool.map(lambda body: user.http.post("/instances", json=body).status_code, bodies))

    assert answers == {201: 1, 409: 19}
    [instance] = user.items("/instances")
    user.wait(instance, "running")
    assert user.get("/me/quota")["gpus_in_use"] == 1


def test_twenty_simultaneous_jobs_against_a_quota_of_one_admit_one(user):
    bodies = [user.workload_body(type="gpu1", command="sleep 600") for _ in range(20)]

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda body: user.create("/jobs", **body), bodies))

    def told():
        return Counter((job["status"], "your quota" in job["reason"]) for job in user.items("/jobs"))

    eventually(told, lambda counts: counts == {("running", False): 1, ("queued", True): 19})


def test_an_approved_request_raises_the_quota_to_its_total_and_starts_what_waited(lab, user):
    user.wait(user.job("sleep 600", type="gpu1"), "running")
    waiting = user.job("echo at last", type="gpu1")
    request = user.request_gpus(3)
    assert request["status"] == "pending" and user.get("/me/quota")["gpus"] == 1
    assert request in lab.admin.items("/quota-requests", status="pending")

    lab.admin.act(f"/quota-requests/{request['id']}/approve", note="Good luck")

    assert user.get("/me/quota")["gpus"] == 3
    assert user.get(f"/quota-requests/{request['id']}").items() >= {"status": "approved", "note": "Good luck"}.items()
    assert user.output(waiting) == b"at last\n"


def test_a_rejected_request_changes_nothing_and_stays_rejected(local_lab):
    user = local_lab.researcher()
    request = user.request_gpus(4)

    rejected = local_lab.admin.act(f"/quota-requests/{request['id']}/reject", note="Not this week")

    assert (rejected["status"], rejected["note"], user.get("/me/quota")["gpus"]) == ("rejected", "Not this week", 1)
    problem(local_lab.admin.http.post(f"/quota-requests/{request['id']}/approve"), 409, "already_decided")


def test_a_job_waits_for_a_grant_that_has_not_begun(lab, user):
    request = lab.admin.act(f"/quota-requests/{user.request_gpus(2, first_day=2)['id']}/approve")

    job = user.job("true", type="gpu2")

    assert user.wait_for_reason(job, f"grant that begins on {request['start']}")["status"] == "queued"
    assert user.get("/me/quota")["gpus"] == 1


def test_within_quota_on_a_full_node_an_instance_queues_and_then_starts(local_lab):
    hog, user = local_lab.researcher(gpus=4), local_lab.researcher()
    jobs = [hog.wait(hog.job("sleep 600", type="gpu2"), "running") for _ in range(2)]
    assert user.get("/cluster")["gpus"] == [{"model": "A100-80GB", "total": 4, "free": 0, "simulated": True}]

    instance = user.instance(type="gpu1")

    assert user.wait_for_reason(instance, "Waiting for 1 GPU to be free")["status"] == "queued"
    hog.act(f"/jobs/{jobs[0]['id']}/cancel")
    user.wait(instance, "running")


def test_the_cluster_shows_free_gpus_by_model_and_who_holds_the_others(lab, user):
    eventually(lambda: all(model["free"] == model["total"] for model in user.get("/cluster")["gpus"]))

    job = user.wait(user.job("sleep 600", type="gpu1"), "running")

    cluster = user.get("/cluster")
    taken = {model["model"]: model["total"] - model["free"] for model in cluster["gpus"]}
    assert {model: count for model, count in taken.items() if count} == {job["gpu_model"]: 1}
    holders = [holder for node in cluster["nodes"] for pool in node["gpus"] for holder in pool["holders"]]
    assert [(holder["owner"]["id"], holder["gpus"]) for holder in holders] == [(user.id, 1)]
    if lab.runtime == "local" or lab.cluster.state:
        assert (job["gpu_model"], job["simulated"]) == ("A100-80GB", True)
