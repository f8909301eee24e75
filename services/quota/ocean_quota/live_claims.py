"""The claims that wait or hold, kept in memory. A pass reads only those that were written since the one before."""

from collections.abc import Mapping
from dataclasses import replace

import sqlalchemy as sa
from sqlalchemy.orm import object_session

from ocean_quota import snapshots
from ocean_quota.nodes import suspects
from ocean_quota.scheduling.lines import Lines
from ocean_quota.scheduling.model import Plan, Snapshot
from ocean_quota.settings import Settings
from ocean_quota.tables import ClaimRow
from ocean_shared.clock import now
from ocean_shared.contracts.quota import Placement
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction

_MAX_TO_PICK = 2000


@sa.event.listens_for(ClaimRow, "after_insert")
@sa.event.listens_for(ClaimRow, "after_update")
def _note_written(_: object, __: object, claim: ClaimRow) -> None:
    if tx := object_session(claim):
        tx.info.setdefault(ClaimRow, set()).add(claim.id)


class LiveClaims:
    """Only for the database's one writer, and before its transaction has changed any claim."""

    def __init__(self, db: Database) -> None:
        self._stale: set[str] | None = None
        """None when all are."""
        self._avoided: Mapping[str, frozenset[str]] = {}
        self._forget_all()
        db.before_commit.append(self._note_writes)

    def refresh(self, tx: Transaction) -> None:
        avoided = suspects.avoided(tx, now().timestamp())
        if self._stale is None or len(self._stale) > _MAX_TO_PICK or avoided != self._avoided:
            self._stale, self._avoided = None, avoided
            self._forget_all()
        elif not self._stale:
            return
        for claim_id in self._stale or ():
            self._lines.drop(claim_id)
            self.reasons.pop(claim_id, None)
            self._promised.pop(claim_id, None)
        for claim, likeness, reason, promised in snapshots.standings(tx, self._stale):
            if likeness in avoided:
                claim = replace(claim, avoid_nodes=claim.avoid_nodes | avoided[likeness])
            self._lines.put(claim, bool(promised))
            self.reasons[claim.id] = reason
            if promised:
                self._promised[claim.id] = promised
        self._stale = set()

    def decide(self, tx: Transaction, settings: Settings) -> tuple[Snapshot, Plan]:
        lab = snapshots.around(tx, settings, (), dict(self._promised))
        return lab, self._lines.decide(lab)

    def _forget_all(self) -> None:
        self.reasons: dict[str, str] = {}
        """What each was last told."""
        self._lines = Lines()
        self._promised: dict[str, tuple[Placement, ...]] = {}

    def _note_writes(self, tx: Transaction) -> None:
        tx.flush()
        if self._stale is not None:
            self._stale |= tx.info.pop(ClaimRow, set())
