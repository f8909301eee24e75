"""Labs for tests. `lab` runs a test on each runtime."""

import pytest

from tests.lab.lab import Lab

RUNTIMES = ["local", pytest.param("kubernetes", marks=pytest.mark.kubernetes)]


def _watched(lab):
    with lab.running():
        yield lab
    assert "Traceback" not in lab.server.output, lab.server.output


@pytest.fixture(scope="session")
def local_lab(tmp_path_factory):
    yield from _watched(Lab(tmp_path_factory.mktemp("local")))


@pytest.fixture(scope="session")
def kubernetes_lab(tmp_path_factory, cluster):
    yield from _watched(Lab(tmp_path_factory.mktemp("kubernetes"), cluster))


@pytest.fixture(scope="session", params=RUNTIMES)
def lab(request):
    return request.getfixturevalue(f"{request.param}_lab")


@pytest.fixture(params=RUNTIMES)
def own_lab(request, tmp_path):
    """For a test that stops or kills the server."""
    cluster = request.getfixturevalue("cluster") if request.param == "kubernetes" else None
    with Lab(tmp_path, cluster).running() as lab:
        yield lab
