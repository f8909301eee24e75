"""The kit as PID 1 of real containers, reached with the real `ssh` and through the API server."""

import os
import secrets
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from ocean_deploy.images.registry import push
from tests.cluster.handle import Cluster
from tests.images.pods import IMAGE_PATH, WORKDIR, Access, Instance, Namespace, bash_image, eventually, pod, ssh_service

pytestmark = pytest.mark.kubernetes

DAEMON = (
    """setsid sh -c 'trap "echo daemon saved; exit" TERM; echo ready; while true; do sleep 1 & wait; done' & wait"""
)


@pytest.fixture(scope="module")
def access(tmp_path_factory: pytest.TempPathFactory) -> Access:
    return Access(tmp_path_factory.mktemp("access"), secrets.token_urlsafe())


@pytest.fixture(scope="module")
def pods(cluster: Cluster, access: Access) -> Iterator[Namespace]:
    """They start together, to share the wait."""
    pods = Namespace(cluster, f"kit-test-{secrets.token_hex(4)}")
    cluster.kubectl("create", "namespace", pods.name)
    try:
        eventually(lambda: pods.field("serviceaccounts", ".items[*].metadata.name"))
        images = {"busybox": "busybox", "bash": push(bash_image(), cluster.registry), "changing": "busybox"}
        pods.apply(
            *(access.secret(name) for name in images),
            *(ssh_service(name) for name in images),
            *(pod(cluster, name, image, "sshd") for name, image in images.items()),
            pod(cluster, "job", "busybox", "run", "--", "sh", "-c", DAEMON),
        )
        yield pods
    finally:
        cluster.kubectl("delete", "namespace", pods.name, "--wait=false")


def reach(pods: Namespace, name: str, access: Access) -> Instance:
    eventually(lambda: pods.field(f"pod/{name}", ".status.podIP"))
    port = int(pods.field(f"service/{name}", ".spec.ports[0].nodePort"))
    instance = Instance(pods.field(f"pod/{name}", ".status.hostIP"), port, access)
    eventually(instance.answers)
    return instance


@pytest.fixture(scope="module")
def busybox(pods: Namespace, access: Access) -> Instance:
    return reach(pods, "busybox", access)


@pytest.fixture(scope="module")
def bash(pods: Namespace, access: Access) -> Instance:
    return reach(pods, "bash", access)


@pytest.fixture(params=["busybox", "bash"])
def instance(request: pytest.FixtureRequest) -> Instance:
    chosen: Instance = request.getfixturevalue(request.param)
    return chosen


def test_a_command_runs_in_the_working_directory_and_gives_its_code(instance: Instance) -> None:
    done = instance.client("ssh", "instance", "echo $PWD $HOME $USER; exit 7")
    assert (done.stdout, done.stderr, done.returncode) == (f"{WORKDIR} /root root\n", "", 7)


def test_a_terminal_opens_in_the_working_directory(instance: Instance) -> None:
    assert f"{WORKDIR} on vt100" in instance.ssh("-tt", input="test -t 0 && echo $PWD on $TERM; exit\n")


def test_commands_get_bash_and_the_images_environment(bash: Instance) -> None:
    assert bash.ssh('echo "$SHELL $PATH $FROM_IMAGE"') == f"/bin/bash {IMAGE_PATH}:/.ocean/bin a 'b'\nc\n"


@pytest.mark.parametrize("how", ["-tt", "-T", "bash -l"])
def test_the_images_path_outlasts_a_profile_that_resets_it(bash: Instance, how: str) -> None:
    assert f"greetings from {WORKDIR}" in bash.ssh(how, input="greet; exit\n")


@pytest.mark.parametrize("protocol", ["-s", "-O"], ids=["sftp", "legacy"])
def test_scp_copies_both_ways_in_the_working_directory(instance: Instance, protocol: str, tmp_path: Path) -> None:
    model = os.urandom(1 << 20)
    (tmp_path / "sent").write_bytes(model)
    there = instance.client("scp", protocol, str(tmp_path / "sent"), f"instance:model{protocol}")
    back = instance.client("scp", protocol, f"instance:{WORKDIR}/model{protocol}", str(tmp_path / "back"))
    assert (there.stderr, back.stderr) == ("", "")
    assert (tmp_path / "back").read_bytes() == model


def test_sftp_starts_in_the_working_directory(instance: Instance) -> None:
    assert f"directory: {WORKDIR}\n" in instance.client("sftp", "-b", "-", "instance", input="pwd\nls -l /\n").stdout


def test_a_port_on_the_instances_loopback_can_be_forwarded(busybox: Instance) -> None:
    busybox.ssh("echo notebook >page && httpd -p 127.0.0.1:8888")
    assert busybox.ssh("-W", "127.0.0.1:8888", input="GET /page HTTP/1.0\r\n\r\n").endswith("notebook\n")


def test_only_the_password_lets_root_in_and_nobody_else(instance: Instance, access: Access) -> None:
    def code(password: str, user: str = "root") -> int:
        return instance.client("ssh", "instance", "exit 0", password=password, user=user).returncode

    assert (code(access.password), code("wrong"), code(""), code(access.password, "nobody")) == (0, 255, 255, 255)


def test_logins_are_in_the_containers_log_and_not_in_the_terminal(busybox: Instance, pods: Namespace) -> None:
    assert busybox.ssh("-tt", "true") == ""
    eventually(lambda: "Pubkey auth succeeded" in pods.kubectl("logs", "busybox", "--container", "main"))


def test_many_logins_at_once_all_succeed(busybox: Instance) -> None:
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lambda n: int(busybox.ssh(f"echo {n}")), range(16))) == list(range(16))


def test_orphans_are_reaped(busybox: Instance) -> None:
    orphan = busybox.ssh("sleep 600 >/dev/null 2>&1 & echo $!").strip()
    busybox.ssh(f"kill {orphan}")
    eventually(lambda: busybox.ssh(f"test -e /proc/{orphan} || echo gone"))


def test_new_access_replaces_the_old_live_and_sigterm_ends_it(pods: Namespace, access: Access, tmp_path: Path) -> None:
    old = reach(pods, "changing", access)
    new = replace(old, access=Access(tmp_path, secrets.token_urlsafe()))
    pods.apply(new.access.secret("changing"))
    # A changed pod makes the kubelet refresh its Secrets now, not within a minute.
    eventually(
        lambda: (
            pods.kubectl("annotate", "pod/changing", "--overwrite", f"access={secrets.token_hex()}")
            and new.client("ssh", "instance", "true").returncode == 0
        )
    )
    assert new.client("ssh", "instance", "true", password=new.access.password).returncode == 0
    assert new.client("ssh", "instance", "true", password=access.password).returncode == 255
    (tmp_path / "key").write_bytes((access.folder / "key").read_bytes())
    assert "Permission denied" in new.client("ssh", "instance", "true").stderr

    new.client("ssh", "instance", "kill -TERM 1", password=new.access.password)
    assert pods.exit_code("changing") == 0


def test_a_stop_through_the_api_server_reaches_even_a_daemon(pods: Namespace) -> None:
    eventually(lambda: pods.field("pod/job", ".status.podIP"))
    with pods.sidecar("job") as http:
        eventually(lambda: http.get("output").content == b"ready\n")
        http.post("stop?grace=600").raise_for_status()
        assert pods.exit_code("job") == 143
        answer = http.get("output?offset=6")
    assert (answer.content, answer.headers["Ocean-Final"]) == (b"daemon saved\n", "true")
