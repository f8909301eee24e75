"""Jobs in the browser."""

import re

from playwright.sync_api import expect

from tests.browser.visit import MARKUP, inspect

NAME = f"학습 {MARKUP}"
JOB_PAGE = re.compile(r"/jobs/job")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def field(page, name):
    return page.get_by_role("textbox", name=name)


def run(page, user):
    """Submits the form, and gives the Job that it led to."""
    button(page, "Run Job").click()
    expect(page).to_have_url(JOB_PAGE)
    return user.get(f"/jobs/{page.url.rsplit('/', 1)[1]}")


def test_a_job_from_the_form_to_its_failure(local_lab, visit):
    user = local_lab.researcher()
    assert user.volume
    page = visit(user, "/jobs")
    expect(page.get_by_text("No Jobs yet")).to_be_visible()
    page.get_by_role("link", name="New Job").first.click()
    command = 'echo "loss is $LOSS"; exit 3'
    field(page, "Name").fill(NAME)
    field(page, "Command").fill(command)
    page.get_by_role("radio", name="gpu1").check()
    field(page, "Environment").fill("LOSS=0.25\nnonsense")
    inspect(page, "job-new")
    page.locator("summary", has_text="Sweep").click()
    page.get_by_label("Repeat").fill("0")
    button(page, "Run Job").click()
    expect(field(page, "Environment")).to_have_accessible_description("Write line 2 as KEY=VALUE.")
    expect(page.get_by_label("Repeat")).to_have_accessible_description("Give a whole number from 1 to 10,000.")

    field(page, "Environment").fill("LOSS=0.25")
    page.get_by_label("Repeat").fill("1")
    page.get_by_label("Image", exact=True).select_option(label="Another image…")
    field(page, "Image reference").fill("not an image")
    button(page, "Run Job").click()
    expect(field(page, "Image reference")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Image", exact=True).select_option("host")
    run(page, user)

    expect(page.get_by_role("heading", name=NAME)).to_be_visible()
    expect(page.get_by_text("It ended with exit code 3.").first).to_be_visible()
    expect(page.get_by_role("region", name="Output").first).to_contain_text("loss is 0.25")
    steps = ["Submitted.*in the queue", "Admitted.*to start", "Started.*of running", "Ended.*in all"]
    expect(page.get_by_role("list", name="Timeline").get_by_role("listitem")).to_have_text([*map(re.compile, steps)])
    inspect(page, "job")

    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("No Jobs yet")).to_be_visible()
    page.get_by_role("link", name="New Job").first.click()
    expect(field(page, "Command")).to_have_value(command)
    expect(page.get_by_role("radio", name="gpu1")).to_be_checked()
    expect(field(page, "Environment")).to_be_empty()


def test_a_copy_keeps_the_exact_meaning(local_lab, visit):
    user = local_lab.researcher()
    env = {"LINES": "one\ntwo", "QUOTED": '"x"', "SPACED": " a=b "}
    old = user.job(["printf", "[%s]", "it's $HOME", "", "*"], env=env, preemptible=True)
    page = visit(user, f"/jobs/{old['id']}")
    page.get_by_role("link", name="Edit a copy").click()
    new = run(page, user)
    same = ("name", "command", "env", "type", "volumes", "image", "preemptible")
    assert new["id"] != old["id"] and [new[key] for key in same] == [old[key] for key in same]

    page.get_by_role("link", name="Edit a copy").click()
    field(page, "Command").fill(field(page, "Command").input_value() + " more")
    assert user.output(run(page, user)) == b"[it's $HOME][][*][more]"


def test_a_copy_says_what_is_gone(local_lab, visit):
    user = local_lab.researcher()
    assert user.volume
    scratch = user.create("/volumes", name="scratch", size="64Mi")
    old = user.wait(user.job("true", volumes=["scratch"]), "succeeded")
    local_lab.wait_until_removed(old)
    user.delete(f"/volumes/{scratch['id']}")
    page = visit(user, f"/jobs/new?from={old['id']}")
    expect(page.get_by_text("No longer there, and so left out: scratch.")).to_be_visible()
    button(page, "Run Job").click()
    expect(page.get_by_role("alert")).to_have_text("Choose at least one Volume.")


def test_a_retry_after_a_lost_answer_makes_one_job(local_lab, visit):
    user = local_lab.researcher()
    assert user.volume
    page = visit(user, "/jobs/new")
    page.route("**/api/v1/jobs", lambda route: (route.fetch(), route.abort()), times=1)
    field(page, "Name").fill("once")
    field(page, "Command").fill("true")
    button(page, "Run Job").click()
    expect(page.get_by_role("alert")).to_contain_text("Ocean cannot be reached")
    [made] = user.items("/jobs")
    assert run(page, user)["id"] == made["id"]


def test_the_list_and_a_waiting_job_in_korean(local_lab, visit):
    user = local_lab.researcher()
    user.wait(user.job("exit 1", name="broken"), "failed")
    user.wait(user.job("sleep 600", name="holder", type="gpu1"), "running")
    user.job(["python", "train.py", "--note", "a long run " * 12], name=NAME, type="gpu1")
    page = visit(user, "/jobs", locale="ko-KR")
    expect(page.get_by_role("row").filter(has_text=NAME)).to_contain_text("쿼터")
    inspect(page, "jobs-korean")
    page.get_by_role("link", name=NAME).click()
    expect(page.get_by_role("status").first).to_contain_text("쿼터")
    inspect(page, "job-waiting-korean")
    page.go_back()

    button(page, f"{NAME} 동작").click()
    page.get_by_role("menuitem", name="작업 취소").click()
    button(page.get_by_role("dialog"), "작업 취소").click()
    expect(page.get_by_role("row").filter(has_text=NAME)).to_contain_text("소유자가 취소했습니다.")
    page.get_by_label("모두 선택").check()
    button(page, "삭제").click()
    button(page.get_by_role("dialog", name="작업 3개를 삭제할까요?"), "삭제").click()
    expect(page.get_by_text("아직 작업이 없습니다")).to_be_visible()
    page.goto("/jobs/new")
    expect(page.get_by_text("이 머신에 설치된 프로그램")).to_be_visible()


def test_an_admin_cancels_a_job_of_anothers_sweep(local_lab, visit):
    user = local_lab.researcher(MARKUP)
    sweep = user.create("/sweeps", **user.workload_body(command="sleep 600", repeat=1, env={"TOKEN": "secret"}))
    page = visit(local_lab.admin, f"/jobs?sweep={sweep['id']}")
    page.get_by_role("table").get_by_role("link").click()
    expect(page.get_by_role("list", name="Timeline")).to_be_visible()
    expect(page.get_by_text(f"Owned by {MARKUP}")).to_be_visible()
    expect(page.get_by_role("main")).not_to_contain_text(re.compile("Run again|Edit a copy|TOKEN"))
    button(page, "Cancel Job").click()
    page.get_by_label("Reason").fill("Maintenance")
    button(page.get_by_role("dialog"), "Cancel Job").click()
    expect(page.get_by_role("status").first).to_contain_text(re.compile("Cancelled by an admin, .*: Maintenance"))

    page.goto(f"/jobs/new?from={user.items('/jobs')[0]['id']}")
    expect(page.get_by_text("Only its owner can make a Job from this.")).to_be_visible()
