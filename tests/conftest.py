"""Fixtures for all the tests."""

import gc
import signal

import pytest

pytest_plugins = ["tests.cluster.fixtures", "tests.lab.fixtures", "tests.lab.stores"]

# A shell starts background commands with SIGINT ignored, and their children inherit that. A handler is not inherited,
# so with one in place here the programs under test hear Ctrl-C as they would in a terminal.
signal.signal(signal.SIGINT, signal.default_int_handler)
# By default the collector walks every service's modules again and again, for a sixth of this process's time.
gc.set_threshold(50_000, 20, 100)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "cluster" in item.fixturenames:
            item.add_marker(pytest.mark.kubernetes)
