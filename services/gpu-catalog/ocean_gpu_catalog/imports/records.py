"""An import's row, and how it moves on."""

from datetime import timedelta

from sqlmodel import col, select

from ocean_gpu_catalog import clusters
from ocean_gpu_catalog.rules import proposing
from ocean_gpu_catalog.site_tables import ImportRow
from ocean_shared.clock import now
from ocean_shared.contracts.gpu_imports import IMPORT, UNDER_WAY, Import, ImportStatus
from ocean_shared.contracts.gpu_sites import ClusterFilter
from ocean_shared.contracts.messages import Caller, Page, Ref
from ocean_shared.problems import not_found
from ocean_shared.store import queries
from ocean_shared.store.transaction import Transaction

_BETWEEN_EVENTS = timedelta(seconds=0.4)


def load(tx: Transaction, id: str) -> ImportRow:
    if not (row := tx.get(ImportRow, id)):
        raise not_found("import")
    return row


def get(tx: Transaction, caller: Caller, ref: Ref) -> Import:
    return load(tx, ref.id).shown


def list_all(tx: Transaction, caller: Caller, query: ClusterFilter) -> Page[Import]:
    return queries.page(tx, queries.matching(select(ImportRow), cluster=query.cluster), query, lambda row: row.shown)


def unfinished(tx: Transaction) -> list[ImportRow]:
    return list(tx.exec(select(ImportRow).where(col(ImportRow.status).in_(UNDER_WAY)).order_by(ImportRow.id)))


def advance(tx: Transaction, row: ImportRow, **changes: object) -> Import:
    row.shown, row.moved_at = row.shown.model_copy(update=changes), now()
    if row.status != row.shown.status or row.moved_at - row.told_at >= _BETWEEN_EVENTS:
        row.status, row.told_at = row.shown.status, row.moved_at
        tx.emit(IMPORT, "advanced" if row.status in UNDER_WAY else "ended", row.shown)
    tx.add(row)
    return row.shown


def end(tx: Transaction, row: ImportRow, status: ImportStatus, reason: str = "") -> Import:
    """However it ends, what it had read stays."""
    read_bytes = row.shown.size if status == ImportStatus.DONE else row.shown.read_bytes
    ended = advance(tx, row, status=status, reason=reason, read_bytes=read_bytes)
    if ended.added or ended.updated:
        proposing.renew(tx, row.cluster)
    clusters.drop_if_empty(tx, row.cluster)
    clusters.changed(tx, row.cluster)
    tx.touch("spool")
    return ended
