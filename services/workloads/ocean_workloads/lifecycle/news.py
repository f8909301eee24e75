"""What the other services tell of a workload: the quota service's decisions, and that its output is stored."""

from ocean_shared.contracts.logs import Log
from ocean_shared.contracts.quota import Admission
from ocean_shared.contracts.workloads import Status
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import attempts
from ocean_workloads.tables import WorkloadRow


def admit(tx: Transaction, admission: Admission) -> None:
    row = tx.get(WorkloadRow, admission.id)
    if not row or row.attempt != admission.attempt or admission.version <= row.admission_version:
        return
    if row.status.ended:
        if admission.placement and not row.admitted_at:  # the cancel that it crossed may have had no event
            attempts.announce(tx, row, "updated")
        return
    attempts.confirm(tx, row.id, row.attempt)
    row.admission_version = admission.version
    if not admission.placement:
        if row.status is Status.QUEUED and not row.gate:
            attempts.explain(tx, row, admission.reason)
    elif row.gate:  # it crossed the hold on its way; the next attempt's event gives it back
        attempts.requeue(tx, row, "")
    else:
        changed = (row.lent, row.warning) != (admission.lent, admission.warning)
        row.lent, row.warning = admission.lent, admission.warning
        if row.status is Status.QUEUED:
            attempts.admit(tx, row, admission.placements or [admission.placement])
        elif changed and not admission.eviction:
            attempts.announce(tx, row, "updated")
        if admission.eviction:
            attempts.evict(tx, row, admission.eviction)


def admit_all(tx: Transaction, admissions: list[Admission]) -> None:
    tx.load(WorkloadRow, [admission.id for admission in admissions])
    for admission in admissions:
        admit(tx, admission)


def seal(tx: Transaction, log: Log) -> None:
    row = tx.get(WorkloadRow, log.id)
    if row and log.all_ranks and log.attempt > row.sealed:
        row.sealed = log.attempt
        tx.touch(row.id)


def seal_all(tx: Transaction, logs: list[Log]) -> None:
    for log in logs:
        seal(tx, log)
