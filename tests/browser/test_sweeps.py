"""Sweeps in the browser, from the form to their end."""

import re

from playwright.sync_api import expect

from tests.browser.controls import confirm, expect_error, press, row
from tests.browser.visit import MARKUP, inspect


def counts(page):
    return page.get_by_role("list", name="Runs by status").get_by_role("link")


def open_sweep_fields(page, name, command):
    page.get_by_role("textbox", name="Name").fill(name)
    page.get_by_role("textbox", name="Command").fill(command)
    page.locator("summary", has_text="Sweep").press("Enter")


def test_a_canary_stops_a_broken_grid_which_is_mended_and_rerun(local_lab, visit):
    user = local_lab.researcher()
    assert user.volume
    page = visit(user, "/jobs/new")
    open_sweep_fields(page, "rates", 'test -e data && echo "$LR $TAG"')
    page.get_by_label("Grid").fill("LR=0.1, 0.01\nTAG")
    press(page, "Run Job")
    expect_error(page.get_by_label("Grid"), "Write line 2 as NAME=a,b,c")
    page.get_by_label("Grid").fill(f"LR=0.1, 0.01\nTAG={MARKUP}")
    page.get_by_label("Repeat").fill("6000")
    expect(page.get_by_text("That makes 12,000 runs, and a sweep has 10,000 at most.")).to_be_visible()
    page.get_by_label("Repeat").fill("2")
    page.get_by_label("Run a canary first").check()
    inspect(page, "sweep-new")
    press(page, "Run 4 Jobs")

    expect(counts(page)).to_have_text(["Failed 1", "Queued 3"])
    expect(page.get_by_role("status").first).to_contain_text(re.compile("Held.*canary"))
    expect(row(page, "rates #3")).to_contain_text(f"LR=0.01 TAG={MARKUP}")
    inspect(page, "sweep-halted")

    user.run("touch data")
    press(page, "Rerun failed")
    expect(counts(page)).to_have_text(["Succeeded 4"])
    page.get_by_role("link", name="Sweeps").click()
    expect(row(page, "rates")).to_contain_text("4 of 4 ended")
    inspect(page, "sweeps")
    page.get_by_role("link", name="rates").click()
    press(page, "Delete")
    confirm(page, "Delete")
    expect(page.get_by_text("No sweeps yet")).to_be_visible()


def test_ten_thousand_runs_are_steered_from_one_page(local_lab, visit):
    user = local_lab.researcher()
    user.create("/volumes", name="notes", size="64Mi")
    user.job("true", name="alone", held=True, volumes=["notes"])
    user.create("/sweeps", **user.workload_body(name="seeds", command="sleep 600", repeat=10_000, max_running=1))
    page = visit(user, "/jobs")
    expect(page.get_by_role("table").get_by_role("link")).to_have_text(["alone"])
    page.goto("/")
    expect(page.get_by_role("table").get_by_role("link")).to_have_text(["seeds", "alone"])
    page.goto("/queue")
    expect(row(page, "alone").get_by_role("button", name="Release")).to_be_visible()
    page.goto("/jobs/new")
    expect(page.locator("label:has(input[name=after])")).to_contain_text(["seeds", "alone"])
    page.goto("/volumes")
    expect(row(page, "notes")).to_contain_text("Job alone")
    page.get_by_role("link", name="seeds").click()
    expect(counts(page)).to_have_text(["Running 1", "Queued 9,999"])
    expect(page.get_by_role("table").get_by_role("link")).to_have_text([f"seeds #{index}" for index in range(25)])

    press(page, "Hold")
    press(page, "Adjust")
    confirm(page, "Save", **{"Most at once": "2"})
    press(page, "Release")
    expect(counts(page)).to_have_text(["Running 2", "Queued 9,998"])
    counts(page).first.click()
    expect(page.get_by_role("table").get_by_role("link")).to_have_text(["seeds #0", "seeds #1"])
    inspect(page, "sweep-large")

    press(page, "Cancel sweep")
    confirm(page, "Cancel sweep")
    expect(counts(page)).to_have_text(["Cancelled 10,000"])
    press(page, "Delete")
    confirm(page, "Delete")


def test_runs_are_paged_cancelled_in_bulk_and_run_again_alone(local_lab, visit):
    user = local_lab.researcher()
    user.wait(user.job("sleep 600", name="holder", type="gpu1"), "running")
    page = visit(user, "/jobs/new")
    expect(page.get_by_role("radio", name="gpu1")).to_have_accessible_description(re.compile("Would wait.+"))
    open_sweep_fields(page, "seeds", "python train.py --seed $OCEAN_SWEEP_INDEX")
    page.get_by_role("radio", name="gpu1").check()
    page.get_by_label("Repeat").fill("27")
    press(page, "Run 27 Jobs")
    expect(counts(page)).to_have_text(["Queued 27"])
    names = page.get_by_role("table").get_by_role("link")
    expect(names).to_have_count(25)
    press(page, "Later")
    expect(names).to_have_text(["seeds #25", "seeds #26"])
    inspect(page, "sweep")

    page.get_by_label("Select all").check()
    press(page, "Cancel Jobs")
    press(page.get_by_role("dialog", name="Cancel 2 Jobs?"), "Cancel Jobs")
    expect(counts(page)).to_have_text(["Cancelled 2", "Queued 25"])
    page.get_by_role("combobox", name="Status").select_option(label="Failed")
    press(page, "Clear")
    press(page, "Cancel sweep")
    confirm(page, "Cancel sweep")
    expect(counts(page)).to_have_text(["Cancelled 27"])

    page.goto("/")
    expect(names).to_have_text(["holder", "seeds"])
    names.last.click()
    expect(counts(page)).to_have_text(["Cancelled 27"])
    names.nth(7).click()
    page.get_by_role("link", name="Edit a copy").click()
    expect(page.get_by_role("textbox", name="Environment")).to_have_value("OCEAN_SWEEP_INDEX=7")
