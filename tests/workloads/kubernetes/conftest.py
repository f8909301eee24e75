"""Gives a test a namespace of its own on the cluster."""

import pytest

from tests.workloads.kubernetes.lab import Lab


@pytest.fixture
async def lab(cluster):
    lab = Lab(cluster)
    await lab.open()
    yield lab
    await lab.close()


@pytest.fixture
def sealed(cluster):
    """For tests that break nodes, or count on the sealed cluster's GPUs and storage."""
    if cluster.state is None:
        pytest.skip("needs the sealed cluster")
    return cluster.state
