"""Browsers for tests."""

import pytest

from tests.browser.chromium import chromium
from tests.browser.visit import Visit


# Not for the whole session: while Playwright is up, this thread can run no other event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, local_lab):
    """`visit(user, path)` gives a page, signed in as the user unless that is None. Options go to its context."""
    visits = []

    def open_page(user, path="/", url=None, **options):
        visits.append(Visit(browser, url or local_lab.url, user, **options))
        visits[-1].page.goto(path)
        return visits[-1].page

    yield open_page
    for each in visits:
        each.context.close()
    local_lab.end_workloads()
    assert [fault for each in visits for fault in each.faults] == []
