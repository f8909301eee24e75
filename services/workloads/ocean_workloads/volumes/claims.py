"""Which storage is whose: the runtime's list beside the database's."""

import re
from collections.abc import Awaitable, Callable

from sqlmodel import select

from ocean_shared.contracts.messages import Caller, GroupRef, Page, Person
from ocean_shared.contracts.volumes import Claim, ClaimFilter, ClaimState, VolumeStatus
from ocean_shared.quantities import MIB
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction
from ocean_workloads import standing
from ocean_workloads.groups.tables import GroupRow
from ocean_workloads.runtimes.port import StoredVolume
from ocean_workloads.volumes.tables import VolumeRow

ListStored = Callable[[], Awaitable[list[StoredVolume]]]
_ID = re.compile(r"vol-[0-9a-z]{18}")


async def list_claims(db: Database, list_stored: ListStored, caller: Caller, wanted: ClaimFilter) -> Page[Claim]:
    # The runtime first: a Volume is recorded before its storage is made, so a new one never seems unknown.
    claims = await db.read(_claims, await stored_by_id(list_stored))
    found = sorted((claim for claim in claims if _fits(claim, wanted)), key=lambda claim: claim.id, reverse=True)
    return Page(items=found[: wanted.limit], next=found[wanted.limit - 1].id if len(found) > wanted.limit else None)


async def stored_by_id(list_stored: ListStored) -> dict[str, StoredVolume]:
    return {each.volume: each for each in await list_stored() if _ID.fullmatch(each.volume)}


def size_of(stored: StoredVolume) -> int | None:
    return None if stored.size_bytes is None else max(stored.size_bytes, MIB)


def _claims(tx: Transaction, stored: dict[str, StoredVolume]) -> list[Claim]:
    rows = {row.id: row for row in tx.exec(select(VolumeRow).filter_by(removed=False))}
    removed = set(tx.exec(standing.removed_ids()))
    groups = {group.id: GroupRef(id=group.id, name=group.name) for group in tx.exec(select(GroupRow))}
    known = [
        Claim(
            id=row.id,
            state=_state(row, row.id in stored, row.owner_id in removed),
            place=stored[row.id].place if row.id in stored else None,
            name=row.name,
            owner=Person(id=row.owner_id, name=row.owner_name),
            group=groups.get(row.group_id or ""),
            size=row.size,
        )
        for row in rows.values()
        if row.kept_until or not row.deleted  # the others are being erased
    ]
    unknown = [each for each in stored.values() if each.volume not in rows]
    return known + [Claim(id=it.volume, state=ClaimState.UNKNOWN, place=it.place, size=size_of(it)) for it in unknown]


def _state(row: VolumeRow, is_stored: bool, owner_removed: bool) -> ClaimState:
    if row.deleted:
        return ClaimState.DELETED
    if owner_removed and not row.group_id:
        return ClaimState.ORPHANED
    return ClaimState.MISSING if row.status is VolumeStatus.BOUND and not is_stored else ClaimState.OWNED


def _fits(claim: Claim, wanted: ClaimFilter) -> bool:
    texts = [claim.id, claim.place, claim.name, *(whose.name for whose in (claim.owner, claim.group) if whose)]
    return (
        wanted.state in (None, claim.state)
        and (not wanted.after or claim.id < wanted.after)
        and any((wanted.q or "").casefold() in text.casefold() for text in texts if text)
    )
