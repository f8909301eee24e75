"""The default instance types fit the nodes that they were made for."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ocean_shared.contracts.gpu_catalog import Node, Pool
from ocean_shared.quantities import GIB
from ocean_workloads.offer.default_types import suggest


def node(cpus, memory_gib, gpus):
    pool = Pool(product="x", name="A100-80GB", model="A100", memory_gb=80, count=gpus)
    return Node(name="n", millicpus=cpus * 1000, memory_bytes=memory_gib * GIB, gpus=[pool] if gpus else [])


def test_a_large_server_gets_round_shares():
    types = [kind for family in suggest([node(128, 1024, 8)]).values() for kind in family]

    assert [(kind.name, kind.cpus, kind.memory // GIB, kind.gpus) for kind in types] == [
        ("cpu-small", 1, 4, 0),
        ("cpu-large", 16, 64, 0),
        ("a100-80gb-x1", 12, 102, 1),
        ("a100-80gb-x2", 25, 204, 2),
        ("a100-80gb-x4", 51, 409, 4),
        ("a100-80gb-x8", 102, 819, 8),
    ]


@settings(derandomize=True, database=None)
@given(st.integers(1, 256), st.integers(1, 2048), st.integers(1, 16))
def test_any_gpu_type_can_fill_its_node(cpus, memory_gib, gpus):
    for kind in suggest([node(cpus, memory_gib, gpus)])["A100-80GB"]:
        side_by_side = gpus // kind.gpus
        assert side_by_side and kind.cpus * side_by_side <= cpus and kind.memory * side_by_side <= memory_gib * GIB
