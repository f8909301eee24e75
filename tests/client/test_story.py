"""From sign-up to SSH and live output, by the command and by the SDK, on each runtime."""

import json
import re
import signal
import subprocess
import uuid
from types import SimpleNamespace

import pytest

from ocean import Ocean, OceanError
from tests.client.shell import read_until

UNTIL_GO = "trap exit TERM; echo waiting; until [ -e go ]; do sleep 0.05; done; echo done"


def test_a_newcomer_signs_up_trains_and_copies_the_model_out(lab, shell, connect):
    ocean, admin = shell(), shell(lab.url, lab.admin.token)
    email = f"{uuid.uuid4().hex}@example.org"
    ocean("signup", "--url", lab.url, "--email", email, "--name", "연구원", "--password-stdin", stdin="long enough\n")
    assert "waits for an admin's approval" in ocean("status").out
    assert "not been approved" in ocean("volume", "create", "data", "64Mi", code=1).err
    admin("admin", "user", "approve", email)
    connect(lab, SimpleNamespace(token=ocean("token", "create", "script").out.strip()))

    ocean("volume", "create", "내 data", "64Mi")
    trained = ocean("run", "-t", "cpu", "-e", "EPOCHS=3", "--", "echo weights > model; echo $EPOCHS $PWD")
    assert trained.out == "3 /root/volume\n"

    key = ocean.make_key()
    ocean("key", "add")
    created = ocean("instance", "create", "my dev", "-t", "gpu1")
    host, port = re.fullmatch(r"ssh (root@\S+) -p (\d+)\n", created.out).groups()
    assert ocean("ssh", "my dev", "-i", key, "--", "cat /root/volume/model; exit 7", code=7).out == "weights\n"
    assert ocean("ssh", "my dev", "-i", key, "--", "echo", "a  $b").out == "a  $b\n"
    [pinned] = (ocean.home / ".config/ocean/known_hosts").iterdir()
    trust = ["-o", f'UserKnownHostsFile="{pinned}"', "-o", f"HostKeyAlias={pinned.name}", "-o", "BatchMode=yes"]
    subprocess.run(["scp", *trust, "-i", key, "-P", port, f"{host}:/root/volume/model", ocean.home], check=True)
    assert (ocean.home / "model").read_text() == "weights\n"
    assert "GPU quota: 1 of 1 in use" in ocean("status").out

    ocean("instance", "delete", "my dev")
    assert not pinned.exists()


def test_a_job_beyond_the_quota_says_why_it_waits_and_starts_once_more_is_granted(lab, shell, connect):
    user = lab.researcher()
    sdk, ocean, admin = connect(lab, user), shell(lab.url, user.token), shell(lab.url, lab.admin.token)
    sdk.volumes.create("data", "64Mi")
    holder = sdk.jobs.submit("holder", UNTIL_GO, type="gpu1", volumes="data")
    assert "ocean quota request" in ocean("run", "-t", "gpu2", "--", "true", code=1).err

    second = ocean.start("run", "-t", "gpu1", "--", "touch go; echo second")
    read_until(second.stderr, "1 GPU")
    request = ocean.json("quota", "request", "--gpus", "2", "--days", "3", "--reason", "a deadline")
    admin("admin", "request", "approve", request["id"], "--note", "good luck")

    assert second.stdout.read() == b"second\n"
    assert second.wait() == 0
    assert sdk.jobs.wait(holder.id, timeout=60).status == "succeeded"
    assert "good luck" in ocean("quota", "requests").out
    assert "a total of 2 GPUs" in ocean("quota").out


def test_ctrl_c_leaves_the_job_running_for_logs_to_follow(lab, shell, connect):
    user = lab.researcher()
    sdk, ocean = connect(lab, user), shell(lab.url, user.token)
    sdk.volumes.create("data", "64Mi")
    run = ocean.start("run", "-n", "long", "-t", "cpu", "--", UNTIL_GO)
    read_until(run.stdout, "waiting")
    run.send_signal(signal.SIGINT)
    job = sdk.jobs.find("long")
    assert run.wait() == 130
    assert re.search(f"ocean logs -f {job.id}.*ocean job cancel {job.id}", run.stderr.read().decode())

    follower = ocean.start("logs", "long", "-f", "--offset", "4")
    assert follower.stdout.readline() == b"ing\n"
    touch = ocean("run", "-t", "cpu", "--detach", "--json", "--", "touch", "go")
    assert json.loads(touch.out)["command"] == ["touch", "go"]
    assert follower.stdout.read() == b"done\n"
    assert follower.wait() == 0


def test_a_script_does_the_same_through_the_sdk(lab, connect):
    email = f"{uuid.uuid4().hex}@example.org"
    with Ocean(lab.url, token="") as visitor:
        newcomer = visitor.sign_up(email, "Newcomer", "long enough")
        session = visitor.sign_in(email, "long enough")
        assert visitor.me().notice
    connect(lab, lab.admin).users.approve(newcomer.id)
    ocean = connect(lab, session)
    volume = ocean.volumes.create("data", "64Mi")

    job = ocean.jobs.submit("count", ["sh", "-c", "seq 3; exit 5"], type="cpu", volumes=["data"])
    assert b"".join(ocean.jobs.logs(job.id, follow=True)) == b"1\n2\n3\n"
    ended = ocean.jobs.wait(job.id, timeout=60)
    assert (ended.status, ended.exit_code) == ("failed", 5)
    assert ocean.volumes.wait(volume.id, timeout=60).size == 64 * 2**20

    instance = ocean.instances.wait(ocean.instances.create("dev", type="gpu1", volumes="data").id, timeout=60)
    assert instance.status == "running" and instance.ssh.password
    with pytest.raises(OceanError, match="ocean quota request") as refused:
        ocean.instances.create("another", type="gpu1", volumes="data")
    assert refused.value.status == 409
