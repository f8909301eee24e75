"""An Instance as a desk: the tools that people bring, and what is kept when it stops."""

import io
import json
import shlex
import socket
import subprocess
import zipfile
from contextlib import contextmanager

import pytest

from tests.e2e import images
from tests.e2e.page import browser, open_socket
from tests.lab.fixtures import ON_LOCAL
from tests.lab.user import problem
from tests.lab.waiting import eventually


def wheel():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as files:
        files.writestr("mine.py", "def main(): print('from my package')")
        files.writestr("mine-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: mine\nVersion: 1\n")
        files.writestr("mine-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        files.writestr("mine-1.dist-info/entry_points.txt", "[console_scripts]\nmine = mine:main\n")
        files.writestr("mine-1.dist-info/RECORD", "")
    return packed.getvalue()


@pytest.fixture(scope="module")
def roomy(lab):
    """Instance types in which pip and the `ocean` command are not slow."""
    for name, gpus in (("desk", 0), ("desk-gpu", 1)):
        lab.admin.create("/instance-types", name=name, cpus=0.8, memory="512Mi", gpus=gpus)


@pytest.fixture
def desk(lab, roomy):
    """A researcher, and their running Instance."""
    user = lab.researcher()
    user.add_key()
    image = {"image": images.glibc(lab.cluster.registry)} if lab.cluster else {}
    user.desk = user.wait(user.instance(name="desk", type="desk-gpu", **image), "running")
    return user


class Terminal:
    def __init__(self, socket):
        self.socket, self.shown = socket, b""

    def type(self, line, until):
        self.socket.send(line.encode() + b"\r")
        while until not in self.shown:
            self.shown += self.socket.recv(60)
        self.shown = b""


@contextmanager
def terminal(lab, user, instance):
    with open_socket(lab, user, route=f"/instances/{instance['id']}/terminal?columns=100&rows=30") as opened:
        yield Terminal(opened)


def test_a_terminal_resizes_and_tmux_outlives_it(lab, desk):
    with terminal(lab, browser(lab, desk), desk.desk) as first:
        first.type("stty size", b"30 100")
        first.socket.send(json.dumps({"columns": 120, "rows": 40}))
        first.type("stty size", b"40 120")
        first.type("tmux", b"[0]")
        first.type("KEPT=$((6 * 7)); echo set-$KEPT", b"set-42")
    with terminal(lab, desk, desk.desk) as second:
        second.type("tmux attach", b"set-42")
        second.type("echo still-$KEPT $(command -v ocean | cat)-found", b"ocean-found")
        second.type("echo again-$KEPT", b"again-42")


def test_rsync_and_port_and_agent_forwarding_work(lab, desk, tmp_path):
    instance, host = desk.desk, f"root@{desk.desk['ssh']['host']}"
    (tmp_path / "src").mkdir()
    (tmp_path / "src/a b.txt").write_text("synced")
    shell = shlex.join(desk.openssh_command("ssh", instance))
    subprocess.run(["rsync", "-a", "-e", shell, f"{tmp_path}/src", f"{host}:"], check=True, timeout=60)
    assert desk.ssh(instance, "cat '/root/volume/src/a b.txt'") == "synced"

    with socket.create_server(("127.0.0.1", 0)) as laptop:
        # Out through a forwarded port of the Instance, which is itself reached by a forwarded connection.
        call = f"-R9000:127.0.0.1:{laptop.getsockname()[1]}"
        command = [*desk.openssh_command("ssh", instance), call, host, "echo ready; cat"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as session:
            assert session.stdout.readline() == b"ready\n"
            inward = [*desk.openssh_command("ssh", instance), "-W127.0.0.1:9000", host]
            with subprocess.Popen(inward, stdin=subprocess.PIPE) as forwarded:
                forwarded.stdin.write(b"both ways")
                forwarded.stdin.flush()
                with laptop.accept()[0] as reached:
                    assert reached.recv(9) == b"both ways"
                forwarded.terminate()

    ssh = [part for part in desk.openssh_command("ssh", instance) if "IdentityAgent" not in part]
    script = f"ssh-add -q {desk.key} && {shlex.join([*ssh, '-A', host, 'ssh-add -L'])}"
    listed = subprocess.run(["ssh-agent", "sh", "-c", script], capture_output=True, text=True, timeout=60)
    assert listed.stdout.split()[:2] == desk.key.with_suffix(".pub").read_text().split()[:2], listed.stderr


def test_it_gives_back_its_gpu_and_keeps_its_desk_and_a_job_finds_what_was_installed(lab, desk):
    instance, route = desk.desk, f"/instances/{desk.desk['id']}"
    desk.files.put("mine-1-py3-none-any.whl", wheel())
    desk.ssh(instance, 'pip install -q --no-index mine-1-py3-none-any.whl && mkdir -p "$HF_HOME" "$TORCH_HOME"')
    desk.ssh(instance, 'touch "$HF_HOME/model" "$TORCH_HOME/model" /scratch/lost /tmp/lost')
    with terminal(lab, desk, instance) as shell:
        shell.type("echo remember-$((1 + 1))", b"remember-2")
        assert desk.send("PATCH", route, 200, json={"type": "desk"})["demand"]["gpus"] == 0
    again = desk.wait(instance, "running")
    desk.wait_for_gpus_in_use(0)
    assert {**again["ssh"], "host": ""} == {**instance["ssh"], "host": ""} and again["ssh"]["alias"] == "ocean-desk"
    kept = desk.ssh(again, "mine; cat ~/.bash_history; ls /scratch /tmp")
    assert kept.startswith("from my package\n") and "remember-" in kept and "lost" not in kept

    in_a_job = 'python3 -c "import mine; mine.main()"; ls "$HF_HOME" "$TORCH_HOME" | cat; touch /scratch/x'
    assert desk.run(in_a_job, image=instance["image"]).count("model") == 2

    other = desk.wait(desk.job("sleep 600", type="gpu1"), "running")
    problem(desk.http.patch(route, json={"type": "desk-gpu"}), 409)
    problem(desk.http.patch(route, json={"type": "no-such"}), 422, "unknown_type")
    assert desk.look(instance)["attempt"] == again["attempt"] and desk.look(instance)["status"] == "running"
    desk.act(f"/jobs/{other['id']}/cancel")
    desk.wait_for_gpus_in_use(0)
    desk.send("PATCH", route, 200, json={"type": "desk-gpu"})
    desk.wait(instance, "running")
    desk.wait_for_gpus_in_use(1)


def test_an_instance_submits_jobs_and_can_do_nothing_else_in_its_owners_name(lab, desk):
    instance = desk.desk
    script = "mkdir -p p && cd p && echo 'print(6 * 7)' > train.py && ocean run --type cpu python3 train.py"
    assert desk.ssh(instance, script) == "42\n"
    job = desk.items("/jobs")[0]
    assert job["code"] and (job["image"], job["volumes"]) == (instance["image"], instance["volumes"])

    inside = lab.visitor(desk.ssh(instance, "echo $OCEAN_TOKEN").strip())
    assert inside.look(instance)["ssh"]["password"] is None
    for method, route, body in (
        ("POST", "/me/tokens", {"name": "mine"}),
        ("POST", "/me/ssh-keys", {"public_key": "x"}),
        ("POST", "/me/secrets", {"name": "A", "value": "b"}),
        ("DELETE", desk.files.route, None),
        ("POST", f"{desk.files.route}/readers", {"email": "admin@example.org"}),
        ("POST", f"/instances/{instance['id']}/apps", {"port": 80}),
    ):
        problem(inside.http.request(method, route, json=body), 403, "not_from_an_instance")
    problem(lab.visitor(inside.token[:-1] + "g").http.get("/me"), 401)
    desk.act(f"/instances/{instance['id']}/stop")
    problem(inside.http.get("/me"), 401)
    assert desk.send("PATCH", f"/instances/{instance['id']}", 200, json={"type": "desk"})["status"] == "stopped"
    desk.wait(desk.act(f"/instances/{instance['id']}/start"), "running")
    problem(inside.http.get("/me"), 401)


@pytest.mark.parametrize("lab", [pytest.param("kubernetes", marks=pytest.mark.kubernetes)], indirect=True)
def test_an_images_own_home_is_not_hidden_and_its_own_venv_finds_what_pip_installed(lab, desk):
    assert desk.run("readlink ~/weights") == "/home/app/weights\n"  # another image leaves what is in use
    found = desk.ssh(desk.desk, "cat ~/weights; python3 -c 'import baked'; bash -lic 'echo $FROM_BASHRC' 2>/dev/null")
    assert found == "baked in\nyes\n"
    assert "root:/home/ocean:" in desk.ssh(desk.desk, "cat /etc/passwd")

    desk.files.put("mine-1-py3-none-any.whl", wheel())
    in_a_venv = {"type": "desk", "image": desk.desk["image"], "env": {"PATH": "/opt/venv/bin:/usr/bin:/bin"}}
    desk.ssh(
        second := desk.wait(desk.instance(**in_a_venv), "running"), "python3 -m pip install --no-index mine-1-*.whl"
    )
    assert desk.run("python3 -c 'import mine, sys; print(sys.prefix)'", **in_a_venv) == "/opt/venv\n"

    for instance in (desk.desk, second):
        desk.delete(f"/instances/{instance['id']}")
        lab.wait_until_removed(instance)
    assert desk.run("readlink ~/weights || echo gone") == "gone\n"


def test_a_path_of_ones_own_keeps_the_ocean_command_and_what_pip_installed(lab):
    user = lab.researcher()
    user.add_key()
    user.files.put(".home/.local/bin/mine", b"#!/bin/sh\necho $OMP_NUM_THREADS", executable=True)
    instance = user.wait(user.instance(env={"PATH": "/usr/bin:/bin"}), "running")
    assert user.ssh(instance, "command -v ocean >/dev/null && mine") == "1\n"


@pytest.mark.parametrize(
    ("build", "command", "said"),
    [(images.musl, "hello", "hello from musl"), (images.shell_less, "cat /model", "only this")],
)
def test_ssh_and_the_ocean_command_work_in_any_image(kubernetes_lab, build, command, said):
    lab, image = kubernetes_lab, build(kubernetes_lab.cluster.registry)
    user = lab.researcher()
    user.add_key()
    job, instance = user.job(command, image=image), user.instance(image=image)
    instance = user.wait(instance, "running")
    assert user.ssh(instance, command) == user.output(job).decode() == f"{said}\n"
    assert json.loads(user.ssh(instance, "ocean whoami --json"))["id"] == user.id
    assert user.openssh("scp", instance, __file__, f"root@{instance['ssh']['host']}:copied").returncode == 0
    with terminal(lab, user, instance) as shell:
        shell.type("echo $HOME-$((6 * 7)) copie*", b"/home/ocean-42 copied")
    user.delete(f"/instances/{instance['id']}")


@ON_LOCAL
def test_a_terminal_is_its_owners_alone_and_ends_with_their_session(lab, desk):
    def refusal(user, origin=None, query=""):
        with open_socket(lab, user, origin, f"/instances/{desk.desk['id']}/terminal{query}") as opened:
            return json.loads(opened.recv(60))["code"]

    page = browser(lab, desk)
    assert [refusal(each) for each in (lab.visitor(), lab.researcher(), lab.admin)] == [
        "not_signed_in",
        "not_found",
        "owner_only",
    ]
    assert (refusal(page, "http://localhost:1"), refusal(desk, query="?rows=0")) == ("cross_site", "invalid")
    with terminal(lab, page, desk.desk) as shell:
        shell.type("echo in-$((1 + 1))", b"in-2")
        page.delete("/browser-sessions/current")
        last = eventually(lambda: shell.socket.recv(60), lambda frame: isinstance(frame, str))
        assert json.loads(last)["code"] == "invalid_token"
