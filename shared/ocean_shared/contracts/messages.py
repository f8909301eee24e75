"""The two shapes of message: requests, for a caller who waits, and events, which are facts."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, Field

from ocean_shared.contracts.fields import Id, Input
from ocean_shared.problems import Problem, forbidden, unauthenticated

Body = TypeVar("Body", bound=BaseModel)
Answer = TypeVar("Answer", bound=BaseModel)
State = TypeVar("State", bound=BaseModel)

RPCS: list["Rpc[Any, Any]"] = []
TOPICS: list["Topic[Any]"] = []


class Person(BaseModel):
    id: str
    name: str


class GroupRef(BaseModel):
    id: str
    name: str


class Caller(BaseModel):
    """Who is asking. With no id, a visitor who has not signed in."""

    id: str = ""
    name: str = ""
    approved: bool = False
    admin: bool = False
    token_id: str = ""
    instance: str = ""
    """The Instance that asks for its owner."""
    address: str = ""
    idempotency_key: str | None = None
    service: bool = False

    @property
    def person(self) -> Person:
        return Person(id=self.id, name=self.name)

    def may_see(self, owner_id: str) -> bool:
        return self.admin or self.service or self.id == owner_id


SERVICE = Caller(service=True)


class Access(StrEnum):
    ANYONE = "anyone"
    SIGNED_IN = "signed_in"
    APPROVED = "approved"
    ADMIN = "admin"
    SERVICE = "service"

    def require(self, caller: Caller) -> None:
        if self is Access.ANYONE or (self is Access.SERVICE and caller.service):
            return
        if not caller.id:
            raise unauthenticated(
                "not_signed_in", "Sign in first: `ocean login`, or send `Authorization: Bearer TOKEN`."
            )
        if self is not Access.SIGNED_IN and not caller.approved:
            raise forbidden("not_approved", "Your account has not been approved. Ask an admin of your lab.")
        if self is Access.SERVICE or (self is Access.ADMIN and not caller.admin):
            raise forbidden("admins_only", "Only an admin can do this. Ask an admin of your lab.")


class Request(BaseModel, Generic[Body]):
    caller: Caller
    body: Body


class Reply(BaseModel, Generic[Answer]):
    answer: Answer | None = None
    problem: Problem | None = None


class Event(BaseModel, Generic[State]):
    id: str
    at: datetime
    actor: Person | None
    """Who made it happen; nobody when Ocean did."""
    object: State


@dataclass(eq=False)
class Rpc(Generic[Body, Answer]):
    service: str
    verb: str
    body: type[Body]
    answer: type[Answer]
    access: Access
    timeout: float = 10
    poll: bool = False
    """It changes nothing and may wait for news, so it is neither traced nor timed."""

    def __post_init__(self) -> None:
        RPCS.append(self)

    @property
    def subject(self) -> str:
        return f"ocean.rpc.{self.service}.{self.verb}"

    @cached_property
    def request(self) -> type[Request[Body]]:
        return Request[self.body]  # type: ignore[name-defined]

    @cached_property
    def reply(self) -> type[Reply[Answer]]:
        return Reply[self.answer]  # type: ignore[name-defined]


@dataclass(eq=False)
class Topic(Generic[State]):
    """The events about one kind of object. Each carries the object's whole state and its version."""

    service: str
    noun: str
    state: type[State]
    verbs: tuple[str, ...]

    def __post_init__(self) -> None:
        TOPICS.append(self)

    def subject(self, verb: str = "*") -> str:
        if verb != "*" and verb not in self.verbs:
            raise ValueError(f"{self.noun}.{verb} is not a declared event")
        return f"ocean.events.{self.service}.{self.noun}.{verb}"

    @cached_property
    def event(self) -> type[Event[State]]:
        return Event[self.state]  # type: ignore[name-defined]


class Bulk(BaseModel):
    """A request or an answer with many bytes. They are not in its JSON, but follow it and a newline, as they are."""

    data: bytes = Field(b"", exclude=True)


class Nothing(BaseModel):
    pass


class Ref(BaseModel):
    id: str


class About(BaseModel, Generic[Body]):
    """A body that concerns one object."""

    id: str
    body: Body


class Ids(BaseModel):
    ids: list[str]


class Paging(Input):
    after: Id | None = None
    limit: Annotated[int, Field(ge=1, le=500)] = 100


class Page(BaseModel, Generic[State]):
    items: list[State]
    next: str | None = None
    """Pass it as `after` for the following page."""


class Versions(BaseModel):
    items: dict[str, int]
    """By id."""
    next: str | None = None


class Checksum(BaseModel):
    """Of a table. It differs after any change to a row."""

    rows: int
    versions: int
    newest: str | None


class Pong(BaseModel):
    connected_seconds: float
    """What was asked before then went to another copy or connection, and will get no answer."""


SERVICES = ("auth", "workloads", "quota", "logs", "gpu-catalog", "notifications", "monitor")
PING = {service: Rpc(service, "ping", Nothing, Pong, Access.ANYONE, timeout=2) for service in SERVICES}
