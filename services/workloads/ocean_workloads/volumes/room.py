"""Whether a Volume fits: in size, in number and by its name."""

from collections.abc import Sequence

from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.contracts.auth import User
from ocean_shared.problems import conflict, invalid
from ocean_shared.quantities import about_size, format_size
from ocean_shared.store.transaction import Transaction
from ocean_workloads import installation
from ocean_workloads.groups.tables import GroupRow
from ocean_workloads.offer.storage import storage_of
from ocean_workloads.volumes import access
from ocean_workloads.volumes.tables import VolumeRow

MAX_VOLUMES = 100
BIN_TIMES_STORAGE = 2


def require_for_new(tx: Transaction, row: VolumeRow, name: str) -> None:
    require_size(tx, row, row.size, row.size)
    others, group = _beside(tx, access.existing(), row), _group(tx, row)
    if len(others) >= MAX_VOLUMES and group:
        raise conflict("too_many_volumes", f'The group "{group.name}" has {MAX_VOLUMES} Volumes. Delete one first.')
    if len(others) >= MAX_VOLUMES:
        raise conflict("too_many_volumes", f"You have {MAX_VOLUMES} Volumes. Delete one first.")
    if any(other.name == name for other in others):
        if group:
            detail = f'The group "{group.name}" has a Volume "{name}" already. Choose another name.'
            raise conflict("name_taken", detail, "name")
        raise conflict("name_taken", f'You have a Volume "{name}" already. Choose another name.', "name")


def require_for_heir(tx: Transaction, heir: User, name: str, size: int) -> None:
    """Said to the admin who hands it over. It exists already, so the lab's largest size does not apply."""
    theirs = tx.exec(access.existing().filter_by(owner_id=heir.id, group_id=None)).all()
    if any(other.name == name for other in theirs):
        raise conflict("name_taken", f'That user has a Volume "{name}" already. Choose another name.', "name")
    if len(theirs) >= MAX_VOLUMES:
        raise conflict("too_many_volumes", f"That user has {MAX_VOLUMES} Volumes. Choose another user.", "user")
    needed = size + sum(other.size for other in theirs)
    if needed > (total := storage_of(tx, heir.id).total):
        detail = (
            f"That user would need {about_size(needed)} of storage, and has {format_size(total)}. "
            "Give them more first: `ocean admin user storage`."
        )
        raise conflict("over_storage", detail, "user")


def require_size(tx: Transaction, row: VolumeRow, size: int, more: int) -> None:
    if size > (largest := installation.load(tx).max_volume_size):
        most = f"A Volume may have {format_size(largest)} at most."
        raise invalid("volume_too_large", f"{most} Make it smaller, or ask an admin (`ocean admin limits`).", "size")
    used, total = sum(other.size for other in _beside(tx, access.existing(), row)), _storage(tx, row)
    if used + more <= total:
        return
    left = about_size(max(total - used, 0))
    if group := _group(tx, row):
        detail = (
            f'The group "{group.name}" has {left} left of its {format_size(total)}. '
            "Delete one of its Volumes, or ask an admin for more."
        )
    else:
        detail = (
            f"You have {left} left of your {format_size(total)}. "
            "Delete a Volume, or ask for more: `ocean quota request --storage SIZE`."
        )
    raise conflict("over_storage", detail, "size")


def require_in_bin(tx: Transaction, row: VolumeRow) -> None:
    """Deleted Volumes count against nobody's storage, so without this they could fill the disk."""
    kept = _beside(tx, access.restorable(), row)
    size = row.size + sum(other.size for other in kept)
    if kept and (len(kept) >= MAX_VOLUMES or size > BIN_TIMES_STORAGE * _storage(tx, row)):
        detail = (
            "Too many deleted Volumes wait to be restored. Erase this one or another: `ocean volume delete --forever`."
        )
        raise conflict("too_many_deleted", detail)


def _beside(tx: Transaction, query: SelectOfScalar[VolumeRow], row: VolumeRow) -> Sequence[VolumeRow]:
    whose = {"group_id": row.group_id} if row.group_id else {"group_id": None, "owner_id": row.owner_id}
    return tx.exec(query.filter_by(**whose)).all()


def _group(tx: Transaction, row: VolumeRow) -> GroupRow | None:
    return tx.get_one(GroupRow, row.group_id) if row.group_id else None


def _storage(tx: Transaction, row: VolumeRow) -> int:
    if group := _group(tx, row):
        return group.storage or installation.load(tx).storage_per_user
    return storage_of(tx, row.owner_id).total
