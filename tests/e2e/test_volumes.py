"""Volumes, on each runtime."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.lab.user import problem
from tests.lab.waiting import eventually


def test_a_volume_is_pending_and_then_bound(user):
    volume = user.create("/volumes", name="data", size="1Gi")
    user.run("true", volumes=["data"])  # some storage binds only for its first user

    assert (volume["status"], volume["size"]) == ("pending", "1Gi")
    eventually(lambda: user.get(f"/volumes/{volume['id']}")["status"] == "bound")
    assert [each["id"] for each in user.items("/volumes", status="bound")] == [volume["id"]]


def test_data_outlives_a_job_and_further_volumes_are_mounted_by_name(user):
    name = '실험 "둘" it\'s $HOME'
    user.create("/volumes", name=name, size="64Mi")
    user.run("echo kept > file", volumes=[name])

    output = user.run(["cat", f"/root/volumes/{name}/file"], name=name, volumes=[user.volume, name])

    assert output == "kept\n"


def test_datasets_are_there_and_read_only(lab, user):
    output = user.run("test -d /dataset && echo there; touch /dataset/mine 2>/dev/null || echo refused")

    assert output == "there\nrefused\n"


def test_the_labs_datasets_can_be_read(local_lab):
    (local_lab.data / "datasets/digits.csv").write_text("1,2,3\n")

    assert local_lab.researcher().run("cat /dataset/digits.csv") == "1,2,3\n"


def test_a_volume_in_use_is_not_deleted_and_its_user_is_named(user):
    job = user.job("sleep 600", name="long run")
    [volume] = user.items("/volumes")

    assert 'Job "long run"' in problem(user.http.delete(f"/volumes/{volume['id']}"), 409, "volume_in_use")

    user.act(f"/jobs/{job['id']}/cancel")
    user.delete(f"/volumes/{volume['id']}")


def test_a_new_volume_with_an_old_name_is_empty_and_the_old_one_can_be_restored(lab, user):
    old = user.create("/volumes", name="data", size="64Mi")
    user.run("echo secret > file", volumes=["data"])

    user.delete(f"/volumes/{old['id']}")
    user.create("/volumes", name="data", size="64Mi")

    assert user.run("ls", volumes=["data"]) == ""
    route = f"/volumes/{old['id']}"
    [deleted] = user.items("/volumes", deleted=True)
    left = datetime.fromisoformat(deleted["restorable_until"]) - datetime.now(UTC)
    assert timedelta(days=6, hours=23) < left <= timedelta(days=7)
    problem(user.http.get(f"{route}/files"), 404)
    problem(user.http.post(f"{route}/restore"), 409, "name_taken")
    user.act(f"{route}/restore", name="old data")
    assert user.run("cat file", volumes=["old data"]) == "secret\n"

    user.delete(route)
    user.delete(f"{route}?forever=true")
    lab.wait_until_removed(old)
    problem(user.http.post(f"{route}/restore"), 404)


def test_deleted_volumes_cannot_pile_up_and_need_room_to_come_back(local_lab):
    user = local_lab.researcher()
    local_lab.admin.send("PUT", f"/users/{user.id}/storage", 200, json={"total": "1Gi"})
    routes = []
    for _ in range(3):
        routes.append(f"/volumes/{user.create('/volumes', name='data', size='1Gi')['id']}")
        deleting = user.http.delete(routes[-1])

    assert "--forever" in problem(deleting, 409, "too_many_deleted")
    problem(user.http.post(f"{routes[0]}/restore", json={"name": "back"}), 409, "over_storage")


def test_volumes_stay_within_a_size_and_a_total_that_an_admin_can_raise(local_lab):
    user = local_lab.researcher()
    assert "100Gi at most" in problem(user.http.post("/volumes", json={"name": "big", "size": "101Gi"}), 422)
    for number in range(5):
        user.create("/volumes", name=f"v{number}", size="100Gi")
    assert "500Gi" in problem(user.http.post("/volumes", json={"name": "more", "size": "1Gi"}), 409, "over_storage")

    local_lab.admin.send("PUT", f"/users/{user.id}/storage", 200, json={"total": "1Ti"})

    user.create("/volumes", name="more", size="1Gi")
    assert user.get("/me/storage")["used_bytes"] == 501 * 2**30


@pytest.mark.kubernetes
def test_an_instance_and_a_job_on_different_nodes_share_a_volume(kubernetes_lab):
    lab, user = kubernetes_lab, kubernetes_lab.researcher(gpus=2)
    models = [pool["model"] for node in user.get("/cluster")["nodes"] for pool in node["gpus"]]
    if len(set(models)) < 2:
        pytest.skip("THIS CLUSTER HAS NO TWO NODES WITH DIFFERENT GPUS")
    for model in set(models):
        lab.admin.create("/instance-types", name=f"on {model}", cpus=0.25, memory="128Mi", gpus=1, gpu_model=model)
    user.add_key()
    instance = user.wait(user.instance(type=f"on {models[0]}"), "running")
    user.ssh(instance, "echo from the Instance > note")

    job = user.wait(user.job("cat note; echo from the Job > note", type=f"on {models[-1]}"), "succeeded")

    assert job["node"] != instance["node"]
    assert user.output(job) == b"from the Instance\n"
    assert user.ssh(instance, "cat note") == "from the Job\n"
