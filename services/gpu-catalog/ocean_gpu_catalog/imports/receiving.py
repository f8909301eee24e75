"""Takes a file in pieces, and keeps it on disk until it has been read."""

import os
import shutil
from datetime import timedelta
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sqlmodel import col, delete, select

from ocean_gpu_catalog import clusters
from ocean_gpu_catalog.imports import records
from ocean_gpu_catalog.site_tables import ClusterRow, ImportRow
from ocean_shared.clock import now
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.gpu_imports import IMPORT, PIECE_BYTES, UNDER_WAY, Import, ImportStatus, NewImport, Piece
from ocean_shared.contracts.gpu_sites import OWN_CLUSTER
from ocean_shared.contracts.messages import Caller, Ref
from ocean_shared.days import require_day
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, invalid, refusal
from ocean_shared.store import acts, receipts
from ocean_shared.store.transaction import Transaction

MAX_UNFINISHED = 32
MAX_SPOOLED_BYTES = 8 * 2**30
SPARE_BYTES = 256 * 2**20
KEPT_FOR_A_CLUSTER = 10_000
KEPT_WITH_NO_CLUSTER = 100
ABANDONED_AFTER = timedelta(hours=1)
LOST = "Ocean lost this file when it moved to another machine. Import the file anew."
_COUNTS = ("received_bytes", "read_bytes", "added", "updated", "unchanged", "skipped", "bad_lines")


def begin(spool: Path, timezone: ZoneInfo, tx: Transaction, caller: Caller, new: NewImport) -> Import:
    if begun := receipts.find(tx, caller, new):
        return records.load(tx, begun).shown
    if new.cluster.casefold() == OWN_CLUSTER:
        raise invalid(
            "own_cluster", "That is the name of Ocean's own cluster. Give the other cluster's name.", "cluster"
        )
    for field, when in (("saved_at", new.saved_at), ("modified_at", new.modified_at)):
        require_day(when.date() if when else None, field)
    _require_room(tx, spool, new.size)
    if new.timezone is not None:
        _require_zone(new.timezone)
    clusters.ensure(tx, new.cluster, timezone)
    moment = now()
    shown = Import.model_validate(
        dict(new)
        | dict.fromkeys(_COUNTS, 0)
        | {"id": new_id("imp"), "status": ImportStatus.RECEIVING, "reason": "", "created_at": moment}
        | {"first_bad_lines": [], "notes": []}
    )
    tx.add(
        ImportRow(
            id=shown.id,
            cluster=new.cluster,
            status=shown.status,
            asked=new,
            shown=shown,
            moved_at=moment,
            told_at=moment,
        )
    )
    _forget_old(tx, new.cluster)
    receipts.keep(tx, caller, new, shown.id)
    tx.emit(IMPORT, "advanced", shown, caller)
    acts.record(tx, caller, AuditAction.GPU_IMPORT_BEGUN, shown.id, new.file_name, detail=new.cluster)
    return shown


def take(spool: Path, tx: Transaction, caller: Caller, piece: Piece) -> Import:
    row = records.load(tx, piece.id)
    received, size, end = row.shown.received_bytes, row.shown.size, piece.offset + len(piece.data)
    if len(piece.data) > PIECE_BYTES:
        raise refusal(413, "too_large", "A piece is at most 256 KiB. Send the file in smaller ones.")
    if end > size:
        raise invalid("beyond_size", f"The file was announced with {size} bytes, and this goes beyond. Import it anew.")
    if end <= received or row.status == ImportStatus.CANCELLED:
        return row.shown
    if row.status != ImportStatus.RECEIVING:
        raise conflict("import_ended", "This import has ended. Import the file anew.")
    if piece.offset > received:
        raise conflict("wrong_offset", f"Ocean has {received} bytes of the file. Go on from that offset.", "offset")
    if received and not ((spool / row.id).exists() and (spool / row.id).stat().st_size >= received):
        return records.end(tx, row, ImportStatus.FAILED, LOST)
    try:
        with os.fdopen(os.open(spool / row.id, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.seek(received)
            file.write(piece.data[received - piece.offset :])
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise _no_room() from error
    if end == size:
        tx.touch("received")
    return records.advance(tx, row, received_bytes=end, status=ImportStatus.READING if end == size else row.status)


def cancel(tx: Transaction, caller: Caller, ref: Ref) -> Import:
    row = records.load(tx, ref.id)
    if row.status not in UNDER_WAY:
        return row.shown
    acts.record(tx, caller, AuditAction.GPU_IMPORT_CANCELLED, row.id, row.shown.file_name, detail=row.cluster)
    return records.end(tx, row, ImportStatus.CANCELLED)


def prune(tx: Transaction, spool: Path) -> None:
    """In a writing transaction, so that no piece arrives meanwhile."""
    wanted = set()
    for row in records.unfinished(tx):
        if row.status == ImportStatus.RECEIVING and now() - row.moved_at > ABANDONED_AFTER:
            records.end(tx, row, ImportStatus.FAILED, "Nothing more of the file came for an hour. Import it anew.")
        wanted.add(row.id)
    for file in spool.iterdir():
        if file.name not in wanted:
            file.unlink()


def _require_zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        detail = f'There is no time zone "{name}". Give one such as America/Toronto or UTC.'
        raise invalid("unknown_timezone", detail, "timezone") from None


def _require_room(tx: Transaction, spool: Path, size: int) -> None:
    others = [row.shown for row in records.unfinished(tx)]
    if len(others) >= MAX_UNFINISHED or size + sum(other.size for other in others) > MAX_SPOOLED_BYTES:
        detail = "At most 32 imports, of 8 GiB together, can be under way. Wait for one to end."
        raise conflict("too_many_imports", detail)
    if size + sum(other.size - other.received_bytes for other in others) + SPARE_BYTES > shutil.disk_usage(spool).free:
        raise _no_room()


def _no_room() -> Exception:
    return conflict("disk_full", "Ocean's disk has no room for this file. Free some, or import it in parts.")


def _forget_old(tx: Transaction, cluster: str) -> None:
    ended = select(ImportRow.id).where(col(ImportRow.status).not_in(UNDER_WAY)).order_by(col(ImportRow.id).desc())
    for old in (
        ended.where(ImportRow.cluster == cluster).offset(KEPT_FOR_A_CLUSTER),
        ended.where(col(ImportRow.cluster).not_in(select(ClusterRow.id))).offset(KEPT_WITH_NO_CLUSTER),
    ):
        tx.exec(delete(ImportRow).where(col(ImportRow.id).in_(old)))
