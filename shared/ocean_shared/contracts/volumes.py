"""Messages of the workloads service on Volumes."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from ocean_shared.contracts.fields import Input, Name, Search, Size
from ocean_shared.contracts.messages import Access, Nothing, Page, Paging, Person, Ref, Rpc, Topic


def _folder_name(name: str) -> str:
    if "/" in name or name in {".", ".."}:
        raise ValueError('A Volume is mounted under its name, so that cannot hold "/" or be "." or "..".')
    return name


class VolumeStatus(StrEnum):
    PENDING = "pending"
    BOUND = "bound"


class NewVolume(Input):
    name: Annotated[Name, AfterValidator(_folder_name)]
    size: Size


class Volume(BaseModel):
    id: str
    version: int
    owner: Person
    name: str
    size: Size
    status: VolumeStatus
    reason: str
    created_at: datetime
    deleted: bool


class OwnedFilter(Paging):
    name: Name | None = None
    q: Search | None = None
    all: bool = False
    """Everyone's, for an admin."""


class VolumeFilter(OwnedFilter):
    status: VolumeStatus | None = None


VOLUME = Topic("workloads", "volume", Volume, ("created", "updated", "deleted"))

CREATE_VOLUME = Rpc("workloads", "create_volume", NewVolume, Volume, Access.APPROVED)
LIST_VOLUMES = Rpc("workloads", "list_volumes", VolumeFilter, Page[Volume], Access.APPROVED)
GET_VOLUME = Rpc("workloads", "get_volume", Ref, Volume, Access.APPROVED)
DELETE_VOLUME = Rpc("workloads", "delete_volume", Ref, Nothing, Access.APPROVED)
