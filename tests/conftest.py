"""Fixtures for all the tests."""

pytest_plugins = ["tests.cluster.fixtures", "tests.lab.fixtures"]
