"""Each node's GPUs as its agent last saw them, and whether that agent answers."""

from dataclasses import replace

from sqlmodel import select

from ocean_monitor.tables import NodeRow
from ocean_shared.clock import now
from ocean_shared.contracts.efficiency import GPU_HEALTH, NodeGpus
from ocean_shared.contracts.messages import Caller, Page, Paging
from ocean_shared.contracts.readings import GpuState, Report, Trouble
from ocean_shared.ids import new_id
from ocean_shared.store.queries import page
from ocean_shared.store.transaction import Transaction


def list_nodes(tx: Transaction, caller: Caller, paging: Paging) -> Page[NodeGpus]:
    return page(tx, select(NodeRow), paging, lambda row: row.state)


def silences(tx: Transaction) -> dict[str, str]:
    return {row.name: row.state.problem or "" for row in tx.exec(select(NodeRow).where(NodeRow.silent))}


def hear(tx: Transaction, node: str, report: Report) -> None:
    row = _row(tx, node)
    row.silent = False
    gpus = report.gpus
    if report.no_gpus_because and not gpus:  # as after a restart of the agent, which has then seen none of them well
        gpus = _unknown([gpu for gpu in row.state.gpus if gpu.trouble and not gpu.simulated])
    _change(tx, row, heard_at=now(), problem=report.no_gpus_because, gpus=gpus)


def miss(tx: Transaction, node: str, cause: str) -> None:
    """A GPU in trouble stays so until it is seen well."""
    row = _row(tx, node)
    row.silent = True
    _change(tx, row, problem=cause, gpus=_unknown(row.state.gpus))


def keep_only(tx: Transaction, nodes: set[str]) -> None:
    for name in set(tx.exec(select(NodeRow.name))) - nodes:
        _change(tx, row := _row(tx, name), problem=None, gpus=[])
        tx.delete(row)


def _row(tx: Transaction, node: str) -> NodeRow:
    if not (row := tx.exec(select(NodeRow).where(NodeRow.name == node)).first()):
        state = NodeGpus(node=node, version=0, heard_at=None, problem=None, gpus=[])
        tx.add(row := NodeRow(id=new_id("node"), name=node, state=state))
    return row


def _change(tx: Transaction, row: NodeRow, **values: object) -> None:
    before, row.state = row.state, row.state.model_copy(update=values)
    was, troubles = _troubles(before.gpus), _troubles(row.state.gpus)
    let_go = _unheld(before.gpus) != _unheld(row.state.gpus)
    if was != troubles or let_go or bool(before.problem) != bool(row.state.problem):
        # From the clock, so that it goes on rising when a node is forgotten and comes back.
        row.state.version = max(before.version + 1, int(now().timestamp() * 1000))
        row.state.newly_troubled = sorted(uuid for uuid, _ in troubles - was)
        tx.emit(GPU_HEALTH, "changed", row.state)


def _unknown(gpus: list[GpuState]) -> list[GpuState]:
    return [replace(gpu, use=None, memory_bytes=None, watts=None, celsius=None) for gpu in gpus]


def _troubles(gpus: list[GpuState]) -> set[tuple[str, Trouble]]:
    return {(gpu.uuid, gpu.trouble) for gpu in gpus if gpu.trouble}


def _unheld(gpus: list[GpuState]) -> set[str]:
    """Those in trouble that would count as free, were they not withheld."""
    return {gpu.uuid for gpu in gpus if gpu.trouble and not gpu.workloads and not gpu.allotted_elsewhere}
