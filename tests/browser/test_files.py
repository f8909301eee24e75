"""A Volume's files, sharing and restoring it, datasets and secrets, in the browser."""

import os
import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.controls import confirm, expect_error, pick, press, row
from tests.browser.visit import MARKUP, inspect
from tests.lab.files import Files

ODD = f"결과 #1 %41&{MARKUP}"
SLICE = 4 << 20


def drop(page, path):
    box = page.get_by_role("region", name="Files").bounding_box()
    dragged = {
        "x": box["x"] + 20,
        "y": box["y"] + 20,
        "data": {"items": [], "files": [str(path)], "dragOperationsMask": 1},
    }
    devtools = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step} | dragged)


def upload_of(page, name):
    return page.get_by_role("group", name=f"Upload of {name}")


def test_a_folder_goes_up_and_comes_down_and_nothing_is_replaced_or_deleted_unasked(local_lab, visit, tmp_path):
    user = local_lab.researcher()
    files, project = user.files, tmp_path / "project"
    for folder in (ODD, "empty"):
        (project / folder).mkdir(parents=True)
    (project / ODD / ODD).write_text("odd")
    (project / "train.py").write_text("first")
    page = visit(user, "/volumes")
    page.get_by_role("table").get_by_role("link", name="home").click()
    expect(page.get_by_text("This folder is empty")).to_be_visible()

    drop(page, project)
    expect(upload_of(page, "project")).to_contain_text("Uploaded. 3 of 3 files.")
    assert set(files.entries("project")) == {ODD, "empty", "train.py"}

    for content, answer, kept in (("second", "Upload only the new", b"first"), ("the third", "Replace", b"the third")):
        (project / "train.py").write_text(content)
        (project / content).touch()
        pick(page, "Upload a folder", project)
        expect(page.get_by_role("dialog", name="Replace 1 file?")).to_contain_text("project/train.py")
        confirm(page, answer)
        expect(upload_of(page, "project")).to_contain_text(re.compile("Uploaded.*there already"))
        assert (files.get("project/train.py"), files.get(f"project/{content}")) == (kept, b"")

    page.get_by_role("table").get_by_role("link", name="project").click()
    expect(row(page, "train.py")).to_contain_text("9 B")
    inspect(page, "files")
    page.get_by_role("link", name=ODD, exact=True).click()
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("link", name=f"Download {ODD}").click()
    assert download.value.path().read_text() == "odd"

    page.get_by_role("navigation", name="Path").get_by_role("link", name="project").click()
    press(page, "New folder")
    page.get_by_role("dialog").get_by_label("Name").fill("../up")
    press(page, "Create")
    expect_error(page.get_by_role("dialog").get_by_label("Name"), "stays inside its Volume")
    confirm(page, "Create", Name="results")
    expect(row(page, "results")).to_be_visible()
    for name in (ODD, "train.py"):
        page.get_by_label(f"Select {name}").check()
    press(page, "Delete")
    expect(page.get_by_role("dialog")).to_contain_text(f"project/{ODD}/")
    confirm(page, "Delete")
    assert set(files.entries("project")) == {"empty", "results", "second", "the third"}


def test_an_upload_waits_for_room_and_goes_on_after_a_reload_and_a_long_folder_has_pages(local_lab, visit, tmp_path):
    user = local_lab.researcher()
    files = Files(user, user.create("/volumes", name="small", size="2Mi"))
    (model := tmp_path / "model.pt").write_bytes(os.urandom(2 * SLICE + 5))
    page, offsets = visit(user, "/volumes"), []
    starting = {"status": 503, "code": "unavailable", "detail": "The pod has not started yet."}
    page.route(re.compile(r"/files\?"), lambda route: route.fulfill(status=503, json=starting), times=3)
    page.get_by_role("link", name="small").click()
    expect(page.get_by_role("status").filter(has_text="Opening the Volume")).to_contain_text("not started yet")
    expect(page.get_by_text("This folder is empty")).to_be_visible()

    pick(page, "Upload files", model)
    expect(upload_of(page, "model.pt").get_by_role("alert")).to_contain_text("grow the Volume on its page")
    inspect(page, "files-full")
    press(page, "Grow")
    page.get_by_label("Size").fill("1")
    press(page.get_by_role("dialog"), "Grow")
    expect_error(page.get_by_label("Size"), "can only grow")
    confirm(page, "Grow", Size="16")

    def lose_the_second_slice(route):
        offsets.append(int(parse_qs(urlsplit(route.request.url).query)["offset"][0]))
        route.abort() if offsets[-1] == SLICE and not mended else route.continue_()

    mended = False
    page.route(re.compile("/files/content"), lose_the_second_slice)
    press(page, "Resume")
    expect(upload_of(page, "model.pt")).to_contain_text("4 MiB of 8 MiB")
    press(page, "Pause")
    expect(upload_of(page, "model.pt")).to_contain_text("What was sent is kept.")
    page.reload()
    mended = True
    offsets.clear()
    pick(page, "Upload files", model)
    expect(row(page, "model.pt")).to_be_visible()
    assert offsets == [SLICE, 2 * SLICE] and files.get("model.pt") == model.read_bytes()
    expect(page.get_by_role("meter", name="Used")).to_have_attribute("aria-valuetext", re.compile(r"8\sMiB of 16"))

    user.run("mkdir many && cd many && touch $(seq 100 200)", volumes=["small"])
    page.get_by_role("link", name="many").click()
    press(page, "Next")
    expect(page.locator("tbody tr")).to_have_text([re.compile("200")])


def test_a_volume_is_shared_read_only_and_comes_back_from_the_bin_under_a_new_name(local_lab, visit):
    owner, reader = local_lab.researcher("Owner"), local_lab.researcher(MARKUP)
    assert reader.volume
    owner.files.put("weights", b"shared")
    page, theirs = visit(owner, owner.files.route), visit(reader, "/volumes", locale="ko-KR")
    press(page, "Share")
    page.get_by_label("e-mail").fill("nobody@example.org")
    press(page.get_by_role("dialog"), "Share")
    expect_error(page.get_by_label("e-mail"), "No colleague here")
    confirm(page, "Share", **{"e-mail": reader.email})

    expect(row(theirs, "Owner/home")).to_contain_text("읽기 전용")
    theirs.goto("/jobs/new")
    expect(theirs.get_by_role("checkbox", name=re.compile("^home"))).to_be_checked()
    expect(theirs.get_by_role("checkbox", name="Owner/home")).not_to_be_checked()
    theirs.goto(owner.files.route)
    expect(theirs.get_by_role("link", name="weights 내려받기")).to_be_visible()
    expect(theirs.get_by_role("button", name=re.compile("업로드|삭제|확장|새 폴더"))).to_have_count(0)
    inspect(theirs, "volume-shared-korean")
    press(page, f"Stop sharing with {MARKUP}")
    confirm(page, "Stop sharing")
    expect(theirs.get_by_role("alert")).to_contain_text("찾을 수 없습니다")

    press(page, "Delete Volume")
    expect(page.get_by_role("dialog")).to_contain_text("for seven days")
    confirm(page, "Delete", Type="home")
    owner.delete(f"/volumes/{owner.create('/volumes', name='junk', size='1Mi')['id']}")
    owner.create("/volumes", name="home", size="1Mi")
    page.get_by_role("link", name="Deleted").click()
    press(page, "Restore home")
    press(page, "Restore")
    expect_error(page.get_by_role("dialog").get_by_label("Name"), "already")
    confirm(page, "Restore", Name="old home")
    assert owner.files.get("weights") == b"shared"
    inspect(page, "volumes-deleted")
    press(page, "Erase junk for good")
    confirm(page, "Erase", Type="junk")
    expect(page.get_by_text("No deleted Volumes")).to_be_visible()


def test_a_job_reads_a_listed_dataset_and_a_secret_that_no_page_shows(local_lab, visit):
    (folder := local_lab.data / "datasets/speech/vowels").mkdir(parents=True)
    (folder / "labels").write_text("aeiou")
    user = local_lab.researcher()
    admin, page = visit(local_lab.admin, "/volumes/datasets"), visit(user, "/volumes/datasets")
    press(admin, "Add dataset")
    admin.get_by_role("textbox", name="Name").fill("Vowels")
    press(admin, "Add")
    expect_error(admin.get_by_role("textbox", name="Folder"), "There is nothing at /dataset/Vowels")
    confirm(admin, "Add", Folder="speech/vowels")
    press(admin, "Edit Vowels")
    confirm(admin, "Save", Description=MARKUP)
    expect(row(page, "Vowels")).to_contain_text(MARKUP)
    expect(page.get_by_role("button", name=re.compile("Add|Edit|Remove"))).to_have_count(0)
    inspect(admin, "datasets")
    press(page, "Copy the path of Vowels")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    path = page.evaluate("navigator.clipboard.readText()")
    press(admin, "Remove Vowels")
    confirm(admin, "Remove")
    expect(row(page, "Vowels")).to_have_count(0)

    page.goto("/profile/secrets")
    press(page, "Add secret")
    page.get_by_label("Value").fill("the first")
    page.get_by_role("textbox", name="Name").fill("HOME")
    press(page, "Save")
    expect_error(page.get_by_role("textbox", name="Name"), "Ocean sets HOME")
    confirm(page, "Save", Name="HF_TOKEN")
    press(page, "Replace HF_TOKEN")
    expect(page.get_by_label("Value")).to_be_empty()
    confirm(page, "Save", Value="hush-hush\n")
    press(page, "Add login")
    confirm(page, "Save", Registry="https://GHCR.io/", Username="me", Password="hush-hush")
    expect(row(page, "ghcr.io")).to_contain_text("me")
    user.create("/me/secrets", name="FROM_ELSEWHERE", value="hush-hush")
    expect(row(page, "FROM_ELSEWHERE")).to_be_visible()
    inspect(page, "secrets")
    assert "hush" not in page.content() + page.evaluate("JSON.stringify(localStorage)")
    assert user.run(f'cat {path}/labels; printf "[%s]" "$HF_TOKEN"') == "aeiou[hush-hush]"

    for name in ("HF_TOKEN", "ghcr.io"):
        press(page, f"Delete {name}")
        confirm(page, "Delete")
    assert ([each["name"] for each in user.items("/me/secrets")], user.items("/me/registry-logins")) == (
        ["FROM_ELSEWHERE"],
        [],
    )
