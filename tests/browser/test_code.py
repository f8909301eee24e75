"""Frozen code, YAML files and exact reruns in the browser."""

import re

import yaml
from playwright.sync_api import expect

from ocean_shared.contracts.job_file import JobFile
from tests.browser.controls import expect_error, pick, press, row
from tests.browser.visit import inspect

SWEEP = """
name: tuning
command: sh train.sh
type: cpu
held: true
env: {FLAG: no, SEED: 012, PYTHON: 3.10}
grid:
  LR: [1e-3]
"""
TRAIN = b'echo "frozen $LR $FLAG $SEED $PYTHON" | tee result'
SAID = "frozen 1e-3 no 012 3.10"


def fill_from(page, content):
    pick(page, "Fill from YAML", {"name": "job.yaml", "mimeType": "application/yaml", "buffer": content})


def test_a_sweep_from_a_file_runs_frozen_code_and_is_repeated_exactly(local_lab, visit):
    user = local_lab.researcher()
    user.files.put("project/train.sh", TRAIN)
    page = visit(user, "/jobs/new")
    name, folder = page.get_by_role("textbox", name="Name"), page.get_by_label("Folder to freeze")
    name.fill("typed")
    for content, cause in (
        (b"name: a\n\tb: c", "line 2"),
        (b"comand: a", 'no "comand"'),
        (b"nodes: two", 'Write "nodes" as a whole number'),
        (b"\xff\xfe", "UTF-8"),
        (b"#" * 300_000, "over 256 KiB"),
    ):
        fill_from(page, content)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    expect(name).to_have_value("typed")

    fill_from(page, SWEEP.encode())
    expect(name).to_have_value("tuning")
    page.get_by_label("Code", exact=True).select_option("folder")
    folder.fill("projekt")
    press(page, "Run 1 Job")
    expect_error(folder, 'There is nothing at "projekt"')
    folder.fill("project")
    inspect(page, "job-new-from-file")
    with page.expect_download() as download:
        press(page, "Save as YAML")
    saved = JobFile.model_validate(yaml.safe_load(download.value.path().read_text()))
    assert (saved.env, saved.grid) == ({"FLAG": "no", "SEED": "012", "PYTHON": "3.10"}, {"LR": ["1e-3"]})
    assert (saved.project, saved.held, user.items("/sweeps")) == ("/root/volume/project", True, [])

    press(page, "Run 1 Job")
    expect(page.get_by_role("heading", name="tuning")).to_be_visible()
    user.files.put("project/train.sh", b"echo edited while it waits")
    press(page, "Release")
    first = page.url
    press(page, "Run again exactly")
    expect(page).not_to_have_url(first)
    expect(page.get_by_role("table")).to_contain_text("Succeeded")
    jobs = user.items("/jobs")
    assert [user.output(job).decode() for job in jobs] == [f"{SAID}\n"] * 2

    page.goto(f"/jobs/{jobs[0]['id']}")
    page.get_by_role("link", name="Edit a copy").click()
    page.get_by_role("textbox", name="Command").fill("sh train.sh; echo copied")
    press(page, "Run Job")
    expect(page.get_by_label("Lines of output")).to_contain_text(re.compile(f"{SAID}.*copied", re.DOTALL))
    page.get_by_role("link", name="runs/tuning-job").click()
    expect(row(page, "result")).to_be_visible()


def test_a_jobs_page_tells_what_it_ran_and_what_it_repeats(local_lab, visit):
    user = local_lab.researcher()
    code = {
        "snapshot": user.files.snapshot({"a": b"frozen"})["id"],
        "git_commit": "c0ffee" + "0" * 34,
        "git_dirty": True,
    }
    job = user.job("cat a", name="first", code=code)
    page = visit(user, f"/jobs/{job['id']}", locale="ko-KR")

    press(page, "그대로 다시 실행")

    details = page.get_by_role("region", name="상세 정보")
    expect(details.get_by_role("link", name="first", exact=True)).to_have_attribute("href", f"/jobs/{job['id']}")
    expect(details).to_contain_text(re.compile(f"{code['snapshot'][:12]}.*c0ffee.*커밋하지 않은 변경"))
    expect(page.locator("[data-line]")).to_have_text(["frozen"])
    inspect(page, "job-rerun-korean")
