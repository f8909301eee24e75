"""Makes a restored database and the runtime agree. Workloads that it does not know are removed, and Volumes never."""

from datetime import timedelta

from sqlmodel import col, select, update

from ocean_shared.clock import now
from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.volumes import RESTORE_DAYS
from ocean_shared.contracts.workloads import Kind, Status
from ocean_shared.problems import conflict
from ocean_shared.store.database import Database
from ocean_shared.store.transaction import Transaction
from ocean_workloads import installation
from ocean_workloads.lifecycle import attempts
from ocean_workloads.runtimes.port import Attempt, Runtime
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes import access
from ocean_workloads.volumes.tables import VolumeRow


def check(backup: Transaction, present: Transaction, caller: Caller) -> None:
    then, here = installation.load(backup), installation.load(present)
    if then.runtime != here.runtime:
        detail = f"This backup is of the {then.runtime} runtime. Restore it into an Ocean with that runtime."
        raise conflict("other_runtime", detail)
    if then.id != here.id and present.exec(select(VolumeRow.id).filter_by(removed=False)).first():
        detail = "This backup is of another Ocean, and this one would forget its own Volumes. Restore into a new one."
        raise conflict("other_installation", detail)
    then.restored = True
    # Its keys and password may have been changed since.
    backup.exec(update(WorkloadRow).filter_by(kind=Kind.INSTANCE).values(access_digest=None))
    for row in backup.exec(select(WorkloadRow).filter_by(kind=Kind.JOB, status=Status.STARTING, launched=False)).all():
        if not row.stopping:  # it may have run since, so its attempt's number is spent
            attempts.requeue(backup, row, "Waiting for its turn.")
    # Its owner may have taken it back since.
    in_the_bin = update(VolumeRow).where(col(VolumeRow.kept_until).is_not(None))
    backup.exec(in_the_bin.values(kept_until=now() + timedelta(days=RESTORE_DAYS)))


async def remove_strays(db: Database, runtime: Runtime) -> None:
    """At any time, those that are recorded as removed: a copy of the service may have been paused as it started one."""
    restored = (await db.read(installation.load)).restored
    for attempt in await db.read(_strays, list(runtime.attempts()), restored):
        await runtime.remove(attempt)
    if restored:
        for instance in await runtime.ports():
            if not await db.read(lambda tx, id: tx.get(WorkloadRow, id), instance):
                await runtime.release_port(instance)
        await db.write(_finish, {stored.volume for stored in await runtime.stored_volumes()})


def _finish(tx: Transaction, stored: set[str]) -> None:
    """A Volume whose storage is made anew, as on a new cluster, is no longer tied to its old node."""
    for volume in tx.exec(select(VolumeRow).where(col(VolumeRow.node).is_not(None))).all():
        if volume.id not in stored:
            volume.node = None
            tied = update(WorkloadRow).where(access.mounts(volume.id), col(WorkloadRow.required_node).is_not(None))
            tx.exec(tied.values(required_node=None, version=WorkloadRow.version + 1))
    installation.load(tx).restored = False


def _strays(tx: Transaction, present: list[Attempt], restored: bool) -> list[Attempt]:
    known = select(WorkloadRow.id, WorkloadRow.cleared, WorkloadRow.attempt, WorkloadRow.status)
    known = known.where(col(WorkloadRow.id).in_({attempt.workload for attempt in present}))
    admitted = {id: (cleared, latest - (status is Status.QUEUED)) for id, cleared, latest, status in tx.exec(known)}

    def is_stray(attempt: Attempt) -> bool:
        cleared, latest = admitted.get(attempt.workload, (0, 0))
        return attempt.number <= cleared or (restored and attempt.number > latest)

    return [attempt for attempt in present if is_stray(attempt)]
