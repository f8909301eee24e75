"""Secrets reach their owner's workloads, and nothing else."""

import base64
import hashlib
import json
import secrets
import subprocess

import pytest

from tests.lab.fixtures import ON_LOCAL
from tests.lab.user import problem


def test_a_secret_is_in_its_owners_workloads_and_in_no_answer_event_manifest_or_file(lab):
    user, core = lab.researcher(), secrets.token_hex(12)
    value = f"{core} $(id) $$ 'a' \"b\"\n한글"
    user.create("/me/secrets", name="HF_TOKEN", value="an earlier one")
    answers = [user.create("/me/secrets", name=name, value=value) for name in ("HF_TOKEN", "OVERRIDDEN")]
    answers.append(user.create("/me/registry-logins", registry="https://GHCR.io/", username="me", password=value))
    assert [each["name"] for each in user.items("/me/secrets")] == ["OVERRIDDEN", "HF_TOKEN"]
    assert [(each["registry"], each["username"]) for each in user.items("/me/registry-logins")] == [("ghcr.io", "me")]

    user.add_key()
    check, digest = 'printf %s "$HF_TOKEN" | sha256sum; echo "$OVERRIDDEN"', hashlib.sha256(value.encode()).hexdigest()
    instance = user.instance(env={"OVERRIDDEN": "own"})
    job = user.job(f"{check}; sleep 600", env={"OVERRIDDEN": "own"})
    user.wait_for_output(job, f"{digest}  -\nown\n".encode())
    instance = user.wait(instance, "running")
    assert user.ssh(instance, check) == f"{digest}  -\nown\n"

    if lab.cluster:
        assert user.ssh(instance, "stat -f -c %T /.ocean/home/environ") == "tmpfs\n"

    answers += [
        user.look(job),
        user.look(instance),
        user.items("/me/secrets"),
        lab.admin.items("/audit", actor=user.id),
    ]
    answers += lab.objects("pods") if lab.cluster else []
    spellings = [core, base64.b64encode(core.encode()).decode()]
    assert not any(spelling in json.dumps(answers) for spelling in spellings)
    # The databases, the stream of events, the sandboxes' files and Ocean's log.
    found = subprocess.run(
        ["grep", "-rlF", "-Dskip", *(f"-e{each}" for each in spellings), lab.folder], capture_output=True
    )
    assert found.stdout == b""

    user.act(f"/jobs/{job['id']}/cancel")
    user.delete(f"/instances/{instance['id']}")
    lab.wait_until_removed(job)


@ON_LOCAL
def test_secrets_are_personal_limited_and_gone_once_deleted(lab):
    user, other = lab.researcher(), lab.researcher()
    secret = user.create("/me/secrets", name="KEY", value="mine")
    assert other.run('echo "${KEY-unset}"') == "unset\n" and other.items("/me/secrets") == []
    problem(lab.admin.http.delete(f"/me/secrets/{secret['id']}"), 404)
    for name, value in (
        ("1A", "x"),
        ("OCEAN_TOKEN", "x"),
        ("NVIDIA_VISIBLE_DEVICES", "all"),
        ("A", "s3cr3t\0"),
        ("A", "가" * 4000),
    ):
        assert "s3cr3t" not in problem(user.http.post("/me/secrets", json={"name": name, "value": value}), 422)
    user.delete(f"/me/secrets/{secret['id']}")
    assert user.run('echo "${KEY-unset}"') == "unset\n"
    for number in range(64):
        user.create("/me/secrets", name=f"KEY_{number}", value="x")
    problem(user.http.post("/me/secrets", json={"name": "ONE_MORE", "value": "x"}), 409, "too_many_secrets")
    user.create("/me/secrets", name="KEY_0", value="replaced")


def test_a_private_image_runs_with_its_owners_login(kubernetes_lab):
    if not kubernetes_lab.cluster.state:
        pytest.skip("ONLY THE SEALED CLUSTER HAS A PRIVATE REGISTRY")
    user, registry = kubernetes_lab.researcher(), kubernetes_lab.cluster.registry.replace(":5000", ":5001")
    image = f"{registry}/library/busybox"
    assert "ocean registry login" in user.wait(user.job("true", image=image), "failed")["reason"]
    user.create("/me/registry-logins", registry=registry, username="lab", password="private")
    assert user.run("echo pulled; env | grep -c private; true", image=image) == "pulled\n0\n"
