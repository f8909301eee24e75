"""Leaves the shared labs empty for the next test."""

import pytest


@pytest.fixture(autouse=True)
def _tidy(request):
    labs = [
        request.getfixturevalue(name) for name in ("lab", "local_lab", "kubernetes_lab") if name in request.fixturenames
    ]
    yield
    for lab in labs:
        lab.end_workloads()


@pytest.fixture
def user(lab):
    return lab.researcher()
