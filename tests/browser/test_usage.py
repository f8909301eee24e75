"""GPU-hours, and the groups that they are counted for."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.controls import confirm, press, row
from tests.browser.visit import MARKUP, inspect


def test_a_new_groups_hours_are_charted_and_downloaded(local_lab, visit):
    member, colleague, outsider = (local_lab.researcher(name) for name in (f"Member {MARKUP}", "Colleague", "Outsider"))
    admins = visit(local_lab.admin, "/admin/groups")
    press(admins, "Add group")
    for user in (member, colleague):
        admins.get_by_label("Find a user").fill(user.email)
        admins.get_by_role("checkbox", name=user.email).check()
    inspect(admins, "admin-group")
    confirm(admins, "Save", **{"GPU cap": "3"}, Name="charted")
    expect(row(admins, "charted")).to_contain_text("Colleague")

    page = visit(member, "/profile/quota")
    expect(page.get_by_role("meter", name="Group charted")).to_have_attribute("aria-valuetext", "0 of 3")
    press(admins, "Edit charted")
    admins.get_by_role("checkbox", name=colleague.email).uncheck()
    expect(admins.get_by_role("dialog")).to_contain_text("workloads that mount one are ended")
    admins.get_by_role("checkbox", name=colleague.email).check()
    confirm(admins, "Save", **{"GPU cap": ""})
    expect(page.get_by_text("0, no cap")).to_be_visible()

    page.goto("/usage")
    expect(page.get_by_text("No GPU was held in this period")).to_be_visible()
    for user in (member, colleague, outsider):
        user.run("true", type="gpu1")
    expect(page.get_by_role("table", name="GPU-hours by model")).to_contain_text(re.compile("A100.*simulated.*100%"))
    page.get_by_label("Whose").select_option(label="charted")
    page.get_by_label("Period").select_option(label="Last 7 days")
    page.reload()
    lines = page.get_by_role("table", name="GPU-hours by user")
    expect(lines.get_by_role("row")).to_have_count(3)
    expect(lines).to_contain_text(MARKUP)
    expect(lines).not_to_contain_text("Outsider")

    page.get_by_role("img", name="GPU-hours by day").press("End")
    expect(page.get_by_role("figure")).to_contain_text(re.compile(r"Colleague <0\.01"))
    page.get_by_text("Figures as a table").click()
    expect(page.get_by_role("table", name="GPU-hours by day").get_by_role("row")).to_have_count(8)
    inspect(page, "usage")
    for link in ("Totals as CSV", "Runs as CSV"):
        with page.expect_download() as download:
            page.get_by_role("link", name=link).click()
        written = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
        assert [sum(name in line for line in written) for name in ("Colleague", "Outsider")] == [1, 0]

    page.get_by_label("Last day").fill("2020-01-31")
    expect(page.get_by_role("alert")).to_contain_text("before it starts")
    page.get_by_label("First day").fill("2020-01-01")
    expect(page.get_by_text("No GPU was held in this period")).to_be_visible()
    assert "start=2020-01-01" in page.url

    press(admins, "Remove charted")
    confirm(admins, "Remove")
    expect(row(admins, "charted")).to_have_count(0)
