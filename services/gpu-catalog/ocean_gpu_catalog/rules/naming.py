"""Loads what naming on a cluster needs."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC
from functools import lru_cache
from zoneinfo import ZoneInfo

from sqlmodel import select

from ocean_gpu_catalog import bulk, clusters, hostlists
from ocean_gpu_catalog.cards import store
from ocean_gpu_catalog.names import resolve
from ocean_gpu_catalog.rules.rule import Rule
from ocean_gpu_catalog.rules.shapes import Gpus, Shape
from ocean_gpu_catalog.rules.site import Site, Stored
from ocean_gpu_catalog.site_tables import ClusterRow, RuleRow
from ocean_shared.contracts.gpu_names import Names, Resolutions
from ocean_shared.contracts.gpu_sites import RuleStatus
from ocean_shared.contracts.messages import Caller
from ocean_shared.days import require_day
from ocean_shared.problems import invalid
from ocean_shared.store.transaction import Transaction

_ANSWER_BYTES = 1_000_000


def namer(tx: Transaction, cluster: str, only_node: str | None = None) -> Site:
    """Call the result with a spelling, a node, a day and perhaps the memory in MiB."""
    row = tx.get(ClusterRow, cluster)
    stored: defaultdict[str, list[Stored]] = defaultdict(list)
    source = "sightings WHERE cluster = :cluster" + ("" if only_node is None else " AND node = :node")
    for node, *seen in bulk.fetch(tx, ["node", *Stored._fields], source, cluster=cluster, node=only_node):
        stored[node].append(Stored(*seen))
    active = [rule_of(rule) for rule in rules(tx, cluster, RuleStatus.ACTIVE)]
    return Site(store.catalog(tx), ZoneInfo(row.timezone) if row else UTC, active, dict(stored))


def rules(tx: Transaction, cluster: str, status: RuleStatus) -> list[RuleRow]:
    return list(tx.exec(select(RuleRow).filter_by(cluster=cluster, status=status).order_by(RuleRow.id)))


def rule_of(row: RuleRow) -> Rule:
    nodes = frozenset(hostlists.expand(row.nodes)) if row.nodes else None
    return Rule(row.id, row.type.casefold() if row.type else None, nodes, row.card, row.start, row.end)


def shapes(tx: Transaction, cluster: str) -> Iterator[Shape]:
    """Those that jobs have."""
    source = "shapes WHERE cluster = :cluster AND jobs > 0"
    for id, nodes, gpus, *jobs in bulk.fetch(tx, Shape._fields, source, cluster=cluster):
        yield Shape(id, nodes, _gpus(gpus), *jobs)


@lru_cache(maxsize=4096)
def _gpus(text: str) -> Gpus:
    return tuple(map(tuple, json.loads(text)))


def resolve_all(tx: Transaction, caller: Caller, asked: Names) -> Resolutions:
    require_day(asked.day, "day")
    if asked.cluster:
        clusters.require(tx, asked.cluster)
        site = namer(tx, asked.cluster, asked.node or "")
        answer = Resolutions(items=[site(name, asked.node, asked.day) for name in asked.names])
    elif asked.node or asked.day:
        raise invalid("invalid", "A node or a day means something only on a cluster. Name the cluster too.", "cluster")
    else:
        catalog = store.catalog(tx)
        answer = Resolutions(items=[resolve(name, catalog) for name in asked.names])
    if len(answer.model_dump_json().encode()) > _ANSWER_BYTES:
        raise invalid("answer_too_large", "The answer would be over 1 MB. Ask for fewer names at once.", "names")
    return answer
