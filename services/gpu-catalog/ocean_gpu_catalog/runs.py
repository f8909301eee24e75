"""Queries on imported jobs. The caller judges each shape once for each span of time, and SQL finds the jobs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ocean_gpu_catalog import bulk
from ocean_gpu_catalog.bulk import FLOAT, INTEGER
from ocean_shared.store.transaction import Transaction

_BEGUN = "s.since <= r.since AND r.since < s.until"
_RUNNING = "s.since < r.until AND r.since < s.until"


class Span(NamedTuple):
    shape: int
    since: float
    until: float
    tag: int
    """The caller's own number for it."""
    gpus: float = 1


def hours(tx: Transaction, cluster: str, spans: Sequence[Span], by_user: bool) -> list[Any]:
    """The tag, the user or "", and the GPU-hours within the spans."""
    summed = "sum(s.gpus * (least(r.until, s.until) - greatest(r.since, s.since))) / 3600.0"
    return _query(
        tx, cluster, spans, ["tag", "r.user" if by_user else "CAST('' AS TEXT)", summed], _RUNNING, "GROUP BY 1, 2"
    )


def counts(tx: Transaction, cluster: str, spans: Sequence[Span]) -> list[Any]:
    """The tag, how many jobs began within its spans, and when the last did."""
    return _query(tx, cluster, spans, ["tag", "count(*)", "max(r.since)"], _BEGUN, "GROUP BY 1")


def begun(tx: Transaction, cluster: str, spans: Sequence[Span], skip: int, limit: int) -> list[Any]:
    """The tag, id and start of each job that began within the spans."""
    page = f"ORDER BY r.job, r.since LIMIT {limit:d} OFFSET {skip:d}"
    return _query(tx, cluster, spans, ["tag", "job", "r.since"], _BEGUN, page)


def _query(tx: Transaction, cluster: str, spans: Sequence[Span], columns: list[str], when: str, rest: str) -> list[Any]:
    # CROSS JOIN has SQLite read the jobs in the order that they are stored in.
    given = bulk.given(tx, shape=INTEGER, since=FLOAT, until=FLOAT, tag=INTEGER, gpus=FLOAT)
    sql = f"""WITH spans AS MATERIALIZED ({given})
        SELECT {", ".join(columns)} FROM runs r CROSS JOIN spans s
        WHERE s.shape = r.shape AND {when} AND r.cluster = :cluster {rest}"""
    return list(bulk.run(tx, sql, spans, cluster=cluster).all()) if spans else []
