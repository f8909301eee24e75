"""The whole queue at one moment, with each entry's place and estimated start."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlmodel import col, select

from ocean_quota import durations, snapshots
from ocean_quota.scheduling import forecast
from ocean_quota.scheduling.model import Backlog, Claim, Prospect, Snapshot
from ocean_quota.settings import Settings
from ocean_quota.tables import LIVE, ClaimRow
from ocean_shared.contracts import sweeps
from ocean_shared.contracts.scheduling import ForecastQuery, Forecasts
from ocean_shared.contracts.workloads import Forecast
from ocean_shared.store.transaction import Transaction

_LAST_YEAR = datetime(9999, 1, 1, tzinfo=UTC).timestamp()


@dataclass(frozen=True, slots=True)
class Label:
    """What people read of a claim, and the policy does not."""

    owner_name: str
    sweep: str | None
    reason: str


@dataclass(frozen=True)
class Reading:
    snapshot: Snapshot
    backlogs: Sequence[Backlog]
    labels: Mapping[str, Label]
    """Of each claim, and of each backlog's next run."""


@dataclass(frozen=True, slots=True)
class Entry:
    claim: Claim
    label: Label
    prospect: Prospect
    count: int = 1


@dataclass(frozen=True)
class Survey:
    entries: Sequence[Entry]
    """By place."""
    claims: Mapping[str, Prospect]
    backlogs: Mapping[str | None, Sequence[Prospect]]
    """By sweep."""
    recent_use: Mapping[str, float]

    def forecasts(self, query: ForecastQuery) -> Forecasts:
        found = {}
        for job_id, where in query.in_backlogs.items():
            if 0 <= where.ahead < len(runs := self.backlogs.get(where.sweep, ())):
                found[job_id] = runs[where.ahead]
        found |= {each: self.claims[each] for each in query.ids if each in self.claims}
        return Forecasts(items={each: told(prospect) for each, prospect in found.items()})


def read(tx: Transaction, settings: Settings, backlogs: Sequence[sweeps.Backlog]) -> Reading:
    usual = durations.usual(tx)
    snapshot = snapshots.take(tx, settings, usual=usual)
    labels, by_sweep = {}, defaultdict(set)
    live = select(ClaimRow.id, ClaimRow.owner_name, col(ClaimRow.sweep), ClaimRow.reason).where(LIVE)
    for claim_id, owner_name, sweep, reason in tx.exec(live):
        labels[claim_id] = Label(owner_name, sweep, reason)
        by_sweep[sweep].add(claim_id)
    backlogs = [each for each in backlogs if each.count]
    to_come = snapshots.claims_to_come(tx, [each.next for each in backlogs], snapshot.now, usual)
    for each in backlogs:
        labels.setdefault(each.next.id, Label(each.next.owner.name, each.next.sweep, each.next.reason))
    pairs = zip(backlogs, to_come, strict=True)
    runs = [Backlog(claim, each.count, each.max_running, frozenset(by_sweep[each.next.sweep])) for each, claim in pairs]
    return Reading(snapshot, runs, labels)


def make(reading: Reading) -> Survey:
    snapshot, labels = reading.snapshot, reading.labels
    prospects = forecast.foresee(snapshot, reading.backlogs)
    waiting = (claim for claim in snapshot.claims if claim.id in prospects.claims)
    entries = [Entry(claim, labels[claim.id], prospects.claims[claim.id]) for claim in waiting]
    by_sweep = {}
    for backlog, runs in zip(reading.backlogs, prospects.backlogs, strict=True):
        label = labels[backlog.next.id]
        entries.append(Entry(backlog.next, label, runs[0], backlog.count))
        by_sweep[label.sweep] = runs
    entries.sort(key=lambda entry: entry.prospect.place)
    return Survey(entries, prospects.claims, by_sweep, snapshot.recent_use)


def told(prospect: Prospect) -> Forecast:
    # Ten thousand runs of a year each would start beyond the last date.
    if prospect.start is None or prospect.start > _LAST_YEAR:
        return Forecast(place=prospect.place, start=None, basis=None)
    return Forecast(place=prospect.place, start=datetime.fromtimestamp(prospect.start, UTC), basis=prospect.basis)
