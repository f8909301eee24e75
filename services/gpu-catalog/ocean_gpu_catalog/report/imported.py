"""The hours of imported jobs. Each shape is named once for each span of time, and the database adds up the jobs."""

from collections import defaultdict
from typing import NamedTuple

from ocean_gpu_catalog import clusters, runs
from ocean_gpu_catalog.report.sums import Use, weight
from ocean_gpu_catalog.rules import naming
from ocean_gpu_catalog.rules.placing import placed
from ocean_gpu_catalog.rules.site import Site
from ocean_shared.contracts.gpu_sites import ReportBy, ReportQuery
from ocean_shared.store.transaction import Transaction

UNTYPED = "untyped"


class Kind(NamedTuple):
    model: str
    fraction: float
    weight: float | None


def uses(tx: Transaction, query: ReportQuery, since: float, until: float) -> list[Use]:
    found = []
    for cluster in clusters.names(tx, query.cluster):
        kinds, spans = _spans(tx, cluster, since, until)
        for number, user, hours in runs.hours(tx, cluster, spans, ReportBy.USER in query.by):
            model, fraction, each = kinds[number]
            found.append(Use(cluster, user, model, hours * fraction, None if each is None else hours * each))
    return found


def _spans(tx: Transaction, cluster: str, since: float, until: float) -> tuple[list[Kind], list[runs.Span]]:
    site = naming.namer(tx, cluster)
    numbers: dict[Kind, int] = {}
    known: dict[tuple[str, str, float], int] = {}
    spans: list[runs.Span] = []
    for shape in naming.shapes(tx, cluster):
        for part in placed(site, shape) if shape.first_start < until else ():
            first, last = max(part.since, since), min(part.until, until)
            gpus: defaultdict[int, float] = defaultdict(float)
            for node, moment in zip(part.nodes, part.moments, strict=True) if first < last else ():
                if (key := (part.type, node, moment)) not in known:
                    known[key] = numbers.setdefault(_kind(site, *key), len(numbers))
                gpus[known[key]] += part.gpus
            spans += [runs.Span(shape.id, first, last, *each) for each in gpus.items()]
    return list(numbers), spans


def _kind(site: Site, type: str, node: str, moment: float) -> Kind:
    named = site.at(type, node, moment)
    return Kind(named.name or type or UNTYPED, named.fraction or 1, weight(named))
