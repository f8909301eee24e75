"""Lists the conflicts: labels first, then nodes, then jobs."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain

from ocean_gpu_catalog import clusters, inventory, paging, runs
from ocean_gpu_catalog.audit import jobs, judging, labels
from ocean_gpu_catalog.audit.judging import Verdict
from ocean_gpu_catalog.rules import naming
from ocean_shared.contracts.efficiency import NodeGpus
from ocean_shared.contracts.gpu_sites import OWN_CLUSTER, Conflict, ConflictFilter, ConflictKind, Conflicts, Sighting
from ocean_shared.store.transaction import Transaction

MAX_EVIDENCE = 20


def list_all(tx: Transaction, query: ConflictFilter, reports: Sequence[NodeGpus] | None) -> Conflicts:
    """The counts are of all kinds, whichever is asked for. `reports` is None where they could not be had."""
    found: list[tuple[ConflictKind, str, str, Verdict]] = []
    suspects: dict[str, list[jobs.Suspect]] = {}
    if reports and query.cluster in (None, OWN_CLUSTER):
        own = labels.verdicts(naming.namer(tx, OWN_CLUSTER), inventory.current(tx).nodes, reports)
        found += [(ConflictKind.LABEL, OWN_CLUSTER, *each) for each in own]
    for cluster in clusters.names(tx, query.cluster):
        site = naming.namer(tx, cluster)
        for node in sorted(site.stored):
            found += [(ConflictKind.SEVERAL_CARDS, cluster, node, each) for each in judging.verdicts(site.seen(node))]
        suspects[cluster] = list(jobs.suspects(site, naming.shapes(tx, cluster)))
    numbers = {cluster: _count(tx, cluster, its) for cluster, its in suspects.items()}
    counts = {kind: sum(each[0] == kind for each in found) for kind in ConflictKind}
    counts[ConflictKind.JOB] = sum(numbers.values())
    if reports is None:
        del counts[ConflictKind.LABEL]

    found = [each for each in found if query.kind in (None, each[0])]
    skip = paging.place(query)
    parts: list[Iterator[Conflict]] = [(_conflict(*each) for each in found[skip:])]
    skip -= len(found)
    for cluster, number in numbers.items():
        if query.kind in (None, ConflictKind.JOB) and number > max(skip, 0):
            parts.append(_jobs(tx, cluster, suspects[cluster], max(skip, 0), query.limit + 1))
        skip -= number
    return Conflicts(**dict(paging.page(chain(*parts), query)), counts=counts)


def _spans(suspects: Sequence[jobs.Suspect]) -> list[runs.Span]:
    return [runs.Span(each.shape, each.since, each.until, place) for place, each in enumerate(suspects)]


def _count(tx: Transaction, cluster: str, suspects: Sequence[jobs.Suspect]) -> int:
    return sum(number for _, number, _ in runs.counts(tx, cluster, _spans(suspects)))


def _jobs(tx: Transaction, cluster: str, suspects: Sequence[jobs.Suspect], skip: int, limit: int) -> Iterator[Conflict]:
    for place, job, since in runs.begun(tx, cluster, _spans(suspects), skip, limit):
        yield _conflict(
            ConflictKind.JOB, cluster, suspects[place].node, suspects[place].verdict._replace(at=since), job
        )


def _conflict(kind: ConflictKind, cluster: str, node: str, verdict: Verdict, job: str | None = None) -> Conflict:
    what = repr((kind.value, cluster, node, (job, verdict.at) if job else verdict.judgement.value))
    evidence = [
        Sighting(
            raw=seen.raw,
            name=seen.named.name,
            source=seen.source,
            first=_time(seen.first),
            last=_time(seen.last),
            times=max(seen.times, 1),
        )
        for seen in verdict.evidence[:MAX_EVIDENCE]
    ]
    return Conflict(
        id="con-" + hashlib.sha256(what.encode()).hexdigest()[:18],
        kind=kind,
        judgement=verdict.judgement,
        cluster=cluster,
        node=node,
        job=job,
        at=_time(verdict.at),
        detail=verdict.detail,
        evidence=evidence,
    )


def _time(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC)
