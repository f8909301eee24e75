"""Lists the spellings that do not come to one card, those with the most jobs first."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from ocean_gpu_catalog import clusters, hostlists, inventory, paging, runs
from ocean_gpu_catalog.rules import naming
from ocean_gpu_catalog.rules.history import Witness
from ocean_gpu_catalog.rules.placing import placed
from ocean_gpu_catalog.rules.site import Site
from ocean_gpu_catalog.rules.spellings import UNTYPED
from ocean_shared.clock import now
from ocean_shared.contracts.gpu_names import Certainty, Resolved, UnknownName
from ocean_shared.contracts.gpu_sites import OWN_CLUSTER
from ocean_shared.contracts.messages import Page, Paging
from ocean_shared.store.transaction import Transaction

_HOSTLIST_CHARACTERS = 2000


@dataclass
class _Open:
    named: Resolved
    nodes: set[str] = field(default_factory=set)
    jobs: int = 0
    last_seen: float = 0


_Found = tuple[str, Resolved, list[str], int, float]
"""A spelling, what it comes to, on which nodes, in how many jobs, and when last."""


def list_all(tx: Transaction, query: Paging) -> Page[UnknownName]:
    found: dict[tuple[str, str], _Open] = {}
    for cluster in {*clusters.names(tx), OWN_CLUSTER}:
        site = naming.namer(tx, cluster)
        its = _own(tx, site) if cluster == OWN_CLUSTER else (*_on_nodes(site), *_in_jobs(tx, cluster, site))
        for raw, named, nodes, jobs, last in its:
            entry = found.setdefault((cluster, raw or UNTYPED), _Open(named))
            entry.nodes.update(filter(None, nodes))
            entry.jobs, entry.last_seen = entry.jobs + jobs, max(entry.last_seen, last)
    ordered = sorted(found, key=lambda key: (-found[key].jobs, key))[paging.place(query) :]
    return paging.page((_view(*key, found[key]) for key in ordered), query)


def _is_open(site: Site, named: Resolved) -> bool:
    return named.certainty != Certainty.NOT_A_GPU and not (named.model and len(site.spellings.cards(named)) == 1)


def _own(tx: Transaction, site: Site) -> Iterator[_Found]:
    for node in inventory.current(tx).nodes:
        for pool in node.gpus:
            if _is_open(site, site.spellings.resolve(pool.name)):
                raw = pool.product or pool.resource
                yield raw, site(raw or UNTYPED, node.name), [node.name], 0, now().timestamp()


def _on_nodes(site: Site) -> Iterator[_Found]:
    for node in site.stored:
        for seen in site.seen(node):
            named = seen.named if seen.witness == Witness.DRIVER else site.at(seen.raw, node, seen.last)
            if seen.witness != Witness.JOBS and _is_open(site, named):
                yield seen.raw, named, [node], 0, seen.last


def _in_jobs(tx: Transaction, cluster: str, site: Site) -> Iterator[_Found]:
    """A shape that spans a change has its jobs counted by the database."""
    cut: list[tuple[str, Resolved, list[str]]] = []
    spans: list[runs.Span] = []
    for shape in naming.shapes(tx, cluster):
        for part in placed(site, shape):
            names = {node: site.at(part.type, node, at) for node, at in zip(part.nodes, part.moments, strict=True)}
            nodes = [node for node, named in names.items() if _is_open(site, named)]
            if nodes and part.since <= shape.first_start and shape.last_start < part.until:
                yield part.type, names[nodes[0]], nodes, shape.jobs, shape.last_start
            elif nodes and part.since <= shape.last_start:
                spans.append(runs.Span(shape.id, part.since, part.until, len(cut)))
                cut.append((part.type, names[nodes[0]], nodes))
    for place, jobs, last in runs.counts(tx, cluster, spans):
        yield *cut[place], jobs, last


def _view(cluster: str, raw: str, entry: _Open) -> UnknownName:
    nodes = hostlists.compress(sorted(entry.nodes))
    return UnknownName(
        raw=raw,
        cluster=cluster,
        certainty=entry.named.certainty,
        candidates=entry.named.candidates,
        nodes=nodes if len(nodes) <= _HOSTLIST_CHARACTERS else nodes[: _HOSTLIST_CHARACTERS - 1] + "…",
        jobs=entry.jobs,
        last_seen=datetime.fromtimestamp(entry.last_seen, UTC),
    )
