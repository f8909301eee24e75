"""How long Jobs usually take, for forecasts."""

from collections.abc import Callable
from functools import cache
from statistics import median

from sqlmodel import col, delete, select

from ocean_quota.tables import DurationRow
from ocean_shared.contracts.workloads import Demand, Ending, Kind, Workload
from ocean_shared.store.transaction import Transaction

RUNS_KEPT = 9
VALUES_KEPT = 200
"""Of each trait, for each owner. Those longest unused go."""

Usual = Callable[[str, str, str, Demand], float | None]
"""Seconds, by a Job's owner, likeness, name and demand."""


def learn(tx: Transaction, job: Workload) -> None:
    run = job.last_run
    if job.kind is not Kind.JOB or not (run and run.started_at and run.ending is Ending.OWN and run.exit_code == 0):
        return
    seconds = max((run.ended_at - run.started_at).total_seconds(), 0)
    traits = _traits(job.likeness, job.name, job.demand)
    theirs = select(DurationRow).filter_by(owner_id=job.owner.id)
    alike = theirs.where(col(DurationRow.value).in_([value for _, value in traits]))
    known = {(row.trait, row.value): row for row in tx.exec(alike)}
    for trait, value in traits:
        if not (row := known.get((trait, value))):
            _make_room(tx, job.owner.id, trait)
            row = DurationRow(owner_id=job.owner.id, trait=trait, value=value, seconds=[], at=0)
        row.seconds, row.at = [*row.seconds, seconds][-RUNS_KEPT:], run.ended_at.timestamp()
        tx.add(row)


def usual(tx: Transaction) -> Usual:
    @cache
    def medians(owner_id: str) -> dict[tuple[str, str], float]:
        theirs = select(DurationRow.trait, DurationRow.value, DurationRow.seconds).filter_by(owner_id=owner_id)
        return {(trait, value): median(seconds) for trait, value, seconds in tx.exec(theirs)}

    def seconds(owner_id: str, likeness: str, name: str, demand: Demand) -> float | None:
        known = medians(owner_id)
        return next((known[trait] for trait in _traits(likeness, name, demand) if trait in known), None)

    return seconds


def _traits(likeness: str, name: str, demand: Demand) -> list[tuple[str, str]]:
    """The most telling first."""
    size = f"{demand.ranks} {demand.cpus} {demand.memory} {demand.gpus} {demand.gpu_model or ''}"
    return [(trait, value) for trait, value in (("likeness", likeness), ("name", name), ("demand", size)) if value]


def _make_room(tx: Transaction, owner_id: str, trait: str) -> None:
    newest_first = select(DurationRow.value).filter_by(owner_id=owner_id, trait=trait)
    beyond = newest_first.order_by(col(DurationRow.at).desc()).offset(VALUES_KEPT - 1)
    theirs = delete(DurationRow).filter_by(owner_id=owner_id, trait=trait)
    tx.connection().execute(theirs.where(col(DurationRow.value).in_(beyond)))
