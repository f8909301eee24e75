"""Turns a stored workload into what a runtime starts."""

import math

from ocean_shared.contracts.doors import API_PORT
from ocean_shared.contracts.workloads import Code, Kind
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import doors, views
from ocean_workloads.runtimes.port import PRIVATE, Access, Attempt, Launch, Mount, Place
from ocean_workloads.secrets import handlers as secrets
from ocean_workloads.tables import WorkloadRow
from ocean_workloads.volumes.access import is_read_only
from ocean_workloads.volumes.tables import VolumeRow

MASTER_PORT = "29500"


def of(tx: Transaction, row: WorkloadRow, access: Access | None) -> list[Launch]:
    """One for each rank."""
    assert row.placements
    command, env, values = views.recipe(tx, row)
    given = env | (values or {})
    mounts, home = _mounts(tx, row)
    own = Place(mounts[0], row.own_folder) if row.own_folder else None
    secret, login = secrets.opened(tx, row.owner_id, row.image)
    secret = {name: value for name, value in secret.items() if name not in given}
    if row.kind is Kind.INSTANCE:
        secret["OCEAN_TOKEN"] = doors.token(tx, row)
    return [
        Launch(
            attempt=Attempt(row.id, row.attempt, rank),
            node=placement.node,
            image=row.image,
            millicpus=row.demand.millicpus,
            memory_bytes=row.demand.memory,
            gpus=row.demand.gpus,
            gpu_product=placement.gpu_product,
            gpu_resource=placement.gpu_resource,
            mounts=mounts,
            env={
                name: value
                for name, value in (_defaults(row, rank) | given | _facts(row, rank, own)).items()
                if name not in secret
            },
            secrets=secret,
            login=login,
            home=None if "HOME" in given else home,
            workdir=_workdir(own, row.code) if own else None,
            ranks=row.demand.ranks,
            command=["/bin/sh", "-c", command] if isinstance(command, str) else command,
            access=access,
        )
        for rank, placement in enumerate(row.placements.root)
    ]


def note(tx: Transaction, row: WorkloadRow, ssh_port: int | None, access_digest: str | None) -> None:
    """Once the runtime has them."""
    for volume_id in row.volume_ids:
        volume = tx.get_one(VolumeRow, volume_id)
        volume.changed |= not is_read_only(volume, row.owner_id)
    row.launched, row.ssh_port, row.access_digest = True, ssh_port, access_digest


def _mounts(tx: Transaction, row: WorkloadRow) -> tuple[list[Mount], Place | None]:
    """The home folder is in the first Volume of the owner's own or, with none, in the first of a group's."""
    paths = ["/root/volume", *(f"/root/volumes/{name.rpartition('/')[2]}" for name in row.volumes[1:])]
    mounts, own, shared = [], [], []
    for volume_id, path in zip(row.volume_ids, paths, strict=True):
        volume = tx.get_one(VolumeRow, volume_id)
        mounts.append(mount := Mount(volume_id, path, is_read_only(volume, row.owner_id)))
        if volume.group_id:
            shared.append(Place(mount, f"{PRIVATE}-{row.owner_id}"))
        elif not mount.read_only:
            own.append(Place(mount, PRIVATE))
    return mounts, next(iter(own + shared), None)


def _workdir(own: Place, code: Code | None) -> Place:
    return Place(own.mount, f"{own.folder}/{code.workdir}") if code and code.workdir else own


def _defaults(row: WorkloadRow, rank: int) -> dict[str, str]:
    # Left alone, Python holds its output back, and numeric libraries start a thread for each of the node's cores.
    defaults = {"PYTHONUNBUFFERED": "1", "OMP_NUM_THREADS": str(math.ceil(row.demand.cpus))}
    if row.demand.ranks > 1:
        meeting = {"MASTER_PORT": MASTER_PORT, "NNODES": str(row.demand.ranks), "NODE_RANK": str(rank)}
        # torchrun reads each of its flags from PET_<FLAG>. A script with one process a node reads the last two.
        flags = meeting | {"NPROC_PER_NODE": str(row.demand.gpus or 1)}
        defaults |= meeting | {f"PET_{flag}": value for flag, value in flags.items()}
        defaults |= {"RANK": str(rank), "WORLD_SIZE": str(row.demand.ranks)}
    return defaults


def _facts(row: WorkloadRow, rank: int, own: Place | None) -> dict[str, str]:
    if row.kind is Kind.INSTANCE:
        return {"OCEAN_INSTANCE_ID": row.id, "OCEAN_URL": f"http://127.0.0.1:{API_PORT}"}
    facts = {"OCEAN_JOB_ID": row.id, "OCEAN_ATTEMPT": str(row.attempt), "OCEAN_RESTART_COUNT": str(row.restarts)}
    facts |= {"OCEAN_RANK": str(rank), "OCEAN_NODES": str(row.demand.ranks)}
    if row.sweep:
        facts |= {"OCEAN_SWEEP_ID": row.sweep, "OCEAN_SWEEP_INDEX": str(row.index)}
    return facts | ({"OCEAN_RUN_DIR": own.path} if own else {})
