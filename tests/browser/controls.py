"""Rows, buttons and dialogs, as tests use them."""

import re

from playwright.sync_api import expect


def row(page, words):
    return page.get_by_role("row").filter(has_text=words)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def choose(page, name, item):
    page.get_by_role("button", name=f"Actions for {name}").click()
    page.get_by_role("menuitem", name=item).click()


def confirm(page, action, **fields):
    dialog = page.get_by_role("dialog")
    for label, value in fields.items():
        dialog.get_by_label(label).fill(value)
    press(dialog, action)
    expect(dialog).to_have_count(0)


def pick(page, button, paths):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(paths)


def expect_error(field, words):
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_accessible_description(re.compile(words))
