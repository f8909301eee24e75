"""Fixtures for the local runtime."""

import pytest

from tests.workloads.local.machine import Login, Machine


@pytest.fixture
async def machine(tmp_path):
    # Longer than a socket's path may be, and closed to other users, as Ocean's data folder can be.
    folder = tmp_path / ("오션's data " + "x" * 110)
    folder.mkdir(0o700)
    async with Machine(folder, simulated_gpus="A100-80GB:3,V100-32GB:1") as machine:
        yield machine


@pytest.fixture
def login(tmp_path):
    return Login(tmp_path / "login")


@pytest.fixture
def needs(machine):
    """Skips where the runtime itself says that the machine falls short."""

    def skip_if_limited(*words):
        for sentence in machine.runtime.limitations():
            if all(word in sentence for word in words):
                pytest.skip(sentence)

    return skip_if_limited
