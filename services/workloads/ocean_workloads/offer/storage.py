"""A user's room for Volumes: the largest of their own limit and their present grants."""

from sqlmodel import select

from ocean_shared.clock import now
from ocean_shared.contracts.offer import Storage
from ocean_shared.store.transaction import Transaction
from ocean_workloads import installation
from ocean_workloads.offer.tables import StorageGrantRow
from ocean_workloads.tables import OwnerRow
from ocean_workloads.volumes.tables import VolumeRow


def storage_of(tx: Transaction, user_id: str) -> Storage:
    owner, here, moment = tx.get(OwnerRow, user_id), installation.load(tx), now()
    granted = select(StorageGrantRow.storage).filter_by(owner_id=user_id, approved=True)
    present = granted.where(StorageGrantRow.starts_at <= moment, StorageGrantRow.ends_at > moment)
    return Storage(
        user_id=user_id,
        total=max([(owner and owner.storage) or here.storage_per_user, *tx.exec(present)]),
        used_bytes=sum(tx.exec(select(VolumeRow.size).filter_by(owner_id=user_id, group_id=None, deleted=False))),
        max_volume_size=here.max_volume_size,
    )
