"""The keeper never leaves its Volume, and ignores what git ignores."""

import os
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from ocean_workloads.keeper import files, snapshots
from ocean_workloads.keeper.refusal import KeeperRefusal
from ocean_workloads.keeper.tasks import perform
from ocean_workloads.keeper.tree import Tree

QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)
NAMES = st.sampled_from(["a", "b", "secret", "..", ".", "", ".ocean", "uploads", "code"])
PATHS = st.lists(NAMES, min_size=1, max_size=3).map("/".join)


def everything(tree, path):
    upload = {"upload": "u", "size": 1, "offset": 0, "modified": None, "executable": True, "data": b"x"}
    asked = [
        (files.read, {"offset": 0, "limit": 100}),
        (files.list_folder, {"after": None, "limit": 10, "hidden": []}),
        (snapshots.freeze, {}),
        (files.write, upload),
        (files.make_folder, {}),
        (files.delete, {}),
    ]
    answers = []
    for task, arguments in asked:
        with suppress(KeeperRefusal):
            answers.append(perform(tree, task, arguments | {"path": path}))
    return repr(answers)


def beside_a_secret(folder):
    (volume := Path(folder, "volume")).mkdir()
    (outside := Path(folder, "outside")).mkdir()
    (outside / "secret").write_text("hush")
    (outside / "hush").touch()
    return volume, outside


def untouched(outside):
    return {path.name: path.read_text() for path in outside.iterdir()} == {"secret": "hush", "hush": ""}


@QUICK
@given(st.lists(st.tuples(PATHS, st.booleans()), max_size=3), st.lists(PATHS, min_size=1, max_size=4))
def test_no_path_and_no_link_leads_out(links, paths):
    with tempfile.TemporaryDirectory() as folder:
        volume, outside = beside_a_secret(folder)
        tree = Tree(volume)
        for path, to_a_folder in links:
            with suppress(OSError, KeeperRefusal):
                tree.link(path, os.fsencode(outside if to_a_folder else outside / "secret"))
        for path in (*paths, *(f"{link}/secret" for link, _ in links), *(link for link, _ in links), ""):
            assert "hush" not in everything(tree, path)
        assert untouched(outside) and not any(
            b"hush" in each.read_bytes() for each in volume.glob(".ocean/code/*") if len(each.name) == 64
        )


def test_nor_does_a_folder_that_a_workload_swaps_for_a_link_meanwhile(tmp_path):
    volume, outside = beside_a_secret(tmp_path)
    done = threading.Event()

    def swap():
        while not done.is_set():
            with suppress(OSError):
                (volume / "a").rename(volume / os.urandom(8).hex())
            with suppress(OSError):
                (volume / "a").symlink_to(outside)
                (volume / "a").unlink()

    swapping = threading.Thread(target=swap)
    swapping.start()
    try:
        assert not any("hush" in everything(Tree(volume), "a/secret") for _ in range(50))
    finally:
        done.set()
        swapping.join()
    assert untouched(outside)


def test_names_that_are_not_text_are_listed_and_paged_and_deleted_with_their_folder(tmp_path):
    (folder := tmp_path / "odd").mkdir()
    for name in (b"a", "한글".encode("cp949"), b"\xff"):
        (folder / os.fsdecode(name)).touch()
    seen, after = [], None
    for _ in range(3):
        page = files.list_folder(Tree(tmp_path), "odd", after, 1, [])
        seen, after = seen + [(each["name"].isprintable(), each["kind"]) for each in page["items"]], page.get("next")
    assert (seen, after) == ([(True, "file"), (True, "other"), (True, "other")], None)
    files.delete(Tree(tmp_path), "odd")
    assert not folder.exists()


FILES = ["a", "b.log", "d/a", "d/b.log", "d/e/a", "d/e/c", "f/d/a", "f/c"]
GLOBS = ["a", "/a", "*.log", "d", "d/", "/d/", "d/*", "d/**", "e/", "**/c", "d/e", "*", "*/", "[", "\\", "[a-c]", "a "]
GLOBS += ["**", "**/", "d/**/a", "**/d/*", "[^a]", "\\a", "#a", "?", "[[:alpha:]]", "a\r", "/*", "*/a"]
PATTERNS = st.lists(st.tuples(st.sampled_from(["", "", "!"]), st.sampled_from(GLOBS)).map("".join), max_size=4)


@QUICK
@given(PATTERNS, PATTERNS)
def test_a_snapshot_has_the_files_that_git_would_add(top, inner):
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in {".gitignore": top, "d/.gitignore": inner, **dict.fromkeys(FILES, ())}.items():
            (path := Path(folder, "p", name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines))
        git = "git init -q --template= && git -c core.excludesFile= ls-files -o --exclude-standard"
        listed = subprocess.run(git, shell=True, cwd=f"{folder}/p", capture_output=True, text=True, check=True)
        tree = Tree(Path(folder))
        snapshots.unpack(tree, snapshots.freeze(tree, "p")["id"], "runs/one")
        copy = Path(folder, "runs/one")
        assert {str(path.relative_to(copy)) for path in copy.rglob("*") if path.is_file()} == set(listed.stdout.split())


def test_a_folder_is_frozen_by_the_ignore_files_of_its_repository(tmp_path):
    written = {".gitignore": "*.py", "repo/.git/HEAD": "", "repo/.gitignore": ".env\n/lab/exp/out"}
    written |= {"repo/lab/.oceanignore": "*.pt"}
    written |= {f"repo/lab/exp/{name}": "" for name in (".env", "a.pt", "out/log", "train.py", "lab/exp/out")}
    for path, text in written.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)

    snapshots.unpack(tree := Tree(tmp_path), snapshots.freeze(tree, "repo/lab/exp")["id"], "runs/1")

    run = tmp_path / "runs/1"
    assert {str(each.relative_to(run)) for each in run.rglob("*") if each.is_file()} == {"train.py", "lab/exp/out"}
