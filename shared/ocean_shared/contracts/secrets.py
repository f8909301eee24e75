"""Messages of the workloads service on a user's secrets. No answer and no event holds a value."""

import re
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from ocean_shared.contracts.commands import environment
from ocean_shared.contracts.fields import Input, Search
from ocean_shared.contracts.messages import Access, Nothing, Page, Paging, Ref, Rpc, Topic

MAX_SECRET_BYTES = 8 * 1024
DOCKER_HUB = "docker.io"


def _name(name: str) -> str:
    environment({name: ""})
    if name.startswith("OCEAN_") or name in ("HOME", "PATH"):
        raise ValueError("Ocean sets HOME, PATH and all that begins with OCEAN_. Choose another name.")
    return name


def _value(value: str) -> str:
    if "\0" in value or len(value.encode(errors="replace")) > MAX_SECRET_BYTES:
        raise ValueError(f"A secret is text of {MAX_SECRET_BYTES // 1024} KiB at most, with no NUL character.")
    return value


def _registry(text: str) -> str:
    host = text.lower().removeprefix("https://").removeprefix("http://").partition("/")[0]
    if not re.fullmatch(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?(:[0-9]{1,5})?", host):
        raise ValueError("Write a registry as HOST or HOST:PORT, such as ghcr.io.")
    return DOCKER_HUB if host in ("index.docker.io", "registry-1.docker.io") else host


def registry_of(image: str) -> str:
    first, slash, _ = image.partition("/")
    return _registry(first) if slash and (set(first) & set(".:") or first == "localhost") else DOCKER_HUB


SecretValue = Annotated[str, Field(min_length=1, max_length=MAX_SECRET_BYTES, repr=False), AfterValidator(_value)]


class NewSecret(Input):
    name: Annotated[str, Field(max_length=128), AfterValidator(_name)]
    """The variable that holds it in each of your workloads. One of the same name is replaced."""
    value: SecretValue


class Secret(BaseModel):
    id: str
    name: str
    updated_at: datetime


class NewRegistryLogin(Input):
    registry: Annotated[Search, AfterValidator(_registry)]
    """A login for the same registry is replaced."""
    username: Annotated[Search, Field(min_length=1)]
    password: SecretValue


class RegistryLogin(BaseModel):
    id: str
    registry: str
    username: str
    updated_at: datetime


class SecretsOf(BaseModel):
    user_id: str


SECRETS = Topic("workloads", "secrets", SecretsOf, ("changed",))

SET_SECRET = Rpc("workloads", "set_secret", NewSecret, Secret, Access.APPROVED)
LIST_SECRETS = Rpc("workloads", "list_secrets", Paging, Page[Secret], Access.APPROVED)
DELETE_SECRET = Rpc("workloads", "delete_secret", Ref, Nothing, Access.APPROVED)
SET_LOGIN = Rpc("workloads", "set_registry_login", NewRegistryLogin, RegistryLogin, Access.APPROVED)
LIST_LOGINS = Rpc("workloads", "list_registry_logins", Paging, Page[RegistryLogin], Access.APPROVED)
DELETE_LOGIN = Rpc("workloads", "delete_registry_login", Ref, Nothing, Access.APPROVED)
