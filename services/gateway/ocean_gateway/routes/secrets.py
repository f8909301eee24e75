"""A user's secrets. They go in, and no route gives one back."""

from typing import Annotated

from fastapi import Query

from ocean_gateway.callers import Approved
from ocean_gateway.routing import api_router
from ocean_shared.contracts import secrets
from ocean_shared.contracts.messages import Page, Paging, Ref
from ocean_shared.contracts.secrets import RegistryLogin, Secret

router = api_router(tags=["secrets"])


@router.post("/me/secrets", status_code=201)
async def set_secret(ask: Approved, body: secrets.NewSecret) -> Secret:
    """Your workloads get it as a variable from their next start on, unless their own `env` has its name."""
    return await ask(secrets.SET_SECRET, body)


@router.get("/me/secrets")
async def list_secrets(ask: Approved, query: Annotated[Paging, Query()]) -> Page[Secret]:
    return await ask(secrets.LIST_SECRETS, query)


@router.delete("/me/secrets/{id}", status_code=204)
async def delete_secret(ask: Approved, id: str) -> None:
    await ask(secrets.DELETE_SECRET, Ref(id=id))


@router.post("/me/registry-logins", status_code=201)
async def set_registry_login(ask: Approved, body: secrets.NewRegistryLogin) -> RegistryLogin:
    """For pulling your private images."""
    return await ask(secrets.SET_LOGIN, body)


@router.get("/me/registry-logins")
async def list_registry_logins(ask: Approved, query: Annotated[Paging, Query()]) -> Page[RegistryLogin]:
    return await ask(secrets.LIST_LOGINS, query)


@router.delete("/me/registry-logins/{id}", status_code=204)
async def delete_registry_login(ask: Approved, id: str) -> None:
    await ask(secrets.DELETE_LOGIN, Ref(id=id))
