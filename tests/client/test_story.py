"""From sign-up to SSH and live output, by the command and by the SDK, on each runtime."""

import json
import re
import signal
import uuid
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from types import SimpleNamespace

import pytest

from ocean import Ocean, OceanError
from tests.client.shell import read_until
from tests.lab.waiting import eventually

DOCS = Path(__file__).parents[2] / "docs"
UNTIL_GO = "trap exit TERM; echo waiting; until [ -e go ]; do sleep 0.05; done; echo done"


def command_blocks(page):
    return re.findall(r"^```sh\n(.*?)^```", (DOCS / page).read_text(), re.DOTALL | re.MULTILINE)


def pack_wheel(name, folder):
    """Of a package that is installed here, so that pip needs no network."""
    package = distribution(name)
    folder.mkdir(parents=True)
    with zipfile.ZipFile(folder / f"{name}-{package.version}-py3-none-any.whl", "w") as wheel:
        for file in package.files:
            if file.suffix != ".pyc":
                wheel.write(file.locate(), str(file))


def test_the_guide_has_the_same_commands_in_both_languages():
    assert command_blocks("guide.ko.md") == command_blocks("guide.md") != []


def test_a_newcomer_follows_the_guide_from_sign_up_to_a_finished_sweep(local_lab, shell, connect, admin):
    ocean, email = shell(), f"{uuid.uuid4().hex}@example.org"
    sign_up, *rest = (block.replace("https://ocean.example.org", local_lab.url) for block in command_blocks("guide.md"))
    typed = [("E-mail:", email), ("Name:", "연구원"), ("New password:", "long enough"), ("Once more:", "long enough")]
    code, screen = ocean.on_terminal("-ec", sign_up, program="bash", answers=typed)
    assert code == 0 and "waits for an admin's approval" in screen, screen
    assert "not been approved" in ocean("volume", "create", "work", "64Mi", code=1).err
    assert f"ocean admin user approve {email}" in ocean("doctor", code=1).out
    admin("admin", "user", "approve", email)
    sdk = connect(local_lab, SimpleNamespace(token=ocean("token", "create", "script").out.strip()))
    pack_wheel("click", local_lab.data / "datasets/wheels")
    for name, value in {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "/dataset/wheels", "PIP_NO_COMPILE": "0"}.items():
        sdk.secrets.set(name, value)
    ocean.make_key()

    typed = [("Value of HF_TOKEN:", "hf_unseen"), ('Restart "dev"', "y"), ('Stop "dev"?', "y")]
    code, screen = ocean.on_terminal("-ec", "\n".join(rest), program="bash", answers=typed)

    assert code == 0 and "hf_unseen" not in screen, screen
    assert "vscode://vscode-remote/ssh-remote+ocean-dev/root/volume" in screen
    assert "lr 0.1: loss 0.1038, token set" in screen and "Lost: running processes" in screen
    losses = {path.parent.name: path.read_text() for path in ocean.home.glob("fit/results/lr-*/*/loss.txt")}
    assert losses == {"0": "6.0085\n", "1": "0.1038\n", "2": "0.0000\n"}
    assert (sdk.instances.find("dev").status, sdk.sweeps.find("lr").jobs["succeeded"]) == ("stopped", 3)
    eventually(lambda: sdk.quota().gpus_in_use == 0)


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
