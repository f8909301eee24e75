"""What `ocean run` freezes, and repeating a run."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ocean import Ocean, Unreachable, project

EXAMPLES = Path(__file__).parents[2] / "examples"
IGNORING = {
    ".gitignore": "data/\n*.log\n*.bin\n",
    ".oceanignore": "notes/\n!needed.bin\n",
    "src/.gitignore": "!keep.log\n",
    "src/keep.log": "",
    "needed.bin": "",
}
IGNORED = [
    "data/a",
    "a.log",
    "other.bin",
    "notes/a",
    "env/pyvenv.cfg",
    "env/lib",
    "runs/.ocean-runs",
    "src/__pycache__/a",
]


def fill(folder, files):
    for path in files:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(files[path] if isinstance(files, dict) else "")
    return folder


def git(folder, *arguments):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "protocol.file.allow=always"]
    return subprocess.run(["git", *settings, *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def committed(folder):
    for arguments in (["init"], ["add", "."], ["commit", "-m", "All"]):
        git(folder, *arguments)
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)


@pytest.mark.parametrize(
    ("files", "here", "command", "found"),
    [
        (["p/.git/HEAD", "p/src/pyproject.toml"], "p/src", "true", "p"),
        (["p/requirements.txt"], "p", "true", "p"),
        (["p/my run.sh"], "p", "sh 'my run.sh'", "p"),
        (["p/train.py"], "p", "cd .&&python ./train.py>log", "p"),
        (["p/lab/fit.py"], "p", ["python", "-m", "lab.fit"], "p"),
        (["p/train.py", "other.py"], "p", ["python", "../other.py", "/etc/passwd", "x" * 5000], None),
        (["home/train.py", "home/.gitignore"], "home", "python train.py", None),
        (["home/.git/HEAD", "home/p/train.py"], "home/p", "python train.py", "home/p"),
        (["home/.git/HEAD", "home/p/train.py"], "home/p", "nvidia-smi", None),
        ([], "/", "cat etc/passwd", None),
    ],
)
def test_the_project_is_found_and_is_never_all_of_home(tmp_path, files, here, command, found):
    assert project.find(fill(tmp_path, files) / here, command) == (found and tmp_path / found)


@pytest.mark.parametrize("has_git", [True, False])
def test_what_is_ignored_is_left_out_with_or_without_git(tmp_path, monkeypatch, has_git):
    top = fill(committed(fill(tmp_path / "p", IGNORING)), IGNORED)
    os.mkfifo(top / "pipe")
    if not has_git:
        monkeypatch.setenv("PATH", "/nowhere")
    assert {each.path for each in project.files(top)} == set(IGNORING)


@pytest.mark.parametrize("has_git", [True, False])
def test_a_folder_that_is_taken_in_comes_with_its_files(tmp_path, monkeypatch, has_git):
    top = committed(fill(tmp_path / "p", {".gitignore": "data/\nout/", ".oceanignore": "!data/\n*.tmp"}))
    fill(top, ["data/a", "data/deep/b", "data/c.tmp", "out/d"])
    if not has_git:
        monkeypatch.setenv("PATH", "/nowhere")
    assert {each.path for each in project.files(top)} == {".gitignore", ".oceanignore", "data/a", "data/deep/b"}


def test_git_has_its_say_on_tracked_files_its_own_excludes_and_submodules(tmp_path):
    library = committed(fill(tmp_path / "library", {".gitignore": "built", "its.log": ""}))
    top = committed(fill(tmp_path / "p", {".gitignore": "*.log\ndata/", "deleted": ""}))
    git(top, "submodule", "add", library, "lib")
    fill(top, {"data/tracked": "", "data/not": "", "private": "", ".git/info/exclude": "private", "lib/built": ""})
    git(top, "add", "-f", "data/tracked")
    (top / "deleted").unlink()
    paths = {each.path for each in project.files(top)}
    assert paths == {".gitignore", ".gitmodules", "data/tracked", "lib/.gitignore", "lib/its.log"}


def test_a_run_has_the_code_as_it_was_and_only_changes_are_sent_and_a_rerun_repeats_it(ocean, sdk):
    top = fill(ocean.home / "p", {"src/go.sh": "#!/bin/sh\ncat ../settings > out; cat out", "conf/a": "first"})
    (top / "src/go.sh").chmod(0o755)
    (top / "settings").symlink_to("conf/a")
    commit, ocean.cwd = git(committed(top), "rev-parse", "HEAD").strip(), top / "src"

    held = ocean("run", "-n", "held", "--hold", "-d", "./go.sh")
    folder = f"data:runs/held-{held.out.strip()}"
    assert (
        held.err
        == f"Froze 3 files (51B) of {top} at commit {commit[:7]}, and sent 3 (51B). The run's folder is {folder}\n"
    )
    (top / "conf/a").write_text("edited")
    edited = ocean("run", "./go.sh")
    assert edited.out == "edited" and " with changes, and sent 1 (6B)" in edited.err
    ocean("job", "release", "held")
    assert ocean("logs", "-f", "held").out == "first"
    assert ocean("ls", f"{folder}/src/out").out.startswith("out\tfile\t5B")
    assert re.search(rf"Snapshot: +\w{{64}}\nCommit: +{commit}\nFolder: +{folder}\n", ocean("job", "show", "held").out)

    assert ocean("rerun", "held").out == "first"
    assert sdk.jobs.find("held").rerun_of == held.out.strip()


def test_options_choose_the_code_and_the_folder(ocean):
    ocean.cwd = fill(ocean.home / "p", {"Makefile": "", ".gitignore": "data", "sub/a": "", "data/x.py": ""})
    assert ocean("run", "--no-code", "pwd").out == "/root/volume\n"
    assert ocean("run", "--no-code", "--own-folder", "pwd; ls").out.startswith("/root/volume/runs/pwd-job-")
    assert ocean("run", "--code", "sub", "ls").out == "a\n"
    assert "will not find data/x.py" in ocean("run", "-d", "python data/x.py").err
    ocean.cwd /= "data"
    assert "empty or ignored" in ocean("run", "--code", "..", "true", code=1).err
    ocean.cwd = fill(ocean.home, ["train.py"])
    assert "train.py is not sent" in ocean("run", "-d", "python train.py").err


def test_too_large_a_project_is_refused_with_where_its_bulk_is(ocean, sdk):
    ocean.cwd = fill(ocean.home / "p", ["Makefile", "checkpoints/a/last.pt", "wandb/run"])
    os.truncate(ocean.cwd / "checkpoints/a/last.pt", 50 << 30)
    os.truncate(ocean.cwd / "wandb/run", 1 << 30)
    refusal = ocean("run", "true", code=1).err
    assert "checkpoints/ (51200 MiB), wandb/ (1024 MiB)" in refusal and ".oceanignore" in refusal
    assert not list(sdk.jobs.list())


def test_freezing_outlasts_an_edit_and_a_bad_connection_and_a_rerun_happens_once(relay, user, sdk, tmp_path):
    top, edits = fill(tmp_path / "p", {"a": "before", "gone": "soon"}), ["edited while it is sent", "after!"]

    def edit(*_):
        (top / "gone").unlink(missing_ok=True)
        if edits:
            (top / "a").write_text(edits.pop())

    with Ocean(relay.url, user.token) as client:
        relay.faults = ["unavailable", "lose answer"]
        frozen = client.snapshots.send(sdk.volumes.find("data").id, top, progress=edit)
        job = client.jobs.submit("cat", "cat *", type="cpu", volumes="data", code=frozen.code)
        relay.faults = ["lose answer"]
        again = client.jobs.rerun(job.id)
    assert b"".join(sdk.jobs.logs(again.id, follow=True)) == b"edited while it is sent"
    assert [each.id for each in sdk.jobs.list()] == [again.id, job.id]


def test_a_folder_of_a_volume_is_frozen_where_it_is(sdk):
    sdk.files.write(volume := sdk.volumes.find("data").id, "p/src/a", b"there")
    job = sdk.jobs.submit(
        "cat", "cat a", type="cpu", volumes="data", code=sdk.snapshots.freeze(volume, "p", workdir="src")
    )
    assert b"".join(sdk.jobs.logs(job.id, follow=True)) == b"there"


def test_a_job_takes_after_the_instance_that_is_named_or_that_it_is_sent_from(ocean, sdk):
    sdk.volumes.create("more", "64Mi")
    desk = sdk.instances.create("dev", type="cpu", volumes=["more", "data"], env={"A": "desk", "B": "desk"})
    named = json.loads(ocean("run", "-d", "--like", "dev", "-e", "B=own", "--hold", "--json", "true").out)
    assert (named["volumes"], named["env"], named["image"]) == (["more", "data"], {"A": "desk", "B": "own"}, desk.image)

    ocean.make_key()
    ocean("key", "add")
    inside = "mkdir p; cd p; echo 'echo $A; ls /root/volumes' > go.sh; ocean run sh go.sh"
    assert ocean("ssh", "dev", "--", inside).out == "desk\ndata\n"


def test_inside_an_instance_a_refused_connection_is_tried_again(monkeypatch):
    monkeypatch.setenv("OCEAN_INSTANCE_ID", "ins-1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        began = time.monotonic()
        with (
            pytest.raises(Unreachable),
            Ocean(f"http://127.0.0.1:{closed.getsockname()[1]}", "", patience=0.3) as early,
        ):
            early.me()
    assert time.monotonic() - began >= 0.3


def test_the_example_file_is_a_sweep_that_options_override_and_that_can_be_repeated(ocean, sdk):
    shutil.copytree(EXAMPLES / "descent", ocean.home / "descent")
    overriding = ("-n", "mine", "-e", "MORE=1", "--grid", "SEED=7", "--time-limit", "1m")
    ran = ocean("run", "-f", "descent/sweep.yaml", *overriding)
    sweep = sdk.sweeps.get(sdk.sweeps.find("mine").id)
    assert f"The runs' folders are in data:runs/mine-{sweep.id}\n" in ran.err
    assert (sweep.grid, sweep.max_running, sweep.time_limit) == ({"LR": ["1e-2", "0.50"], "SEED": ["7"]}, 2, 60)
    assert sdk.sweeps.jobs(sweep.id)[0].env.items() >= {"PYTHONHASHSEED": "0", "MORE": "1"}.items()

    again = ocean.json("rerun", "mine", "-d")["id"]
    assert ocean.json("sweep", "watch", again)["jobs"]["succeeded"] == 2
    assert sdk.files.read(sdk.volumes.find("data").id, f"runs/mine-{again}/1/loss.txt") == b"0.0000\n"
    piped = "command: exit 1\nproject: no\nheld: true\ntype: gpu1\nenv: {A: 012, B: no}"
    assert ocean("run", "-f", "-", "--no-hold", "--gpus", "0", "echo $A $B", stdin=piped).out == "012 no\n"


def test_the_example_script_fetches_the_best_run(ocean):
    ran = ocean.run(sys.executable, EXAMPLES / "best_run.py", "data", "cpu")
    assert ran.out == "{'LR': '0.5'} did best. Its 3 files are in best.\n"
    assert (ocean.home / "best/loss.txt").read_text() == "0.0000\n"


def test_the_sdk_manuals_examples_for_researchers_run_as_one_script(local_lab, shell):
    ocean = shell(local_lab.url, local_lab.researcher().token)
    train = "import os; os.makedirs('checkpoints', exist_ok=True); open('checkpoints/last', 'w'); print('trained')"
    fill(ocean.home, {"images/cat": "", "my-project/prepare.py": "", "my-project/train.py": train})
    manual = (EXAMPLES.parent / "docs/sdk.md").read_text().partition("## GPU names")[0]

    ran = ocean.run(sys.executable, "-c", "".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)))

    assert ran.out.startswith("trained\n0\n") and (ocean.home / "checkpoints/last").exists()
    assert ocean.json("sweep", "show", "fit")["jobs"]["succeeded"] == 2
    assert ocean("ls", "data:sets/images").out.startswith("cat\t")
