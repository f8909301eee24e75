"""Stores a batch of facts, and counts what was new."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ocean_gpu_catalog import bulk
from ocean_gpu_catalog.bulk import BOOLEAN, INTEGER, TEXT
from ocean_gpu_catalog.formats.facts import NodeGpus, Unreadable
from ocean_gpu_catalog.imports import merging
from ocean_gpu_catalog.imports.merging import Detail, PlainRun, Run, Stretch
from ocean_gpu_catalog.rules.shapes import Gpus, nodes_of
from ocean_shared.contracts.gpu_imports import Format
from ocean_shared.store.transaction import Transaction

_SIGHTING = {"node": TEXT, "type": TEXT, "source": TEXT, "by_driver": BOOLEAN, "mig": TEXT, "memory_mib": INTEGER}
_ENOUGH_SHIFTED = 3
"""A requeued job may well run as long again, a round number of minutes later."""
_Sighted = tuple[str, str, str, bool, str, int]


def sightings(tx: Transaction, cluster: str, format: Format, facts: Sequence[NodeGpus]) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    known = _known_sightings(tx, cluster, format, {fact.node for fact in facts})
    changed = {}
    for fact in facts:
        key = (fact.node, fact.type, format.value, fact.by_driver, fact.mig or "", fact.memory_mib or 0)
        before, known[key] = known[key], merging.with_stretch(known[key], Stretch(int(fact.first), int(fact.last), 1))
        outcomes[_outcome(before, known[key])] += 1
        if before != known[key]:
            changed[key] = known[key]
    _put_sightings(tx, cluster, changed)
    return outcomes


def runs(tx: Transaction, cluster: str, facts: Sequence[PlainRun]) -> Counter[str]:
    shapes = _shape_ids(tx, cluster, facts)
    times = Counter(fact[0] for fact in facts)
    stored = _known_runs(tx, cluster, list(times))
    rows = [(cluster, job, start, end, ended, user, shapes[spelt]) for job, start, end, ended, user, spelt in facts]
    # Most are new, and need no merging.
    new: list[Any] = [row for row in rows if times[row[1]] == 1 and row[1] not in stored]
    outcomes = Counter(added=len(new))
    changed: dict[str, list[Run]] = {}
    shifts: Counter[int | None] = Counter()
    details = _details(tx, shapes, stored)
    for _, job, *fields in (row for row in rows if times[row[1]] > 1 or row[1] in stored):
        before, run = changed.get(job) or stored.get(job, []), Run._make(fields)
        if known := stored.get(job):
            shifts[0 if run in known else merging.zone_shift(known, run)] += 1
        after = before if run in before else merging.with_run(before, run, details)
        outcomes[_outcome(before, after)] += 1
        if before != after:
            changed[job] = after
    _require_same_zone(shifts)
    new += [(cluster, job, *run) for job, its in changed.items() for run in its]
    replaced = [job for job in changed if job in stored]
    gone = f"DELETE FROM runs WHERE cluster = :cluster AND job {bulk.among(tx)}"
    bulk.run(tx, gone, replaced, cluster=cluster)
    bulk.insert(tx, "runs", ("cluster", "job", *Run._fields), new)
    _tally(tx, cluster, shapes, new, Counter(run.shape for job in replaced for run in stored[job]))
    return outcomes


def _require_same_zone(shifts: Counter[int | None]) -> None:
    for shift, jobs in shifts.most_common(1):
        if shift and jobs >= _ENOUGH_SHIFTED:
            raise Unreadable(
                f"Jobs of this file were imported before with times {abs(shift) / 3600:g} h apart, "
                "and would count twice. Give the file's time zone. "
                "If the earlier one was wrong, delete the cluster and import its files again."
            )


def _tally(
    tx: Transaction, cluster: str, shapes: dict[tuple[str, Gpus], int], new: Sequence[Any], dropped: Counter[int]
) -> None:
    starts: defaultdict[int, list[int]] = defaultdict(list)
    for _, _, since, _, _, _, shape in new:
        starts[shape].append(since)
    more = {shape: Stretch(min(its), max(its), len(its) - dropped.pop(shape, 0)) for shape, its in starts.items()}
    _count_jobs(tx, more, dropped)
    _sight_jobs(tx, cluster, {spelt: more[shape] for spelt, shape in shapes.items() if shape in more})


def _outcome(before: Sequence[object], after: Sequence[object]) -> str:
    return "added" if len(after) > len(before) else "unchanged" if before == after else "updated"


@lru_cache(maxsize=4096)
def _text(gpus: Gpus) -> str:
    return json.dumps(sorted(gpus))


def _shape_ids(tx: Transaction, cluster: str, facts: Sequence[PlainRun]) -> dict[tuple[str, Gpus], int]:
    starts = {spelt: start for _, start, _, _, _, spelt in facts}
    rows = [(place, nodes, _text(gpus), start) for place, ((nodes, gpus), start) in enumerate(starts.items())]
    given = bulk.given(tx, place=INTEGER, nodes=TEXT, gpus=TEXT, start=INTEGER)
    same = "s.cluster = :cluster AND s.nodes = g.nodes AND s.gpus = g.gpus"
    add = f"""INSERT INTO shapes (cluster, nodes, gpus, jobs, first_start, last_start)
        SELECT CAST(:cluster AS TEXT), nodes, gpus, 0, min(start), min(start) FROM ({given}) g
        WHERE NOT EXISTS (SELECT 1 FROM shapes s WHERE {same}) GROUP BY nodes, gpus ORDER BY min(place)"""
    bulk.run(tx, add, rows, cluster=cluster)
    ids = dict(bulk.fetch(tx, ["place", "id"], f"({given}) g CROSS JOIN shapes s WHERE {same}", rows, cluster=cluster))
    return {spelt: ids[place] for place, spelt in enumerate(starts)}


def _details(tx: Transaction, shapes: dict[tuple[str, Gpus], int], stored: dict[str, list[Run]]) -> dict[int, Detail]:
    details = {id: merging.detail(*spelt) for spelt, id in shapes.items()}
    others = list({run.shape for its in stored.values() for run in its} - details.keys())
    found = bulk.fetch(tx, ["id", "nodes", "gpus"], f"shapes WHERE id {bulk.among(tx, INTEGER)}", others)
    return details | {id: merging.detail(nodes, json.loads(gpus)) for id, nodes, gpus in found}


def _known_runs(tx: Transaction, cluster: str, jobs: Sequence[str]) -> dict[str, list[Run]]:
    known: dict[str, list[Run]] = {}
    source = f"runs WHERE cluster = :cluster AND job {bulk.among(tx)}"
    for job, *run in sorted(bulk.fetch(tx, ["job", *Run._fields], source, jobs, cluster=cluster)):
        known.setdefault(job, []).append(Run(*run))
    return known


def _count_jobs(tx: Transaction, more: dict[int, Stretch], fewer: Counter[int]) -> None:
    count = f"""UPDATE shapes SET jobs = jobs + g.times,
            first_start = least(first_start, coalesce(g.since, first_start)),
            last_start = greatest(last_start, coalesce(g.until, last_start))
        FROM ({bulk.given(tx, shape=INTEGER, since=INTEGER, until=INTEGER, times=INTEGER)}) g WHERE id = g.shape"""
    rows: list[object] = [(shape, *stretch) for shape, stretch in more.items()]
    bulk.run(tx, count, rows + [(shape, None, None, -jobs) for shape, jobs in fewer.items()])


def _sight_jobs(tx: Transaction, cluster: str, starts: dict[tuple[str, Gpus], Stretch]) -> None:
    """From a type's first job on a node to its last. Several types over several nodes do not say which is where."""
    new: defaultdict[_Sighted, list[Stretch]] = defaultdict(list)
    source = Format.SACCT.value
    for (hostlist, gpus), stretch in starts.items():
        nodes = nodes_of(hostlist)
        for type, _ in gpus if 1 in (len(nodes), len(gpus)) else [("", 0)]:
            for node in filter(None, nodes):
                new[node, type, source, False, "", 0].append(stretch)
    known = _known_sightings(tx, cluster, Format.SACCT, {key[0] for key in new})
    _put_sightings(tx, cluster, {key: [merging.joined(*known[key], *its)] for key, its in new.items()})


def _known_sightings(tx: Transaction, cluster: str, format: Format, nodes: set[str]) -> dict[_Sighted, list[Stretch]]:
    known: defaultdict[_Sighted, list[Stretch]] = defaultdict(list)
    source = f"sightings WHERE cluster = :cluster AND source = :format AND node {bulk.among(tx)}"
    columns = [*_SIGHTING, *Stretch._fields]
    for *key, since, until, times in bulk.fetch(tx, columns, source, list(nodes), cluster=cluster, format=format.value):
        known[tuple(key)].append(Stretch(since, until, times))
    return known


def _put_sightings(tx: Transaction, cluster: str, changed: dict[_Sighted, list[Stretch]]) -> None:
    key, columns = ", ".join(_SIGHTING), [*_SIGHTING, *Stretch._fields]
    gone = f"DELETE FROM sightings WHERE cluster = :cluster AND ({key}) IN ({bulk.given(tx, **_SIGHTING)})"
    bulk.run(tx, gone, list(changed), cluster=cluster)
    rows = [(cluster, *key, *stretch) for key, its in changed.items() for stretch in its]
    bulk.insert(tx, "sightings", ("cluster", *columns), rows)
