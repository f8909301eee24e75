"""Grants over time: the calendar beside a request, the rule, and what becomes of a grant."""

import re
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.controls import choose, confirm, press, row
from tests.browser.visit import MARKUP, inspect


def days_from_today(user):
    today = date.fromisoformat(user.get("/me/quota")["today"])
    return lambda days: str(today + timedelta(days))


def test_the_calendar_follows_the_terms_until_the_grant_is_revoked(local_lab, visit):
    # These days are beyond every other test's grants.
    admin, holder, asker = local_lab.admin, local_lab.researcher("Holder"), local_lab.researcher(f"Planner {MARKUP}")
    day = days_from_today(asker)
    asker.run("true", type="gpu1")
    request = asker.request_gpus(3, 970, 974)
    page = visit(admin, "/admin?q=planner", timezone_id="Pacific/Kiritimati")
    expect(row(page, "Planner")).to_contain_text("The lab has the GPUs on every day.")
    admin.act(f"/quota-requests/{holder.request_gpus(3, 973, 976)['id']}/approve")
    expect(row(page, "Planner")).to_contain_text("Over-promised on 2 of 5 days, by up to 2 GPUs.")

    press(page, "Calendar and past use")
    dialog = page.get_by_role("dialog")
    over = dialog.get_by_role("cell", name="Over-promised")
    expect(over).to_contain_text(["6 of 4 GPUs promised. This request adds 3."] * 2)
    expect(dialog.get_by_role("region", name="Their use")).to_contain_text(re.compile("simulated.*A100"))
    inspect(page, "admin-decide")
    dialog.get_by_label("GPUs in total").fill("2")
    expect(over).to_contain_text(["5 of 4 GPUs promised. This request adds 2."] * 2)
    dialog.get_by_label("Last day").fill(day(972))
    expect(over).to_have_count(0)
    confirm(page, "Approve as amended")

    page.goto(f"/admin/calendar?start={day(970)}")
    expect(page.get_by_role("cell", name="2 of 4 GPUs promised")).to_have_count(3)
    choose(page, "Planner", "Amend")
    dialog.get_by_label("Last day").fill(day(973))
    expect(over).to_have_count(1)
    confirm(page, "Amend", Note="One more day")
    expect(page.get_by_role("cell", name="Over-promised by 1")).to_have_count(1)
    inspect(page, "admin-calendar")
    choose(page, "Planner", "Revoke")
    confirm(page, "Revoke", Note="The deadline moved")
    expect(page.get_by_role("cell", name="Over-promised")).to_have_count(0)
    assert asker.get(f"/quota-requests/{request['id']}")["status"] == "revoked"


def test_a_small_request_passes_by_the_rule_and_is_extended_amended_and_withdrawn(local_lab, visit):
    admin, user = local_lab.admin, local_lab.researcher()
    day, before = days_from_today(user), admin.get("/approval-rule")
    try:
        rule = visit(admin, "/admin/settings/scheduling").get_by_role("region", name="Approval rule")
        rule.get_by_label("Most GPUs").fill("2")
        rule.get_by_label("Most days").fill("3")
        press(rule, "Save")
        expect(rule.page.get_by_text("Saved.", exact=True)).to_be_visible()
        page = visit(user, "/profile/quota/new")
        expect(page.get_by_role("dialog")).to_contain_text("Approved at once: up to 2 GPUs for up to 3 days")
        confirm(page, "Send request", **{"First day": day(1000), "Last day": day(1002), "Reason": "A rebuttal"})
        expect(row(page, "A rebuttal")).to_contain_text("Approvedby the lab's rule")
        choose(page, "2 GPUs", "Extend")
        confirm(page, "Send request", **{"New last day": day(1009), "Reason": "More reviews"})
        expect(row(page, "More reviews")).to_contain_text(re.compile("2 GPUs extension.*Pending"))
    finally:
        admin.send("PUT", "/approval-rule", 200, json=before)

    row(page, "More reviews").get_by_role("button").click()
    page.get_by_role("menuitem", name="Amend").click()
    confirm(page, "Send request", **{"Storage in total": "3Ti"})
    expect(row(page, "More reviews")).to_contain_text("2 GPUs + 3Ti of storage")
    choose(page, "2 GPUs + 3Ti", "Withdraw")
    confirm(page, "Withdraw")
    expect(row(page, "More reviews")).to_contain_text("Withdrawn")

    page.get_by_role("link", name="New Quota Request").click()
    confirm(page, "Send request", **{"GPUs in total": "", "Storage in total": "5Ti", "Reason": "A data set"})
    expect(row(page, "A data set")).to_contain_text(re.compile("^5Ti of storage.*Pending"))
    choose(page, "5Ti", "Withdraw")
    confirm(page, "Withdraw")
    inspect(page, "profile-quota-history")
