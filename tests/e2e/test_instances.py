"""Instances and SSH, on each runtime."""

import os
import socket

import pytest

from tests.lab.user import problem
from tests.lab.waiting import eventually


def answers(ssh):
    try:
        with socket.create_connection((ssh["host"], ssh["port"]), timeout=2) as connection:
            return connection.recv(4) == b"SSH-"
    except OSError:
        return False


def test_ssh_scp_and_sftp_work_as_soon_as_it_is_running(lab, user, tmp_path):
    user.add_key()
    sent, back = tmp_path / "sent", tmp_path / "back"
    sent.write_bytes(os.urandom(3_000_000))

    instance = user.wait(user.instance(name="내 'desk'", env={"MINE": "a $b"}), "running")
    remote = f"root@{instance['ssh']['host']}"

    assert user.ssh(instance, 'id -u; pwd; echo "$MINE"') == "0\n/root/volume\na $b\n"
    assert user.openssh("scp", instance, sent, f"{remote}:/root/volume/file").returncode == 0
    assert user.openssh("sftp", instance, "-b-", remote, input=f"get file {back}\n".encode()).returncode == 0
    assert back.read_bytes() == sent.read_bytes()
    assert user.run("wc -c < file").strip() == "3000000"


@pytest.mark.kubernetes
def test_the_images_environment_is_in_the_shell(kubernetes_lab):
    user = kubernetes_lab.researcher()
    user.add_key()
    show = 'echo "[$PATH|$FROM_IMAGE]"'
    of_the_image = user.run(show).strip()

    instance = user.wait(user.instance(), "running")
    terminal = user.openssh("ssh", instance, "-tt", f"root@{instance['ssh']['host']}", input=f"{show}; exit\n".encode())

    path, variable = of_the_image.strip("[]").split("|")
    for shell in (user.ssh(instance, show), terminal.stdout.decode()):
        assert f"[{path}" in shell and f"|{variable}]" in shell


def test_the_password_is_random_for_the_owner_only_and_can_be_changed(lab, user):
    instance, other = (user.wait(each, "running") for each in [user.instance(), user.instance()])
    first = instance["ssh"]["password"]

    assert len(first) >= 16 and first != other["ssh"]["password"]
    assert user.ssh(instance, "echo in", password=first) == "in\n"
    assert lab.admin.look(instance)["ssh"]["password"] is None
    problem(lab.admin.http.post(f"/instances/{instance['id']}/password"), 403)

    user.act(f"/instances/{instance['id']}/password", password="새 password 1")

    eventually(lambda: user.try_ssh(instance, password="새 password 1").returncode == 0)
    assert user.try_ssh(instance, password=first).returncode == 255


def test_only_the_owners_present_keys_open_it(lab, user):
    stranger = lab.researcher()
    stranger.add_key()
    instance = user.wait(user.instance(), "running")

    key = user.add_key()
    eventually(lambda: user.try_ssh(instance).returncode == 0)
    assert stranger.try_ssh(instance).returncode == 255

    user.delete(f"/me/ssh-keys/{key['id']}")
    eventually(lambda: user.try_ssh(instance).returncode == 255)


def test_deleting_it_frees_its_gpu_its_name_and_its_port_at_once(lab, user):
    instance = user.wait(user.instance(name="desk", type="gpu1"), "running")
    assert user.get("/me/quota")["gpus_in_use"] == 1

    user.delete(f"/instances/{instance['id']}")

    assert not answers(instance["ssh"])
    problem(user.http.get(f"/instances/{instance['id']}"), 404)
    user.instance(name="desk", type="gpu1")
    lab.wait_until_removed(instance)


def test_stopping_frees_the_gpu_and_starting_keeps_port_key_and_data(user):
    user.add_key()
    instance = user.wait(user.instance(type="gpu1"), "running")
    user.ssh(instance, "echo kept > file")

    assert user.act(f"/instances/{instance['id']}/stop")["status"] == "stopped"
    job = user.wait(user.job("sleep 600", type="gpu1"), "running")
    problem(user.http.post(f"/instances/{instance['id']}/start"), 409, "over_quota")
    assert user.look(instance)["status"] == "stopped"
    user.act(f"/jobs/{job['id']}/cancel")
    user.act(f"/instances/{instance['id']}/start")

    again = user.wait(instance, "running")
    assert {**again["ssh"], "host": None} == {**instance["ssh"], "host": None}
    assert user.ssh(again, "cat file") == "kept\n"


def test_an_instance_has_one_gpu_at_most_until_an_admin_allows_more(local_lab):
    user = local_lab.researcher(gpus=2)
    body = user.workload_body(type="gpu2")
    assert "run a Job" in problem(user.http.post("/instances", json=body), 409, "instance_too_large")

    local_lab.admin.send("PATCH", "/limits", 200, json={"max_instance_gpus": 2})
    try:
        assert user.create("/instances", **body)["demand"]["gpus"] == 2
    finally:
        local_lab.admin.send("PATCH", "/limits", 200, json={"max_instance_gpus": 1})
