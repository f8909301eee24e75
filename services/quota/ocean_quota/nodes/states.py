"""Which nodes take no new work, and the admin's say in that."""

from collections.abc import Sequence

from sqlmodel import col, select

from ocean_quota import inventory
from ocean_quota.changes import QUEUE
from ocean_quota.nodes.tables import NodeRow
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.gpu_catalog import Node
from ocean_shared.contracts.messages import About, Caller, Ref
from ocean_shared.contracts.scheduling import NODE, FailedAttempt, NodeState
from ocean_shared.contracts.workloads import Stop
from ocean_shared.problems import refusal
from ocean_shared.store import acts
from ocean_shared.store.transaction import Transaction

Closures = dict[str, tuple[str, str]]
"""By node: the word for why it takes no work, and a note."""


def drain(tx: Transaction, caller: Caller, stop: About[Stop]) -> NodeState:
    row = _load(tx, stop.id)
    if row.drained != stop.body.reason:
        row.drained = stop.body.reason
        announce(tx, row, "drained", caller)
        acts.record(tx, caller, AuditAction.NODE_DRAINED, row.name, row.name, detail=row.drained)
    return _view(row)


def resume(tx: Transaction, caller: Caller, node: Ref) -> NodeState:
    row = _load(tx, node.id)
    if row.drained is not None or row.set_aside or row.case:
        row.drained, row.set_aside, row.case = None, None, None
        announce(tx, row, "resumed", caller)
        acts.record(tx, caller, AuditAction.NODE_RESUMED, row.name, row.name)
    return _view(row)


def announce(tx: Transaction, row: NodeRow, verb: str, by: Caller | None = None) -> None:
    row.version += 1
    tx.add(row)
    tx.emit(NODE, verb, _view(row), by)
    tx.touch(QUEUE)


def closures(tx: Transaction) -> Closures:
    closed = select(NodeRow.name, NodeRow.drained, NodeRow.set_aside).where(
        col(NodeRow.drained).is_not(None) | col(NodeRow.set_aside).is_not(None)
    )
    return {
        name: ("set aside", evidence) if drained is None and evidence else ("drained", drained or evidence or "")
        for name, drained, evidence in tx.exec(closed)
    }


def marked(nodes: Sequence[Node], closed: Closures) -> list[Node]:
    return [
        node.model_copy(update={"unavailable": closed[node.name][0]}) if node.name in closed else node for node in nodes
    ]


def _load(tx: Transaction, name: str) -> NodeRow:
    if row := tx.get(NodeRow, name):
        return row
    if not inventory.has_node(tx, name):
        raise refusal(404, "not_found", "There is no such node. Check its name: `ocean admin node list`.")
    return NodeRow(name=name)


def _view(row: NodeRow) -> NodeState:
    retry = [FailedAttempt(id=each.id, attempt=each.attempt) for each in (row.case.to_retry if row.case else ())]
    return NodeState(name=row.name, version=row.version, drained=row.drained, set_aside=row.set_aside, retry=retry)
