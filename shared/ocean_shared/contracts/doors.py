"""How the gateway gets into an Instance for its owner, and how an Instance gets back to Ocean."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from ocean_shared.contracts.auth import Bearer
from ocean_shared.contracts.fields import Input
from ocean_shared.contracts.files import VolumePath
from ocean_shared.contracts.messages import Access, Caller, Ids, Nothing, Page, Paging, Ref, Rpc

API_PORT = 7072
"""On an Instance's own loopback, where the gateway listens through SSH."""
INSTANCE_TOKEN = "ocean_ins-"
"""How an Instance's token begins."""


class Door(BaseModel):
    """A running Instance's SSH server, and the gateway's key to it."""

    id: str
    attempt: int
    owner_id: str
    host: str
    port: int
    host_key: str
    key: str = Field(repr=False)
    """An Ed25519 seed, in hex."""


class App(StrEnum):
    JUPYTERLAB = "jupyterlab"
    TENSORBOARD = "tensorboard"


class OpenApp(Input):
    app: App | None = None
    """Started unless it runs already."""
    port: Annotated[int, Field(ge=1, le=65535, strict=True)] | None = None
    """Any port on which the Instance serves HTTP. With an app, in place of its usual one."""
    folder: VolumePath = ""
    """Where in the first Volume the app starts."""

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not (self.app or self.port):
            raise ValueError("Give an `app` or a `port`.")
        return self


class AppLink(BaseModel):
    url: str
    """Whoever opens it within a minute is let in as you, to this one port."""
    port: int


class TerminalSize(BaseModel):
    """A text frame of a terminal's WebSocket. Its binary frames are the terminal's bytes."""

    columns: Annotated[int, Field(ge=1, le=1000)] = 80
    rows: Annotated[int, Field(ge=1, le=1000)] = 24


class PassKey(BaseModel):
    key: str = Field(repr=False)


OPEN_DOOR = Rpc("workloads", "open_door", Ref, Door, Access.APPROVED)
SYNC_DOORS = Rpc("workloads", "sync_doors", Ids, Page[Door], Access.SERVICE)
LIST_DOORS = Rpc("workloads", "list_doors", Paging, Page[Door], Access.SERVICE)
GET_PASS_KEY = Rpc("workloads", "get_pass_key", Nothing, PassKey, Access.SERVICE)
AUTHENTICATE_INSTANCE = Rpc("workloads", "authenticate_instance", Bearer, Caller, Access.SERVICE, timeout=5)
