"""Copying, listing and deleting files, and looking after Volumes."""

import os
import tracemalloc
from contextlib import suppress

import pytest

from ocean import Ocean, OceanError
from ocean.copying.upload import PART_BYTES

THEN = 1_700_000_000


def tree(folder):
    """All that a copy keeps."""
    return {
        str(path.relative_to(folder)): path.is_file()
        and (path.read_bytes(), int(path.stat().st_mtime), os.access(path, os.X_OK))
        for path in folder.rglob("*")
        if not path.is_symlink() and (path.is_file() or path.is_dir())
    }


def interrupt_after(size):
    def progress(done, _):
        if done >= size:
            raise InterruptedByUser

    return progress


class InterruptedByUser(Exception):
    pass


@pytest.fixture
def volume(sdk):
    return sdk.volumes.find("data").id


def test_a_folder_goes_there_and_back_as_it_is_and_only_changes_go_again(ocean):
    folder = ocean.home / "set"
    (folder / "deep/empty").mkdir(parents=True)
    for name, content in {"결과 #1?.txt": b"odd", "nothing": b"", "deep/run.sh": b"true", ".hidden": b"h"}.items():
        (folder / name).write_bytes(content)
        os.utime(folder / name, (THEN, THEN))
    (folder / "deep/run.sh").chmod(0o755)
    (folder / "link").symlink_to("/etc")
    os.mkfifo(folder / "pipe")

    sent = ocean("cp", "-r", "set", "data:")
    assert sent.out == "Copied 4 files (8B) to data:set.\n" and "set/link" in sent.err and "set/pipe" in sent.err
    assert [line.split("\t")[0] for line in ocean("ls", "data:set").out.splitlines()] == [
        "deep",
        "nothing",
        "결과 #1?.txt",
    ]
    ocean("cp", "data:set", "back")
    assert tree(ocean.home / "back") == tree(folder)

    (folder / "nothing").write_text("something")
    for arguments in (("set", ":"), ("data:set/.", "back")):
        [copy] = ocean.json("cp", *arguments)
        assert (copy["files"], copy["unchanged"]) == (1, 3)
    assert tree(ocean.home / "back") == tree(folder)
    assert ocean.json("cp", "--force", "set", "data:")[0]["files"] == 4
    code, screen = ocean.on_terminal("cp", "data:set", "shown")
    assert code == 0 and "100%" in screen


@pytest.mark.parametrize(
    ("sources", "target", "made"),
    [
        (["a"], "new", {"new"}),
        (["a"], "old", {"old/a"}),
        (["a"], "new/", {"new/a"}),
        (["a", "dir"], "new", {"new/a", "new/dir/b"}),
        (["dir"], "new/er", {"new/er/b"}),
        (["dir/"], "old", {"old/dir/b"}),
        (["dir/."], "old", {"old/b"}),
    ],
)
def test_targets_mean_what_they_mean_to_cp_in_both_directions(ocean, sdk, volume, sources, target, made):
    for folder in ("dir", "down/old"):
        (ocean.home / folder).mkdir(parents=True)
    for name in ("a", "dir/b"):
        (ocean.home / name).write_text(name)
        sdk.files.write(volume, name, name.encode())
    sdk.files.mkdir(volume, "up/old")

    ocean("cp", *sources, f"data:up/{target}")
    ocean("cp", *(f"data:{each}" for each in sources), f"down/{target}")

    sdk.files.download(volume, "up", ocean.home)
    for side in ("up", "down"):
        assert {path for path, file in tree(ocean.home / side).items() if file} == made


def test_a_large_file_takes_little_memory_and_an_interrupted_copy_goes_on_in_the_same_place(sdk, volume, tmp_path):
    (tmp_path / "set").mkdir()
    (tmp_path / "set/large").write_bytes(os.urandom(size := 10 * PART_BYTES))
    tracemalloc.start()
    try:
        for copy in (
            lambda **how: sdk.files.upload(volume, tmp_path / "set", "there", **how),
            lambda **how: sdk.files.download(volume, "there", tmp_path / "back", **how),
        ):
            with pytest.raises(InterruptedByUser):
                copy(progress=interrupt_after(size // 5))
            assert not (tmp_path / "back/large").exists()
            assert 0 < copy().bytes <= size * 4 // 5 + 1
        assert tracemalloc.get_traced_memory()[1] < size // 2
    finally:
        tracemalloc.stop()
    assert tree(tmp_path / "back") == tree(tmp_path / "set")


def test_a_bad_connection_spoils_nothing(relay, user, volume, tmp_path):
    (tmp_path / "model").write_bytes(data := os.urandom(PART_BYTES + 1000))
    with Ocean(relay.url, user.token) as client:
        relay.faults = [None, "unavailable", None, "lose answer", None, "lose answer"]
        client.files.upload(volume, tmp_path / "model", "model")
        assert not relay.faults
        relay.faults = [None, "cut", "unavailable", "cut"]
        assert client.files.download(volume, "model", tmp_path / "back").bytes < len(data) + 10
    assert (tmp_path / "back").read_bytes() == data and not relay.faults


def test_a_file_that_changes_on_the_way_arrives_whole_in_its_new_version(sdk, volume, tmp_path):
    (model := tmp_path / "model").write_bytes(bytes(PART_BYTES + 1))
    edits = [b"edited"]
    sdk.files.upload(volume, model, progress=lambda *_: edits and model.write_bytes(edits.pop()))
    assert sdk.files.read(volume, "model") == b"edited"

    sdk.files.write(volume, "model", bytes(2_000_000))
    with suppress(InterruptedByUser):
        sdk.files.download(volume, "model", model, progress=interrupt_after(1000))
    assert model.read_bytes() == b"edited"
    sdk.files.write(volume, "model", new := os.urandom(2_000_000))
    sdk.files.download(volume, "model", model)
    assert list(tmp_path.iterdir()) == [model] and model.read_bytes() == new


@pytest.mark.parametrize("name", ["../out", "..", "{outside}/out"])
def test_no_name_from_the_server_leads_out_of_the_target(relay, user, sdk, volume, tmp_path, name):
    sdk.files.write(volume, "set/honest", b"x")
    relay.replacement = (b'"honest"', f'"{name.format(outside=tmp_path)}"'.encode())
    with Ocean(relay.url, user.token) as client:
        assert len(client.files.download(volume, "set", tmp_path / "target").skipped) == 1
    assert list(tree(tmp_path)) == ["target"]


def test_no_link_in_the_target_is_followed_and_the_rest_is_still_copied(sdk, volume, tmp_path):
    for path in ("set/folder/planted", "set/file", "set/plain"):
        sdk.files.write(volume, path, b"new")
    for folder in ("outside", "set"):
        (tmp_path / folder).mkdir()
    (tmp_path / "set/folder").symlink_to("../outside")
    (tmp_path / "set/file").symlink_to("../outside/file")
    with pytest.raises(OceanError, match=r"set/folder: It is a link.*All else was"):
        sdk.files.download(volume, "set", tmp_path)
    assert not tree(tmp_path / "outside") and set(tree(tmp_path / "set")) == {"file", "plain"}


def test_rm_takes_a_folder_only_when_told_twice_and_checks_all_before_it_deletes(ocean, sdk, volume):
    for path in ("a", "dir/b"):
        sdk.files.write(volume, path, b"x")
    assert "-r" in ocean("rm", "data:a", "data:dir", code=2).err
    assert "--yes" in ocean("rm", "-r", "data:a", "data:dir", code=2).err
    assert "ocean volume delete" in ocean("rm", "-ry", "data:/", code=2).err
    ocean("rm", "data:a", "data:missing", code=1)
    assert [each["name"] for each in ocean.json("ls")] == ["a", "dir"]
    ocean("rm", "-ry", "data:a", "data:dir")
    assert ocean.json("ls", "data") == []


def test_a_full_volume_says_so_and_grows(ocean, sdk):
    sdk.volumes.create("small", "1Mi")
    (ocean.home / "most").write_bytes(os.urandom(1_000_000))
    ocean("cp", "most", "small:")
    assert "ocean volume grow" in ocean("cp", "most", "small:more", code=1).err
    assert "(95%)" in ocean("volume", "show", "small").out
    assert "ocean volume grow small" in ocean("doctor").out
    ocean("volume", "grow", "small", "4Mi")
    assert "\t4Mi\t977Ki (24%)" in ocean("volume", "list").out
    ocean("cp", "most", "small:more")


def test_a_shared_volume_is_read_by_its_owners_name_and_is_never_the_default(local_lab, ocean, sdk, volume, shell):
    reader = local_lab.researcher("A Reader")
    theirs, name = shell(local_lab.url, reader.token), f"{sdk.me().name}/data"
    sdk.files.write(volume, "weights", b"shared")
    assert name in ocean("volume", "share", "data", reader.email).out
    assert "\twith A Reader\t" in ocean("volume", "list").out and "\tread-only\t" in theirs("volume", "list").out

    theirs("cp", f"{name}:weights", ".")
    assert "read-only" in theirs("cp", "weights", "data:mine", code=1).err
    assert "ocean volume create" in theirs("run", "--", "true", code=1).err
    theirs("volume", "create", "own", "64Mi")
    assert theirs("run", "-v", "own", "-v", name, "--", "cat /root/volumes/data/weights").out == "shared"
    assert '"A Reader"' in ocean("volume", "unshare", "data", "someone", code=2).err
    ocean("volume", "unshare", "data", "A Reader")
    theirs("ls", f"{name}:", code=1)


def test_a_deleted_volume_comes_back_and_freeing_it_never_takes_its_namesake(ocean, sdk, volume):
    sdk.files.write(volume, "thesis", b"kept")
    assert "ocean volume restore data" in ocean("volume", "delete", "data", "-y").out
    assert "Can be restored until" in ocean("volume", "list", "--deleted").out
    sdk.volumes.create("data", "64Mi")
    assert f"{volume} is the deleted one" in ocean("volume", "delete", "data", "--forever", "-y", code=2).err
    ocean("volume", "restore", "data", "--name", "old")
    assert sdk.files.read(volume, "thesis") == b"kept"
    for forever in ([], ["--forever"]):
        ocean("volume", "delete", "old", "-y", *forever)
    assert "no deleted Volume" in ocean("volume", "restore", "old", code=1).err


def test_an_admin_lists_a_dataset_for_users_to_find(local_lab, ocean, admin):
    (local_lab.data / "datasets/speech/v2").mkdir(parents=True)
    admin("admin", "dataset", "add", "speech", "--description", "Read aloud")
    admin("admin", "dataset", "edit", "speech", "--folder", "speech/v2")
    assert "speech\t/dataset/speech/v2\tRead aloud\n" in ocean("datasets").out
    admin("admin", "dataset", "remove", "speech")
    assert "speech" not in ocean("datasets").out
