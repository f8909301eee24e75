"""What every list does: paging, wrong filters, and long text."""

from playwright.sync_api import expect

from tests.browser.visit import inspect


def test_paging_survives_a_reload_and_steps_back_from_a_page_that_was_emptied(local_lab, visit):
    user = local_lab.researcher()
    oldest, *_ = [user.create("/volumes", name=f"v{number:02}", size="1Gi") for number in range(51)]
    page = visit(user, "/volumes")
    first_row = page.get_by_role("row").nth(1)
    for name in ("v50", "v25"):
        expect(first_row).to_contain_text(name)
        expect(first_row).to_be_in_viewport()
        page.get_by_role("button", name="Older").click()
    expect(first_row).to_contain_text("v00")
    page.reload()
    expect(first_row).to_contain_text("v00")

    user.delete(f"/volumes/{oldest['id']}")

    expect(first_row).to_contain_text("v25")
    page.goto("/volumes?status=unheard-of")
    page.get_by_role("button", name="Clear").click()
    expect(first_row).to_contain_text("v50")


def test_the_longest_names_and_reasons_keep_a_row_within_the_window(local_lab, visit):
    user = local_lab.researcher()
    user.create("/volumes", name="v" * 63, size="1Gi")
    user.wait(user.instance(name="running", volumes=["v" * 63], type="gpu1"), "running")
    user.act(f"/instances/{user.instance(name='i' * 63, volumes=['v' * 63])['id']}/stop", reason="because " * 250)
    page = visit(user, "/instances", viewport={"width": 920, "height": 600})

    expect(page.get_by_role("row", name="because")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    inspect(page, "instances-long")
