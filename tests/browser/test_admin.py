"""The admin's pages, as an admin uses them."""

import re
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.visit import MARKUP, inspect
from tests.lab.waiting import eventually


def row(page, words):
    return page.get_by_role("row").filter(has_text=words)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def confirm(page, action, **fields):
    dialog = page.get_by_role("dialog")
    for label, value in fields.items():
        dialog.get_by_label(label).fill(value)
    press(dialog, action)
    expect(dialog).to_have_count(0)


def choose(page, name, item):
    press(page, f"Actions for {name}")
    page.get_by_role("menuitem", name=item).click()


def expect_error(field, words):
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_accessible_description(re.compile(words))


def test_the_inbox_fills_live_and_each_entry_is_decided(local_lab, visit):
    page = visit(local_lab.admin, "/admin?q=요청함")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    welcome = local_lab.newcomer(f"요청함 {MARKUP}")
    asker = local_lab.researcher("요청함 연구원")
    large = asker.request_gpus(9)
    period = {"start": large["start"], "end": large["end"]}
    plain = asker.create("/quota-requests", gpus=2, reason=f"논문 마감 {MARKUP}", **period)
    refused = asker.request_gpus(5)
    stranger = local_lab.newcomer("요청함 외부인")
    in_order = ["From", welcome.email, "Has 1, would have 9", f"논문 마감 {MARKUP}", "5 GPUs in total", stranger.email]
    expect(page.get_by_role("row")).to_contain_text(in_order)
    expect(row(page, "9 GPUs in total")).to_contain_text("The lab owns only 4")
    inspect(page, "admin-inbox")

    press(row(page, welcome.email), "Approve")
    expect(row(page, welcome.email)).to_have_count(0)
    assert welcome.get("/me")["status"] == "active"
    press(row(page, stranger.email), "Reject")
    confirm(page, "Reject", Note="연구실 구성원이 아닙니다")
    assert stranger.get("/me")["notice"].endswith("연구실 구성원이 아닙니다")
    press(row(page, "논문 마감"), "Approve")
    expect(row(page, "9 GPUs in total")).to_contain_text("Has 2, would have 9")

    press(row(page, "9 GPUs in total"), "Amend")
    page.get_by_label("GPUs in total").fill("3")
    expect(page.get_by_role("dialog")).to_contain_text("Has 2, would have 3")
    first_day = date.fromisoformat(large["start"])
    page.get_by_label("Last day").fill(str(first_day - timedelta(1)))
    press(page, "Approve as amended")
    expect_error(page.get_by_label("Last day"), "before it starts")
    inspect(page, "admin-amend")
    page.get_by_label("Last day").fill(str(first_day + timedelta(2)))
    confirm(page, "Approve as amended", Note=f"Three for now {MARKUP}")
    press(row(page, "5 GPUs in total"), "Reject")
    confirm(page, "Reject", Note="Ask again next month")
    decided = [asker.get(f"/quota-requests/{request['id']}") for request in (plain, large, refused)]
    assert [(each["status"], each["gpus"]) for each in decided] == [("approved", 2), ("approved", 3), ("rejected", 5)]
    assert decided[1]["end"] == str(first_day + timedelta(2))

    page.get_by_role("link", name="Decided").click()
    expect(page.get_by_role("heading", name="Decided requests")).to_be_visible()
    page.get_by_role("searchbox").fill("요청함")
    expect(page.get_by_role("row")).to_contain_text(["From", "Ask again next month", "논문 마감", "Asked for 9 GPUs"])
    inspect(page, "admin-decided")
    page.get_by_role("combobox", name="Status").select_option("Rejected")
    expect(page.get_by_role("row")).to_have_count(2)


def test_several_are_approved_at_once(local_lab, visit):
    newcomers = [local_lab.newcomer(f"Cohort {number}") for number in range(2)]
    page = visit(local_lab.admin, "/admin?q=cohort")
    expect(page.get_by_role("row")).to_have_count(3)
    page.get_by_label("Select all").check()
    press(page.get_by_role("group", name="2 selected"), "Approve")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    assert [each.get("/me")["status"] for each in newcomers] == ["active", "active"]


def test_the_inbox_when_empty_failing_and_with_a_thousand_waiting(local_lab, visit):
    page = visit(local_lab.admin, "/admin/images")
    answer = {"json": {"items": [], "next": None}}
    page.route(re.compile(r"/quota-requests\?"), lambda route: route.fulfill(json={"items": [], "next": None}))
    page.route(re.compile(r"/users\?"), lambda route: route.fulfill(**answer))
    page.goto("/admin")
    expect(page.get_by_text("Nothing waits for you")).to_be_visible()
    answer.update(status=503, json={})
    page.reload()
    expect(page.get_by_text("This could not be loaded")).to_be_visible()

    # The limit on sign-ups from one address rules out making so many real ones.
    user = local_lab.admin.get("/me") | {"status": "pending"}
    crowd = [user | {"id": f"usr_{number}", "name": f"Newcomer {number:04}"} for number in range(1000, 0, -1)]
    answer.update(status=200, json={"items": crowd, "next": None})
    page.reload()
    expect(page.get_by_text("25 of 1000")).to_be_visible()
    press(page, "Next")
    expect(page.get_by_role("row").nth(1)).to_contain_text("Newcomer 0026")
    page.get_by_role("searchbox").fill("newcomer 0777")
    expect(page.get_by_role("row")).to_have_count(2)


def test_a_user_is_rejected_let_in_suspended_and_given_a_role(local_lab, visit):
    name = f"사용자 {MARKUP}"
    user = local_lab.newcomer(name)
    page = visit(local_lab.admin, "/admin/users")
    theirs = row(page, user.email)
    expect(theirs).to_contain_text("Pending")
    inspect(page, "admin-users")
    page.get_by_role("searchbox").fill(user.email)
    expect(page.get_by_role("row")).to_have_count(2)
    choose(page, name, "Reject")
    confirm(page, "Reject")
    expect(theirs).to_contain_text("Rejected")
    choose(page, name, "Let back in")
    expect(theirs).to_contain_text("Active")
    try:
        choose(page, name, "Make admin")
        confirm(page, "Make admin")
        expect(theirs).to_contain_text("Admin")
        choose(page, name, "Make researcher")
        confirm(page, "Make researcher")
        assert user.get("/me")["role"] == "researcher"
    finally:
        local_lab.admin.act(f"/users/{user.id}/demote")

    job = user.job("sleep 600")
    choose(page, name, "Suspend")
    expect(page.get_by_role("dialog")).to_contain_text("ends their workloads")
    confirm(page, "Suspend", Note="Left the lab")
    expect(theirs).to_contain_text("Suspended")
    local_lab.admin.wait(job, "cancelled")
    assert local_lab.admin.get(f"/users/{user.id}")["notice"].endswith("Left the lab")
    page.get_by_role("combobox", name="Status").select_option("Active")
    expect(page.get_by_text("Nothing matches")).to_be_visible()


def test_a_user_gets_storage_and_a_reset_link(local_lab, visit):
    user = local_lab.newcomer("Forgetful")
    page = visit(local_lab.admin, f"/admin/users?q={user.email}")
    choose(page, "Forgetful", "Approve")
    expect(row(page, user.email)).to_contain_text("Active")
    default = user.get("/me/storage")["total"]
    choose(page, "Forgetful", "Storage")
    page.get_by_label("Total").fill("10")
    press(page, "Save")
    expect_error(page.get_by_label("Total"), "write 10Gi")
    confirm(page, "Save", Total="3Gi")
    assert user.get("/me/storage")["total"] == "3Gi"
    choose(page, "Forgetful", "Storage")
    expect(page.get_by_label("Total")).to_have_value("3Gi")
    confirm(page, "Save", Total="")
    assert user.get("/me/storage")["total"] == default

    choose(page, "Forgetful", "Reset password")
    press(page, "Make the link")
    expect(page.get_by_role("dialog")).to_contain_text("expires on")
    inspect(page, "admin-reset")
    press(page, "Copy the link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{local_lab.url}/reset#")
    user.password = "a password to remember"
    theirs = visit(None, link)
    theirs.get_by_label("New password").fill(user.password)
    theirs.keyboard.press("Enter")
    expect(theirs).to_have_url(re.compile("/sign-in"))
    user.sign_in()


def test_workloads_are_stopped_with_a_reason_that_the_owner_sees(local_lab, visit):
    owner = local_lab.researcher(f"소유자 {MARKUP}")
    page = visit(local_lab.admin, "/admin/workloads")
    instance = owner.instance(name="idle-notebook", type="gpu1")
    jobs = [owner.job("sleep 600", name=f"runaway-{number}") for number in range(2)]
    expect(row(page, "idle-notebook")).to_contain_text(f"소유자 {MARKUP}")
    expect(page.get_by_role("link", name="idle-notebook")).to_have_attribute("href", f"/instances/{instance['id']}")
    press(row(page, "idle-notebook"), "Stop")
    press(page.get_by_role("dialog"), "Stop")
    expect_error(page.get_by_label("Reason"), "required")
    confirm(page, "Stop", Reason=f"유휴 상태 {MARKUP}")
    assert owner.wait(instance, "stopped")["reason"].endswith(f"유휴 상태 {MARKUP}")
    expect(row(page, "idle-notebook")).to_contain_text(f"유휴 상태 {MARKUP}")
    inspect(page, "admin-instances")

    kinds = page.get_by_role("navigation", name="Kind of workload")
    kinds.get_by_role("link", name="Jobs").click()
    expect(page.get_by_role("link", name="runaway-0")).to_have_attribute("href", f"/jobs/{jobs[0]['id']}")
    inspect(page, "admin-jobs")
    page.get_by_role("searchbox").fill("runaway-")
    page.get_by_role("combobox", name="Status").select_option("Not ended")
    expect(page.get_by_role("row")).to_have_count(3)
    page.get_by_label("Select all").check()
    press(page.get_by_role("group", name="2 selected"), "Stop")
    confirm(page, "Stop", Reason="Maintenance")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    assert all(owner.wait(job, "cancelled")["reason"].endswith("Maintenance") for job in jobs)

    kinds.get_by_role("link", name="Volumes").click()
    expect(row(page, f"소유자 {MARKUP}").first).to_contain_text("64Mi")
    inspect(page, "admin-volumes")


def test_an_instance_type_is_added_edited_and_removed(local_lab, visit):
    name = f"유형 {MARKUP}"
    page = visit(local_lab.admin, "/admin/instance-types")
    press(page, "Add instance type")
    for label, value in {"Name": "cpu", "CPUs": "0.5", "Memory": "lots", "GPUs": "1"}.items():
        page.get_by_label(label, exact=True).fill(value)
    press(page, "Add")
    expect_error(page.get_by_label("Memory"), "unit")
    page.get_by_label("Memory").fill("1Gi")
    press(page, "Add")
    expect_error(page.get_by_label("Name"), "already")
    confirm(page, "Add", Name=name)
    press(page, f"Edit {name}")
    confirm(page, "Save", Memory="2Gi")
    expect(row(page, name)).to_contain_text("2Gi")
    inspect(page, "admin-types")
    press(page, f"Remove {name}")
    confirm(page, "Remove")
    expect(row(page, name)).to_have_count(0)


def test_an_image_is_added_made_the_default_and_removed(local_lab, visit):
    [before] = [image for image in local_lab.admin.items("/images") if image["default"]]
    page = visit(local_lab.admin, "/admin/images")
    try:
        press(page, "Add image")
        page.get_by_label("Name", exact=True).fill("실습용")
        page.get_by_label("Reference").fill("Not An Image")
        press(page, "Add")
        expect_error(page.get_by_label("Reference"), "lower case")
        confirm(page, "Add", Reference="host")
        press(page, "Edit 실습용")
        confirm(page, "Save", Description=MARKUP)
        expect(row(page, "실습용")).to_contain_text(MARKUP)
        press(row(page, "실습용"), "Make default")
        expect(row(page, "default")).to_contain_text([MARKUP])
        inspect(page, "admin-images")
        press(page, "Remove 실습용")
        confirm(page, "Remove")
        expect(page.get_by_text("There is no default image")).to_be_visible()
    finally:
        body = {key: before[key] for key in ("name", "reference", "description", "default")}
        local_lab.admin.send("PUT", f"/images/{before['id']}", 200, json=body)


def test_the_settings_reach_researchers(local_lab, visit):
    admin, researcher = local_lab.admin, local_lab.researcher()
    limits = {key: value for key, value in admin.get("/limits").items() if key != "version"}
    shown = admin.get("/cluster")["show_names"]
    page, theirs = visit(admin, "/admin/settings"), visit(researcher, "/admin/settings")
    expect(theirs.get_by_role("navigation").first).to_be_visible()
    expect(theirs.get_by_role("link", name="Audit log")).to_have_count(0)
    try:
        page.get_by_label("Text of the notice").fill(f"금요일 점검 {MARKUP}")
        press(page, "Post")
        expect(theirs.get_by_text(f"금요일 점검 {MARKUP}")).to_be_visible()
        inspect(page, "admin-settings")
        press(page, "Clear")
        expect(theirs.get_by_text("금요일 점검")).to_have_count(0)

        page.get_by_label("Researchers see who holds each GPU").set_checked(not shown)
        eventually(lambda: researcher.get("/cluster")["show_names"], lambda now: now != shown)

        page.get_by_label("Largest Volume").fill("10")
        press(page, "Save")
        expect_error(page.get_by_label("Largest Volume"), "write 10Gi")
        page.get_by_label("Largest Volume").fill("7Gi")
        page.get_by_label("Most GPUs in an Instance").fill("3")
        press(page, "Save")
        now = eventually(lambda: researcher.get("/limits"), lambda now: now["max_volume_size"] == "7Gi")
        assert now["max_instance_gpus"] == 3
        page.get_by_role("link", name="Audit log").click()
        expect(row(page, "Largest Volume: 7Gi").first).to_contain_text("Changed the lab's limits")
        inspect(page, "admin-audit")
    finally:
        admin.send("PUT", "/notice", 200, json={"text": ""})
        admin.send("PATCH", "/cluster", 200, json={"show_names": shown})
        admin.send("PATCH", "/limits", 200, json=limits)


def test_the_audit_log_is_live_paged_and_in_korean(local_lab, visit):
    name = f"감사 {MARKUP}"
    page = visit(local_lab.admin, "/admin/audit", locale="ko-KR")
    page.get_by_role("searchbox").fill(name)
    user = local_lab.researcher(name)
    day = user.get("/me/quota")["today"]
    request = user.create("/quota-requests", gpus=2, start=day, end=day, reason="3 GPUs, as I said")
    local_lab.admin.act(f"/quota-requests/{request['id']}/reject")
    expect(page.get_by_role("row")).to_contain_text(["쿼터 요청 거절", "쿼터 요청 제출", "사용자 승인", "가입 신청"])
    expect(row(page, "쿼터 요청 제출")).to_contain_text(re.compile(r"GPU 2개, \d{4}\. .*\s3 GPUs, as I said"))
    inspect(page, "admin-audit-korean")

    for number in range(25):
        user.create("/me/tokens", name=f"token-{number}")
    expect(row(page, "token-24")).to_be_visible()
    press(page, "다음")
    expect(row(page, "사용자 승인")).to_be_visible()
    row(page, "가입 신청").get_by_role("link", name=name).click()
    page.get_by_role("combobox", name="활동").select_option("쿼터 요청 제출")
    expect(page.get_by_role("row")).to_have_count(2)
