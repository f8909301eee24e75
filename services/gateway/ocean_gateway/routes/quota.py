"""Quotas, requests for more, and the cluster's GPUs."""

from typing import Annotated

from fastapi import APIRouter, Query

from ocean_gateway.callers import Admin, Approved
from ocean_shared.contracts import auth, quota
from ocean_shared.contracts.auth import Verdict
from ocean_shared.contracts.messages import About, Nothing, Page, Ref
from ocean_shared.contracts.quota import Approval, QuotaRequest

router = APIRouter(tags=["quota"])


@router.get("/me/quota")
async def get_my_quota(ask: Approved) -> quota.Quota:
    return await ask(quota.GET_QUOTA, Ref(id=ask.caller.id))


@router.get("/users/{id}/quota")
async def get_quota(ask: Admin, id: str) -> quota.Quota:
    user = await ask(auth.GET_USER, Ref(id=id))
    return await ask(quota.GET_QUOTA, Ref(id=user.id))


@router.get("/cluster")
async def get_cluster(ask: Approved) -> quota.Cluster:
    return await ask(quota.GET_CLUSTER, Nothing())


@router.patch("/cluster")
async def change_cluster(ask: Admin, body: quota.ClusterChange) -> quota.Cluster:
    return await ask(quota.CHANGE_CLUSTER, body)


@router.post("/quota-requests", status_code=201)
async def submit_quota_request(ask: Approved, body: quota.NewQuotaRequest) -> QuotaRequest:
    return await ask(quota.SUBMIT_REQUEST, body)


@router.get("/quota-requests")
async def list_quota_requests(ask: Approved, query: Annotated[quota.RequestFilter, Query()]) -> Page[QuotaRequest]:
    return await ask(quota.LIST_REQUESTS, query)


@router.get("/quota-requests/{id}")
async def get_quota_request(ask: Approved, id: str) -> QuotaRequest:
    return await ask(quota.GET_REQUEST, Ref(id=id))


@router.post("/quota-requests/{id}/approve")
async def approve_quota_request(ask: Admin, id: str, body: Approval | None = None) -> QuotaRequest:
    """With `gpus`, `start` or `end`, grants those in place of what was asked for."""
    return await ask(quota.APPROVE_REQUEST, About[Approval](id=id, body=body or Approval()))


@router.post("/quota-requests/{id}/reject")
async def reject_quota_request(ask: Admin, id: str, body: Verdict | None = None) -> QuotaRequest:
    return await ask(quota.REJECT_REQUEST, About[Verdict](id=id, body=body or Verdict()))
