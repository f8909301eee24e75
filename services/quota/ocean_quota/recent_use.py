"""Each owner's decayed use. Closed holds are summed as they close, so a pass reads only the open ones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from sqlmodel import delete, select

from ocean_quota import rules
from ocean_quota.scheduling.fair_share import decayed, interval_use
from ocean_quota.tables import OPEN, HoldRow, UseRow
from ocean_shared.clock import now
from ocean_shared.store.transaction import Transaction

_HALF_LIVES_THAT_COUNT = 20  # what is older has shrunk to a millionth
_HOLD = HoldRow.metadata.tables["holds"].c
OF_A_HOLD = (_HOLD.owner_id, _HOLD.gpus, _HOLD.weight, _HOLD.millicpus, _HOLD.started_at, _HOLD.ended_at)
_HOLDS = sa.select(*OF_A_HOLD)
_OPEN = _HOLDS.where(OPEN)
_SUMS = UseRow.metadata.tables["recent_use"].select()


@dataclass
class Use:
    """By owner, at one moment."""

    at: float
    half_life: int
    gpus: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    cpus: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    def add_sum(self, row: UseRow | sa.Row[Any]) -> None:
        self.gpus[row.owner_id] += decayed(row.gpu_seconds, self.at - row.at, self.half_life)
        self.cpus[row.owner_id] += decayed(row.cpu_seconds, self.at - row.at, self.half_life)

    def add_holds(self, holds: Iterable[Sequence[Any]]) -> None:
        for owner_id, gpus, weight, millicpus, started_at, ended_at in holds:
            use, rate = (self.gpus, gpus * weight) if gpus else (self.cpus, millicpus / 1000)
            end = ended_at.timestamp() if ended_at else self.at
            use[owner_id] += interval_use(rate, started_at.timestamp(), end, self.at, self.half_life)

    def store(self, tx: Transaction, row: UseRow) -> None:
        row.gpu_seconds, row.cpu_seconds, row.at = self.gpus[row.owner_id], self.cpus[row.owner_id], self.at
        tx.add(row)


def by_owner(tx: Transaction, moment: float, half_life: int) -> Use:
    use = Use(moment, half_life)
    tx.flush()
    use.add_holds(tx.connection().execute(_OPEN))
    for row in tx.connection().execute(_SUMS):
        use.add_sum(row)
    return use


def add_closed(tx: Transaction, owner_id: str, holds: Iterable[Sequence[Any]], moment: float) -> None:
    use = Use(moment, rules.current(tx).half_life)
    use.add_holds(holds)
    row = tx.get(UseRow, owner_id) or UseRow(owner_id=owner_id, at=moment)
    use.add_sum(row)
    use.store(tx, row)


def seed(tx: Transaction) -> None:
    """For a database from before these sums were kept."""
    if not tx.exec(select(UseRow.owner_id).limit(1)).first():
        recount(tx)


def recount(tx: Transaction) -> None:
    moment, half_life = now(), rules.current(tx).half_life
    use = Use(moment.timestamp(), half_life)
    since = moment - timedelta(seconds=half_life * _HALF_LIVES_THAT_COUNT)
    tx.flush()
    use.add_holds(tx.connection().execute(_HOLDS.where(_HOLD.ended_at > since)))
    tx.exec(delete(UseRow))
    for owner_id in use.gpus.keys() | use.cpus.keys():
        use.store(tx, UseRow(owner_id=owner_id, at=use.at))
