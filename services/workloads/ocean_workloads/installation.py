"""This Ocean's identity, and the nodes that its runtime last reported."""

import secrets

import sqlalchemy as sa
from sqlalchemy.orm import defer
from sqlmodel import select

from ocean_shared.contracts.messages import Caller, Nothing
from ocean_shared.contracts.nodes import NODES, NodeReport, NodeReports
from ocean_shared.store.transaction import Transaction
from ocean_workloads.runtimes.port import RuntimeUnavailable
from ocean_workloads.settings import RuntimeName
from ocean_workloads.tables import InstallationRow
from ocean_workloads.volumes.tables import VolumeRow

# Every submission loads the row, and would else parse all the nodes.
_BUT_NODES = select(InstallationRow).options(defer(sa.inspect(InstallationRow).attrs.nodes.class_attribute))


def load(tx: Transaction) -> InstallationRow:
    return tx.exec(_BUT_NODES).one()


def establish(tx: Transaction, runtime: RuntimeName) -> InstallationRow:
    row = tx.exec(select(InstallationRow)).first()
    if not row:
        nodes = NodeReports(version=0, nodes=[])
        row = InstallationRow(id=secrets.token_hex(4), secret=secrets.token_hex(32), runtime=runtime, nodes=nodes)
        tx.add(row)
    if row.runtime != runtime and (row.seeded or tx.exec(select(VolumeRow)).first()):
        raise RuntimeUnavailable(
            f"This data folder belongs to the {row.runtime} runtime. Start with `--runtime {row.runtime}`, "
            "or give another folder with `--data`."
        )
    row.runtime = runtime
    return row


def record_nodes(tx: Transaction, nodes: list[NodeReport]) -> None:
    row = load(tx)
    if nodes != row.nodes.nodes:
        row.nodes = NodeReports(version=row.nodes.version + 1, nodes=nodes)
        tx.emit(NODES, "observed", row.nodes)


def nodes(tx: Transaction, caller: Caller, _: Nothing) -> NodeReports:
    return load(tx).nodes
