"""Frozen code, each run's own folder, and repeating a run."""

import hashlib

from tests.lab.files import pack
from tests.lab.fixtures import ON_LOCAL
from tests.lab.user import problem
from tests.lab.waiting import eventually

TRAIN = b"""#!/bin/sh
mkdir -p checkpoints
echo "first $LR $(cat ../settings) $(ls checkpoints)"
touch "checkpoints/lr-$LR"
[ "$OCEAN_ATTEMPT" = 2 ] || [ "$LR" != 2 ]
"""
PROJECT = {"src/train.sh": TRAIN, "settings": b"conf/a", "conf/a": b"frozen"}
KINDS = {"src/train.sh": "x", "settings": "l"}


def test_each_run_has_the_code_as_it_was_and_a_folder_that_lasts_and_a_rerun_repeats_it(lab):
    user = lab.researcher()
    files = user.files
    asked = files.snapshot(PROJECT, kinds=KINDS, send=False)
    assert len(asked["missing"]) == 3
    code = {"snapshot": asked["id"], "workdir": "src", "git_commit": "a" * 40, "git_dirty": True}
    body = user.workload_body(
        name="lr sweep", command="./train.sh", code=code, grid={"LR": [1, 2]}, retries=1, held=True
    )
    problem(user.http.post("/sweeps", json=body), 409, "snapshot_missing")
    assert files.snapshot(PROJECT, kinds=KINDS) == asked | {"missing": []}
    sweep = user.create("/sweeps", **body)

    edited = PROJECT | {"conf/a": b"edited while it waits"}
    assert files.snapshot(edited, kinds=KINDS, send=False)["missing"] == [hashlib.sha256(edited["conf/a"]).hexdigest()]
    assert files.snapshot(edited, kinds=KINDS, send=["conf/a"])["missing"] == []
    user.act(f"/sweeps/{sweep['id']}/release")
    first, second = (user.wait(job, "succeeded") for job in user.items("/jobs", sweep=sweep["id"], oldest_first=True))
    assert user.output(first) == b"first 1 frozen \n"
    assert user.output(second, attempt=2) == b"first 2 frozen lr-2\n"
    assert (first["code"], first["folder"]) == (code, f"runs/lr-sweep-{sweep['id']}/0")
    assert [set(files.entries(f"{job['folder']}/src/checkpoints")) for job in (first, second)] == [{"lr-1"}, {"lr-2"}]
    assert (first["image_digest"] or "").startswith("sha256:") == bool(lab.cluster)

    files.put(f"{first['folder']}/conf/a", b"changed in the first run's copy")
    again = user.wait(user.create(f"/jobs/{first['id']}/rerun"), "succeeded")
    assert user.output(again) == b"first 1 frozen \n"
    assert (again["rerun_of"], again["code"], again["folder"]) == (first["id"], code, f"runs/lr-sweep-{again['id']}")
    assert again["image"] == (f"busybox@{first['image_digest']}" if lab.cluster else "host")
    problem(lab.admin.http.post(f"/jobs/{first['id']}/rerun"), 403, "owner_only")


@ON_LOCAL
def test_a_sweep_with_no_code_can_have_folders_and_be_repeated(lab):
    user = lab.researcher()
    sweep = user.create(
        "/sweeps", **user.workload_body(command='echo "$N $PWD $OCEAN_RUN_DIR"', grid={"N": ["a"]}, own_folder=True)
    )
    for made in (sweep, user.create(f"/sweeps/{sweep['id']}/rerun")):
        [job] = user.items("/jobs", sweep=made["id"])
        folder = f"/root/volume/runs/{sweep['name']}-{made['id']}/0"
        assert user.output(job).decode() == f"a {folder} {folder}\n"
    user.files.put(f"runs/{sweep['name']}-{sweep['id']}/0/last.pt", b"a checkpoint")
    user.files.put("train.py", b"")
    assert user.create(f"{user.files.route}/freeze", path="")["size"] == 0


@ON_LOCAL
def test_a_folder_of_a_volume_is_frozen_without_what_is_ignored(lab):
    user = lab.researcher()
    files = user.files
    kept = {".gitignore": b"data/\n*.log\n", "train.py": b"1", "sub/.gitignore": b"!keep.log\n", "sub/keep.log": b"2"}
    left_out = {"data/big": b"3", "a.log": b"4", "env/pyvenv.cfg": b"5", "env/lib": b"6", ".git/HEAD": b"7"}
    for path, content in (kept | left_out).items():
        files.put(f"project/{path}", content)
    frozen = user.create(f"{files.route}/freeze", path="project")
    assert frozen == files.snapshot(kept, send=False)
    files.put("project/train.py", b"later")
    assert user.run("cat train.py; ls -A", code={"snapshot": frozen["id"]}) == "1.gitignore\nsub\ntrain.py\n"
    assert files.try_delete("project").status_code == 204
    assert user.create(f"{files.route}/freeze")["files"] == 0  # not the home folder, the snapshots or the runs


@ON_LOCAL
def test_a_snapshot_that_is_malformed_or_was_tampered_with_never_runs(lab):
    user = lab.researcher()
    files = user.files
    for body in (
        b"",
        b"no tar file" * 100,
        pack({"../out": b"x"}),
        pack({"/top": b"x"}),
        pack({"a": b"x"}, kinds={"a": "d"}),
    ):
        problem(files.try_snapshot(body), 422)
    problem(files.try_snapshot(pack({"a": b"honest"}).replace(b"honest", b"forged")), 409, "code_changed")
    problem(files.try_snapshot(pack({str(n): b"" for n in range(10_001)})), 422, "snapshot_too_large")

    through_a_link = files.snapshot({"out": b"/tmp", "out/planted": b"x"}, kinds={"out": "l"})
    assert "follows no link" in user.wait(user.job("true", code={"snapshot": through_a_link["id"]}), "failed")["reason"]

    snapshot = files.snapshot({"a": b"honest"})
    job = user.job("cat a", code={"snapshot": snapshot["id"]}, held=True, retries=3)
    files.put(f".ocean/code/{hashlib.sha256(b'honest').hexdigest()}", b"forged")
    user.act(f"/jobs/{job['id']}/release")
    failed = user.wait(job, "failed")
    assert "Submit the code again" in failed["reason"] and failed["attempt"] == 1
    assert len(files.snapshot({"a": b"honest"}, send=False)["missing"]) == 1
    files.snapshot({"a": b"honest"})
    user.act(f"/jobs/{job['id']}/retry")
    eventually(lambda: user.look(job)["status"], lambda status: status == "succeeded")
    assert user.output(job) == b"honest"
