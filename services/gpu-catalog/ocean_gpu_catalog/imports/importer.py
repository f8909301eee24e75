"""Reads the files that have been received, one after another, in batches that let other writes through."""

import asyncio
import hashlib
import logging
from pathlib import Path
from zoneinfo import ZoneInfo

from sqlmodel import col, select

from ocean_gpu_catalog.formats.facts import Setting, Unreadable
from ocean_gpu_catalog.imports import batches, receiving, records, storing
from ocean_gpu_catalog.site_tables import ClusterRow, ImportRow
from ocean_shared.contracts.gpu_imports import BadLine, Format, ImportStatus
from ocean_shared.problems import Refusal
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction

log = logging.getLogger(__name__)
LISTED_BAD_LINES = 100
LISTED_NOTES = 20
_DETAIL_CHARACTERS = 500


class _Withdrawn(Exception):
    """It was cancelled, or went with its cluster."""


async def read_all(db: Database, spool: Path) -> None:
    while waiting := [row for row in await db.read(records.unfinished) if row.status == ImportStatus.READING]:
        id, reason = waiting[0].id, ""
        try:
            await _read(db, id, spool / id)
        except Unreadable as error:
            reason = str(error)
        except FileNotFoundError:
            reason = receiving.LOST
        except Exception as error:
            if isinstance(error, Refusal) and error.problem.status == 503:
                raise
            reason = "Ocean failed on this file. Its log tells an admin why."
            if await db.read(_being_read, id):
                log.exception("%s failed", id)
        await db.write(_end, id, reason)


async def _read(db: Database, id: str, path: Path) -> None:
    row = await db.write(_settle, id, await asyncio.to_thread(_digest, path))
    assert row.timezone and row.saved_at is not None
    setting = Setting(ZoneInfo(row.timezone), row.saved_at, row.asked.node)
    reading = batches.read(path, setting, row.asked.format, row.cluster, row.facts_done)
    batch = await asyncio.to_thread(next, reading, None)
    while batch:
        # The next is read while this one is written.
        _, batch = await asyncio.gather(db.write(_store, id, batch), asyncio.to_thread(next, reading, None))


def _being_read(tx: Transaction, id: str) -> ImportRow | None:
    row = tx.get(ImportRow, id)
    return row if row and row.status == ImportStatus.READING else None


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _settle(tx: Transaction, id: str, digest: str) -> ImportRow:
    """A file that was imported before is read as it was then, so that it says the same."""
    if not (row := _being_read(tx, id)):
        raise _Withdrawn
    if row.digest:
        return row
    cluster, asked = tx.get_one(ClusterRow, row.cluster), row.asked
    same = select(ImportRow).filter_by(cluster=row.cluster, digest=digest).order_by(col(ImportRow.id).desc())
    before = next((old for old in tx.exec(same) if old.shown.kept and old.asked.node == asked.node), None)
    if before and before.shown.format == Format.SACCT and asked.timezone not in (None, before.timezone):
        raise Unreadable(
            f'This file was imported with the time zone "{before.timezone}", and would count twice with another. '
            "To correct that, delete the cluster and import its files again."
        )
    row.digest, row.timezone = digest, asked.timezone or (before or cluster).timezone
    row.saved_at = int((asked.saved_at or asked.modified_at or row.shown.created_at).timestamp())
    if before and not asked.saved_at:
        row.saved_at = before.saved_at
    return row


def _store(tx: Transaction, id: str, batch: batches.Batch) -> None:
    if not (row := _being_read(tx, id)):
        raise _Withdrawn
    counts = storing.runs(tx, row.cluster, batch.runs)
    counts += storing.sightings(tx, row.cluster, batch.format, batch.sightings)
    # Grafana writes its times in the zone of whoever exports them.
    if counts and row.asked.timezone and batch.format != Format.PROMETHEUS:
        tx.get_one(ClusterRow, row.cluster).timezone = row.asked.timezone
    counts.update(skipped=batch.skipped, bad_lines=len(batch.bad))
    bad = [BadLine(line=line, detail=detail[:_DETAIL_CHARACTERS]) for line, detail in batch.bad[:LISTED_BAD_LINES]]
    notes = dict.fromkeys(row.shown.notes + [note[:_DETAIL_CHARACTERS] for note in batch.notes])
    row.facts_done += batch.facts
    records.advance(
        tx,
        row,
        format=batch.format,
        read_bytes=max(batch.read_bytes, row.shown.read_bytes),
        first_bad_lines=(row.shown.first_bad_lines + bad)[:LISTED_BAD_LINES],
        notes=list(notes)[:LISTED_NOTES],
        **{name: getattr(row.shown, name) + more for name, more in counts.items()},
    )


def _end(tx: Transaction, id: str, reason: str) -> None:
    if not (row := _being_read(tx, id)):
        return
    if not reason and row.shown.bad_lines and not row.shown.kept:
        reason = "No job and no node with GPUs could be read. See the bad lines."
    elif not reason and not row.shown.kept and row.shown.format == Format.SACCT:
        note = "No job in this file held a GPU. Slurm records them only with `AccountingStorageTRES=gres/gpu`."
        records.advance(tx, row, notes=[*row.shown.notes, note])
    records.end(tx, row, ImportStatus.FAILED if reason else ImportStatus.DONE, reason)
