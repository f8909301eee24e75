"""How often the nodes are reported."""

import asyncio
from collections import Counter

from ocean_workloads.runtimes.kubernetes.api import Api
from ocean_workloads.runtimes.kubernetes.background import Background
from ocean_workloads.runtimes.kubernetes.names import GPU, Names
from ocean_workloads.runtimes.kubernetes.node_reports import Node
from ocean_workloads.runtimes.kubernetes.nodes import Nodes
from ocean_workloads.runtimes.kubernetes.resources import Resources


async def test_many_changes_in_a_large_cluster_make_few_reports_and_none_is_lost():
    told = asyncio.Queue()
    nodes = Nodes(
        Api(),
        Names("ours", "ocean"),
        Background(),
        tolerance=20,
        report_changed=lambda: told.put_nowait(sum(node.gpus[0].foreign for node in nodes.reports)),
        node_lost=print,
    )
    for name in map(str, range(100)):
        nodes.by_name[name] = Node(name, {}, None, Resources(gpus=Counter({GPU: 8})), True, False, (), ())
    for name in nodes.by_name:
        nodes.withhold(name, 1)
        await asyncio.sleep(0)
    reports = 1
    while await told.get() < 100:
        reports += 1
    assert reports < 10
