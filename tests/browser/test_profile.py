"""The profile in the browser: approval, password, SSH keys, tokens and Quota Requests."""

import re
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.visit import MARKUP, inspect


def rows(page, table):
    return page.get_by_role("table", name=table).locator("tbody").get_by_role("row")


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def test_a_newcomer_is_warned_until_approved_and_asks_for_nothing_forbidden(local_lab, visit):
    user = local_lab.newcomer(MARKUP)
    page = visit(user, "/volumes")
    refused = []
    page.on("response", lambda response: response.status >= 400 and refused.append(response.url))
    page.goto("/profile/quota/new")
    warning = page.get_by_text("Your account waits for an admin's approval.")
    expect(warning).to_be_visible()
    expect(page).to_have_url(re.compile("/profile$"))
    expect(page.get_by_role("region", name="Account")).to_contain_text(MARKUP)
    tabs = page.get_by_role("navigation", name="Profile").get_by_role("link")
    expect(tabs).to_have_text(["Account", "SSH keys", "Sign-ins"])
    inspect(page, "profile-pending")
    page.get_by_role("link", name="SSH keys").click()
    expect(page.get_by_text("No SSH keys yet")).to_be_visible()
    page.get_by_role("link", name="Sign-ins").click()
    expect(rows(page, "Sign-ins")).to_have_count(2)
    expect(page.get_by_role("button", name="New token")).to_have_count(0)
    assert refused == []

    local_lab.admin.act(f"/users/{user.id}/approve")
    expect(page.get_by_text("Welcome to Ocean")).to_be_visible()
    expect(warning).to_have_count(0)
    page.get_by_role("link", name="Go to Home").click()
    expect(page).to_have_url(f"{local_lab.url}/")
    page.go_back()
    expect(tabs).to_have_count(5)
    expect(page.get_by_text("Welcome to Ocean")).to_have_count(0)


def test_a_rejected_user_reads_the_note_as_written_in_korean(local_lab, visit):
    user = local_lab.newcomer()
    page = visit(user, locale="ko-KR")
    expect(page.get_by_text("계정이 관리자의 승인을 기다리고 있습니다.")).to_be_visible()
    local_lab.admin.act(f"/users/{user.id}/reject", note=MARKUP)
    expect(page.get_by_role("status").filter(has_text="가입 신청을 거절했습니다")).to_contain_text(MARKUP)
    page.get_by_role("link", name="로그인 세션").click()
    expect(rows(page, "로그인 세션").first).to_contain_text("에서 로그인")


def test_the_password_is_changed(local_lab, visit):
    user = local_lab.researcher()
    page = visit(user, "/profile")
    current, new = page.get_by_label("Current password"), page.get_by_label("New password")
    current.fill("not the password")
    new.fill("a better password")
    press(page, "Change password")
    expect(current).to_have_accessible_description(re.compile("That is not your current password."))
    current.fill(user.password)
    current.press("Enter")
    expect(page.get_by_text("Your password is changed.", exact=True)).to_be_visible()
    expect(new).to_have_value("")
    user.password = "a better password"
    user.sign_in()


def test_an_ssh_key_is_pasted_and_removed(local_lab, visit):
    user = local_lab.researcher()
    key = user.add_key()
    page = visit(user, "/profile/keys")
    press(page, f"Remove {key['name']}")
    press(page, "Remove")
    expect(page.get_by_text("No SSH keys yet")).to_be_visible()
    inspect(page, "profile-keys-empty")

    press(page, "Add SSH key")
    pasted = page.get_by_label("Public key")
    pasted.fill("not a key")
    press(page, "Add")
    expect(pasted).to_have_accessible_description(re.compile("That is not an Ed25519"))
    inspect(page, "profile-keys-new")
    pasted.fill(user.key.with_suffix(".pub").read_text())
    page.get_by_label("Name").fill(f"노트북 {MARKUP}")
    press(page, "Add")
    expect(rows(page, "SSH keys")).to_contain_text([f"노트북 {MARKUP}{key['fingerprint']}"])
    inspect(page, "profile-keys")


def test_a_token_is_shown_once_works_and_is_revoked(local_lab, visit):
    user = local_lab.researcher()
    page = visit(user, "/profile/tokens")
    expect(page.get_by_text("No API tokens yet")).to_be_visible()
    press(page, "New token")
    page.get_by_label("Name").fill(MARKUP)
    press(page, "Create")
    press(page, "Copy the token")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    token = page.evaluate("navigator.clipboard.readText()")
    expect(page.get_by_role("dialog")).to_contain_text(f"export OCEAN_URL={local_lab.url} export OCEAN_TOKEN={token}")
    script = local_lab.visitor(token)
    assert script.get("/me")["id"] == user.id
    inspect(page, "profile-token-issued")

    press(page, "Done")
    expect(page.get_by_role("button", name="New token")).to_be_focused()
    expect(rows(page, "API tokens")).to_contain_text([MARKUP])
    assert token not in page.content()
    inspect(page, "profile-tokens")
    press(page, f"Revoke {MARKUP}")
    press(page, "Revoke")
    expect(page.get_by_text("No API tokens yet")).to_be_visible()
    script.send("GET", "/me", 401)

    rows(page, "Sign-ins").last.get_by_role("button").click()
    press(page, "Sign out")
    expect(rows(page, "Sign-ins")).to_have_count(1)
    user.send("GET", "/me", 401)


def test_a_quota_request_is_a_total_and_its_decision_arrives(local_lab, visit):
    user = local_lab.researcher()
    today = date.fromisoformat(user.get("/me/quota")["today"])
    page = visit(user, "/profile/quota", timezone_id="Pacific/Kiritimati")
    expect(page.get_by_text("No Quota Requests yet")).to_be_visible()
    page.get_by_role("link", name="New Quota Request").click()
    total, last_day = page.get_by_label("GPUs in total"), page.get_by_label("Last day")
    outcome = page.get_by_role("dialog").get_by_role("status").filter(has_text="you would have")
    expect(page.get_by_label("First day")).to_have_value(str(today))
    total.fill("1")
    expect(outcome).to_contain_text("That adds nothing")
    total.fill("9")
    expect(outcome).to_contain_text("You have 1, you would have 9")
    page.get_by_label("Reason").fill(f"논문 마감 {MARKUP}")
    inspect(page, "profile-quota-new")
    last_day.fill(str(today - timedelta(1)))
    press(page, "Send request")
    expect(last_day).to_have_accessible_description(re.compile("before it starts"))
    last_day.fill(str(today + timedelta(3)))
    press(page, "Send request")
    requests = rows(page, "Quota Requests")
    expect(requests).to_contain_text([re.compile(f"9 GPUs.*Pending논문 마감 {re.escape(MARKUP)}")])

    [request] = user.items("/quota-requests")
    local_lab.admin.act(f"/quota-requests/{request['id']}/approve", gpus=4, note="Four is all we have")
    local_lab.admin.act(f"/quota-requests/{user.request_gpus(16)['id']}/reject", note=MARKUP)
    local_lab.admin.act(f"/quota-requests/{user.request_gpus(2, 20, 30)['id']}/approve")
    expect(requests).to_have_count(3)
    expect(requests.nth(1)).to_contain_text(re.compile(f"Rejected.*{re.escape(MARKUP)}"))
    expect(requests.last).to_contain_text(re.compile("4 GPUs.*You asked for 9 GPUs.*Approved.*Four is all we have"))
    expect(page.get_by_role("meter", name="GPUs in use")).to_have_attribute("aria-valuetext", "0 of 4")
    grants = page.get_by_role("list", name="Default and grants").get_by_role("listitem")
    expect(grants.filter(has_text="counts now")).to_contain_text("4 GPUs")
    expect(grants.filter(has_text="upcoming")).to_contain_text("2 GPUs")
    inspect(page, "profile-quota")

    page.goto("/profile/quota/new")
    total.fill("4")
    expect(outcome).to_contain_text(re.compile("On .* you have 1, you would have 4"))


def test_an_admins_profile_has_only_their_own_requests(local_lab, visit):
    user = local_lab.researcher()
    request = user.request_gpus(77)
    page = visit(local_lab.admin, "/profile/quota", locale="ko-KR")
    requests = page.get_by_role("region", name="쿼터 요청")
    expect(requests).to_be_visible()
    inspect(page, "profile-quota-korean")
    expect(requests).not_to_contain_text("GPU 77개")
    local_lab.admin.act(f"/quota-requests/{request['id']}/reject")
