"""Keeps the cases against nodes, and acts on them."""

import logging
from collections.abc import Iterable

from sqlmodel import col, select

from ocean_quota import inventory
from ocean_quota.changes import QUEUE
from ocean_quota.nodes import black_holes, states
from ocean_quota.nodes.black_holes import WELL_SECONDS, Case, Cases, Failure, Success
from ocean_quota.nodes.tables import NodeRow
from ocean_quota.tables import ClaimRow, Stage
from ocean_shared.contracts.workloads import Kind, Workload
from ocean_shared.store.transaction import Transaction

log = logging.getLogger(__name__)


def hear_of_run(tx: Transaction, job: Workload) -> None:
    news = black_holes.outcome(job)
    if news and (isinstance(news, Success) or len(inventory.nodes(tx)) > 1):
        cases = _cases(tx)
        _keep(tx, cases, black_holes.after(cases, news))


def review(tx: Transaction, now: float) -> None:
    """Hears the Jobs that still run, which tell of doing well by no event."""
    if not (cases := _cases(tx)):
        return
    judged = black_holes.without_old(cases, now)
    for success in _running_well(tx, now):
        judged = black_holes.after(judged, success)
    _keep(tx, cases, judged)


def avoided(tx: Transaction, now: float) -> dict[str, frozenset[str]]:
    """The suspect nodes that each likeness keeps away from."""
    nodes: dict[str, frozenset[str]] = {}
    for node, case in _cases(tx).items():
        for likeness in case.avoided_by(now):
            nodes[likeness] = nodes.get(likeness, frozenset()) | {node}
    return nodes


def _cases(tx: Transaction) -> Cases:
    return dict(tx.recall(_stored_cases))


def _stored_cases(tx: Transaction) -> Cases:
    return {name: case for name, case in tx.exec(select(NodeRow.name, col(NodeRow.case))) if case}


def _running_well(tx: Transaction, now: float) -> Iterable[Success]:
    running = select(ClaimRow).filter_by(stage=Stage.HOLDING, kind=Kind.JOB)
    for claim in tx.exec(running.where(col(ClaimRow.started_at) <= now - WELL_SECONDS)):
        assert claim.placements and claim.started_at
        nodes = tuple(placement.node for placement in claim.placements.root)
        yield Success(claim.id, claim.likeness, nodes, claim.started_at, claim.started_at + WELL_SECONDS)


def _keep(tx: Transaction, before: Cases, judged: Cases) -> None:
    for node in before.keys() | judged.keys():
        was, case = before.get(node, Case()), judged.get(node, Case())
        if case == was:
            continue
        row = tx.get(NodeRow, node) or NodeRow(name=node)
        row.case = judged.get(node)
        tx.add(row)
        if was.suspect or case.suspect:
            tx.touch(QUEUE)
        if set(case.to_retry) - set(was.to_retry):
            states.announce(tx, row, "suspected")
        if case.proven and not row.set_aside:
            row.set_aside = (
                f"{case.jobs} Jobs failed on this node within a minute of starting, "
                "and the same work then ran well on another node."
            )
            log.warning("node %s is set aside, as these failed there: %s", node, _listed(case.failures))
            states.announce(tx, row, "set_aside")


def _listed(failures: Iterable[Failure]) -> str:
    return ", ".join(f"{failure.id} (attempt {failure.attempt})" for failure in failures)
