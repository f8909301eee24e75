"""Instance types and images."""

import pytest

from tests.lab.user import problem


def test_the_default_types_fit_the_machine(lab):
    user = lab.researcher(gpus=64)
    models = [model["model"].lower() for model in user.get("/cluster")["gpus"]]
    defaults = [kind["name"] for kind in user.items("/instance-types") if kind["name"].startswith(("cpu-", *models))]

    jobs = [user.job("true", type=name) for name in defaults]

    assert {"cpu-small", *(f"{model}-x1" for model in models)} <= set(defaults)
    for job in jobs:
        user.wait(job, "succeeded")


def test_an_admin_edits_a_type_and_workloads_keep_what_they_asked_for(local_lab):
    admin, user = local_lab.admin, local_lab.researcher()
    kind = admin.create("/instance-types", name="mine", cpus=0.5, memory="512Mi", gpus=0)
    job = user.job("true", type="mine")

    changed = admin.send("PUT", f"/instance-types/{kind['id']}", 200, json={"name": "mine", "cpus": 1, "memory": "1Gi"})
    assert (kind["memory"], changed["memory"]) == ("512Mi", "1Gi")
    problem(admin.http.post("/instance-types", json={"name": "mine", "cpus": 1, "memory": "1Gi"}), 409, "name_taken")
    admin.delete(f"/instance-types/{kind['id']}")

    assert user.wait(job, "succeeded")["demand"]["memory"] == "512Mi"
    problem(user.http.post("/jobs", json=user.workload_body(command="true", type="mine")), 422, "unknown_type")


def test_the_local_runtime_has_one_image(local_lab):
    assert [image["name"] for image in local_lab.admin.items("/images")] == ["host"]
    refused = local_lab.admin.http.post("/images", json={"name": "python", "reference": "python:3.12"})
    assert "--runtime kubernetes" in problem(refused, 422, "host_image_only")


@pytest.mark.kubernetes
def test_the_image_list_starts_with_the_usual_three_and_an_admin_edits_it(kubernetes_lab):
    admin, user = kubernetes_lab.admin, kubernetes_lab.researcher()
    images = user.items("/images")
    assert {"pytorch", "tensorflow", "cuda"} <= {image["name"] for image in images}
    assert [image["name"] for image in images if image["default"]] == ["busybox"]

    image = admin.create("/images", name="Our own", reference="nothing")
    admin.send("PUT", f"/images/{image['id']}", 200, json={"name": "Our own", "reference": "busybox:latest"})

    assert user.wait(user.job("true", image="Our own"), "succeeded")["image"] == "busybox:latest"
    admin.delete(f"/images/{image['id']}")
    problem(user.http.post("/jobs", json=user.workload_body(command="true", image="Our own")), 422, "invalid_image")


def test_a_repeated_request_gives_its_job_although_its_type_is_gone(local_lab):
    user, kind = (
        local_lab.researcher(),
        local_lab.admin.create("/instance-types", name="brief", cpus=0.25, memory="64Mi"),
    )
    request = {"json": user.workload_body(command="true", type="brief"), "headers": {"Idempotency-Key": "one"}}
    job = user.send("POST", "/jobs", 201, **request)

    local_lab.admin.delete(f"/instance-types/{kind['id']}")

    assert user.send("POST", "/jobs", 201, **request)["id"] == job["id"]
