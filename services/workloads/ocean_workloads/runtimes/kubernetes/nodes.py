"""Follows the nodes and other people's pods, and decides when a node is lost."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from ocean_shared.contracts.nodes import NodeReport

from .api import Api
from .background import Background
from .names import GPU, INSTALLATION, Names
from .node_reports import Node, Tenant, reports
from .resources import Resources
from .watching import Mirror

# A report has every node, and four services read it. This keeps their share of time the same at any size.
_QUIET_SECONDS_A_NODE = 0.005


class Nodes:
    def __init__(
        self,
        api: Api,
        names: Names,
        background: Background,
        *,
        tolerance: float,
        report_changed: Callable[[], None],
        node_lost: Callable[[str], None],
    ) -> None:
        self.by_name: dict[str, Node] = {}
        self.lost: set[str] = set()
        self.reports: list[NodeReport] = []
        self._background = background
        self._tolerance = tolerance
        self._report_changed = report_changed
        self._node_lost = node_lost
        self._quiet_until = 0.0
        self._suspects: set[str] = set()
        self._leftovers: dict[str, Tenant] = {}
        self._withheld: dict[str, Tenant] = {}
        foreign = {
            "labelSelector": f"{INSTALLATION}!={names.installation}",
            "fieldSelector": "spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed",
        }
        self.nodes = Mirror(api, "/api/v1/nodes", Node.parse, self._node_changed)
        self.tenants = Mirror(api, "/api/v1/pods", Tenant.parse, lambda *_: self._report_soon(), foreign)

    def check(self, name: str) -> None:
        """Start or stop the node's clock. Also for a name that a pod bears: its node may have gone unseen."""
        if (node := self.by_name.get(name)) and node.ready:
            self._suspects.discard(name)
            self.lost.discard(name)
            self._background.cancel(("node", name))
        elif name not in self._suspects:
            self._suspects.add(name)
            self._background.after(("node", name), self._tolerance, partial(self._give_up, name))

    def count_leftover(self, uid: str, tenant: Tenant | None) -> None:
        """A pod of Ocean's own whose hold has ended takes room as a stranger's does, until it is None."""
        if self._leftovers.pop(uid, None) != tenant:
            self._report_soon()
        if tenant:
            self._leftovers[uid] = tenant

    def withhold(self, node: str, gpus: int) -> None:
        tenant = Tenant(node, Resources(gpus=Counter({GPU: gpus})))
        if self._withheld.get(node) != tenant:
            self._withheld[node] = tenant
            self._report_soon()

    def report(self) -> None:
        tenants = [*self.tenants.items.values(), *self._leftovers.values(), *self._withheld.values()]
        current = reports(self.by_name.values(), tenants)
        self._quiet_until = time.monotonic() + len(current) * _QUIET_SECONDS_A_NODE
        if current != self.reports:
            self.reports = current
            self._report_changed()

    def _node_changed(self, node: Node, gone: bool) -> None:
        if gone:
            self.by_name.pop(node.name, None)
            if node.name in self.lost:  # which now is final
                self._node_lost(node.name)
        else:
            self.by_name[node.name] = node
        self.check(node.name)
        self._report_soon()

    def _give_up(self, name: str) -> None:
        self.lost.add(name)
        self._node_lost(name)

    def _report_soon(self) -> None:
        """Once for a whole relist, rather than once for each object in it."""

        async def report() -> None:
            await asyncio.sleep(self._quiet_until - time.monotonic())
            self.report()

        self._background.run("report", report)
