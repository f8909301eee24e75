"""Gives tests the cluster, or skips them."""

import pytest

from tests.cluster.handle import Cluster, NoCluster

__all__ = ["Cluster", "cluster"]


@pytest.fixture(scope="session")
def cluster() -> Cluster:
    try:
        return Cluster.connect()
    except NoCluster as why:
        pytest.skip(f"NO KUBERNETES CLUSTER: {why}")
