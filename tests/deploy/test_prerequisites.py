"""What happens when a program is missing and cannot be installed."""

import pytest

from ocean_deploy import prerequisites
from ocean_deploy.failures import CannotStart


@pytest.fixture
def lacking(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))  # a machine with no apt
    return lambda *packages: monkeypatch.setattr(prerequisites, "_missing", lambda runtime: list(packages))


def test_without_an_essential_one_ocean_names_it_and_does_not_start(lacking):
    lacking("bubblewrap", "slirp4netns")

    with pytest.raises(CannotStart, match="apt-get install --no-install-recommends bubblewrap slirp4netns"):
        prerequisites.ensure("local")


def test_without_another_it_says_so_and_goes_on(lacking, capsys):
    lacking("slirp4netns")

    prerequisites.ensure("local")

    assert "Ocean needs slirp4netns" in capsys.readouterr().err
