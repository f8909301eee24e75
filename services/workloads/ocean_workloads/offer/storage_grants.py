"""Follows grants of storage. One that ends deletes nothing: there is only no room for new Volumes."""

from ocean_shared.contracts import requests
from ocean_shared.contracts.messages import Paging
from ocean_shared.contracts.offer import STORAGE
from ocean_shared.contracts.requests import QuotaRequest, RequestStatus
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction
from ocean_workloads.offer.storage import storage_of
from ocean_workloads.offer.tables import StorageGrantRow


def serve(service: Service) -> None:
    service.consumes(requests.REQUEST, follow)
    service.mirrors(requests.SYNC_STORAGE_GRANTS, Paging(limit=500), follow_all)


def follow(tx: Transaction, request: QuotaRequest) -> None:
    if not request.storage or not request.decided_at:
        return
    known = tx.get(StorageGrantRow, request.id)
    if known and known.version >= request.version:
        return
    approved = request.status is RequestStatus.APPROVED
    tx.merge(StorageGrantRow(**dict(request), owner_id=request.owner.id, approved=approved))
    if approved or known:
        tx.emit(STORAGE, "updated", storage_of(tx, request.owner.id))


def follow_all(tx: Transaction, grants: list[QuotaRequest]) -> None:
    for grant in grants:
        follow(tx, grant)
