"""How long Jobs usually take, for forecasts."""

from collections.abc import Callable
from functools import cache
from statistics import median

from sqlalchemy import bindparam
from sqlmodel import col, delete, select

from ocean_quota.tables import DurationRow
from ocean_shared.contracts.workloads import Demand, Ending, Kind, Workload
from ocean_shared.store.transaction import Transaction

RUNS_KEPT = 9
VALUES_KEPT = 200
"""Of each trait, for each owner. Those longest unused go."""

Usual = Callable[[str, str, str, Demand], float | None]
"""Seconds, by a Job's owner, likeness, name and demand."""

_ALIKE = (
    select(DurationRow).filter_by(owner_id=bindparam("owner")).where(col(DurationRow.value).in_(bindparam("values")))
)
_OF_TRAIT = (col(DurationRow.owner_id) == bindparam("owner")) & (col(DurationRow.trait) == bindparam("of"))
_BEYOND = select(DurationRow.value).where(_OF_TRAIT).order_by(col(DurationRow.at).desc()).offset(bindparam("kept"))
_MAKE_ROOM = delete(DurationRow).where(_OF_TRAIT, col(DurationRow.value).in_(_BEYOND.correlate(None)))


def learn(tx: Transaction, job: Workload) -> None:
    run = job.last_run
    if job.kind is not Kind.JOB or not (run and run.started_at and run.ending is Ending.OWN and run.exit_code == 0):
        return
    seconds = max((run.ended_at - run.started_at).total_seconds(), 0)
    traits = _traits(job.likeness, job.name, job.demand)
    alike = tx.exec(_ALIKE, params={"owner": job.owner.id, "values": [value for _, value in traits]})
    known = {(row.trait, row.value): row for row in alike}
    for trait, value in traits:
        if not (row := known.get((trait, value))):
            tx.connection().execute(_MAKE_ROOM, {"owner": job.owner.id, "of": trait, "kept": VALUES_KEPT - 1})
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
