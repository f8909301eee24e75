"""Keeps a cluster's proposed rules in step with its evidence, its rules and the catalog."""

from ocean_gpu_catalog import clusters, hostlists
from ocean_gpu_catalog.rules import naming, proposals
from ocean_gpu_catalog.site_tables import ClusterRow, RuleRow
from ocean_shared.contracts.gpu_sites import RuleStatus
from ocean_shared.ids import new_id
from ocean_shared.store.transaction import Transaction

MAX_PROPOSED = 1000
_NOTE_CHARACTERS = 2000


def renew(tx: Transaction, cluster: str) -> None:
    """One that is still proposed as it was keeps its id. One that grew is new, so nobody accepts more than they saw."""
    if not tx.get(ClusterRow, cluster):
        return
    dismissed = map(naming.rule_of, naming.rules(tx, cluster, RuleStatus.DISMISSED))
    found = proposals.propose(naming.namer(tx, cluster), dismissed)
    stale = {_what(row): row for row in naming.rules(tx, cluster, RuleStatus.PROPOSED)}
    added = False
    for meaning, proposal in sorted(found.items(), key=lambda each: -len(each[1].nodes))[:MAX_PROPOSED]:
        nodes = hostlists.compress(sorted(proposal.nodes))
        note = "; ".join(sorted(proposal.evidence))[:_NOTE_CHARACTERS]
        row = RuleRow(
            id=new_id("rul"), cluster=cluster, nodes=nodes, note=note, status=RuleStatus.PROPOSED, **meaning._asdict()
        )
        if kept := stale.pop(_what(row), None):
            kept.note = note
        else:
            tx.add(row)
            added = True
    for row in stale.values():
        tx.delete(row)
    if added or stale:
        clusters.changed(tx, cluster)


def _what(row: RuleRow) -> object:
    return row.type, row.nodes, row.card, row.start, row.end
