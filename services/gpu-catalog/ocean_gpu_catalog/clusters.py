"""A cluster comes to be with its first import or rule, and goes with all that is known of it."""

import re
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlmodel import col, delete, func, select

from ocean_gpu_catalog.days import day_of
from ocean_gpu_catalog.site_tables import ClusterRow, ImportRow, RuleRow, ShapeRow, SightingRow
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.gpu_imports import UNDER_WAY
from ocean_shared.contracts.gpu_sites import OWN_CLUSTER, SITE, Changed, GpuCluster
from ocean_shared.contracts.messages import Caller, Nothing, Page, Paging, Ref
from ocean_shared.problems import conflict, invalid, refusal
from ocean_shared.store import acts, queries
from ocean_shared.store.transaction import Transaction

MAX_CLUSTERS = 100


def ensure(tx: Transaction, name: str, timezone: ZoneInfo) -> ClusterRow:
    if row := tx.get(ClusterRow, name):
        return row
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise invalid("invalid", "Name a cluster with letters, digits, dots, hyphens and underscores.", "cluster")
    known = names(tx)
    for other in (*known, OWN_CLUSTER):
        if other != name and other.casefold() == name.casefold():
            raise conflict("name_taken", f'That cluster is spelt "{other}" here. Spell it the same.', "cluster")
    if len(known) >= MAX_CLUSTERS:
        raise conflict("too_many_clusters", f"Ocean keeps at most {MAX_CLUSTERS} clusters. Delete one first.")
    tx.add(row := ClusterRow(id=name, timezone=timezone.key))
    tx.flush()
    return row


def drop_if_empty(tx: Transaction, name: str) -> None:
    """So that a misspelt name, or a wrong time zone, goes with the import or rule that brought it."""
    uses = [sa.exists().where(col(table.cluster) == name) for table in (RuleRow, ShapeRow, SightingRow)]
    uses.append(sa.exists().where(col(ImportRow.cluster) == name, col(ImportRow.status).in_(UNDER_WAY)))
    tx.flush()
    tx.exec(delete(ClusterRow).where(col(ClusterRow.id) == name, ~sa.or_(*uses)))


def names(tx: Transaction, only: str | None = None) -> list[str]:
    """Of those that are stored. Ocean's own is among them once it has had a rule."""
    require(tx, only)
    return [name for name in tx.exec(select(ClusterRow.id).order_by(ClusterRow.id)) if only in (None, name)]


def require(tx: Transaction, name: str | None) -> None:
    if name not in (None, OWN_CLUSTER) and not tx.get(ClusterRow, name):
        detail = f'There is no cluster "{name}". Check its name in the list, or import a file of it.'
        raise refusal(404, "not_found", detail, "cluster")


def changed(tx: Transaction, name: str) -> None:
    tx.emit(SITE, "changed", Changed(cluster=name))


def list_all(tx: Transaction, caller: Caller, paging: Paging) -> Page[GpuCluster]:
    others = select(ClusterRow).where(ClusterRow.id != OWN_CLUSTER)
    return queries.page(tx, others, paging, lambda row: _view(tx, row), oldest_first=True)


def remove(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    if ref.id == OWN_CLUSTER:
        raise conflict("own_cluster", "Ocean's own cluster cannot be deleted. Remove its rules one by one.")
    require(tx, ref.id)
    tx.exec(delete(ClusterRow).where(col(ClusterRow.id) == ref.id))
    tx.exec(delete(ImportRow).where(col(ImportRow.cluster) == ref.id))
    changed(tx, ref.id)
    tx.touch("spool")
    acts.record(tx, caller, AuditAction.GPU_CLUSTER_DELETED, ref.id, ref.id)
    return Nothing()


def _view(tx: Transaction, row: ClusterRow) -> GpuCluster:
    nodes = tx.exec(select(func.count(sa.distinct(col(SightingRow.node)))).where(SightingRow.cluster == row.id)).one()
    sums = select(func.sum(ShapeRow.jobs), func.min(ShapeRow.first_start), func.max(ShapeRow.last_start))
    jobs, *moments = tx.exec(sums.where(ShapeRow.cluster == row.id, ShapeRow.jobs > 0)).one()
    first, last = (day_of(moment, ZoneInfo(row.timezone)) if jobs else None for moment in moments)
    return GpuCluster(id=row.id, nodes=nodes, jobs=jobs or 0, first_day=first, last_day=last)
