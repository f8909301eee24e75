"""Which Volumes a workload gets, and whether it may still have them."""

from collections.abc import Sequence

from ocean_shared.problems import conflict, invalid
from ocean_shared.store.queries import count
from ocean_shared.store.transaction import Transaction
from ocean_workloads.volumes import access
from ocean_workloads.volumes.tables import VolumeRow


def to_mount(tx: Transaction, user_id: str, names: Sequence[str]) -> list[VolumeRow]:
    rows = [access.find(tx, user_id, name) for name in names]
    if len({row.id for row in rows}) < len(rows):
        raise invalid("invalid", "A Volume is named twice. Name each once.", "volumes")
    folders = [row.name for row in rows[1:]]
    if clash := next((folder for folder in folders if folders.count(folder) > 1), None):
        detail = f'Two of these Volumes are named "{clash}", and would be mounted in one place. Leave one out.'
        raise invalid("volumes_clash", detail, "volumes")
    if len(nodes := sorted({row.node for row in rows if row.node})) > 1:
        detail = f"These Volumes are tied to different nodes ({', '.join(nodes)}). Use those of one node."
        raise conflict("volumes_apart", detail, "volumes")
    return rows


def require_access(tx: Transaction, owner_id: str, volume_ids: list[str]) -> None:
    """Before a workload runs again with the Volumes that it was given."""
    for volume_id in volume_ids:
        row = tx.get_one(VolumeRow, volume_id)
        if row.deleted:
            raise conflict("volume_deleted", f'Its Volume "{row.name}" was deleted. Restore it, or do without it.')
        if not count(tx, access.usable_by(owner_id).filter_by(id=volume_id)):
            detail = (
                f'Its Volume "{row.name}" is no longer shared with its owner. '
                "Ask for it again, or make a new workload without it."
            )
            raise conflict("volume_not_shared", detail)
