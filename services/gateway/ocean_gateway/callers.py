"""Finds out who is asking, and asks the services in their name."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param
from starlette.requests import HTTPConnection

from ocean_gateway import cookies, instance_rights
from ocean_gateway.turns import FairTurns, takes_a_turn
from ocean_shared.bus import Bus
from ocean_shared.contracts import auth, doors
from ocean_shared.contracts.messages import Access, Answer, Body, Caller, Rpc
from ocean_shared.problems import invalid

MAX_KEY_LENGTH = 255
RECHECK_SECONDS = 2
_bearer = HTTPBearer(auto_error=False)


@dataclass
class Asker:
    bus: Bus
    caller: Caller
    access: Access
    token: str | None = None
    checked_at: float = 0
    turns: FairTurns = field(default_factory=FairTurns)

    async def __call__(self, rpc: Rpc[Body, Answer], body: Body) -> Answer:
        if self.caller.instance:
            instance_rights.require(rpc)
        if self.caller.id and takes_a_turn(rpc):
            return await self.turns.take(self.caller.id, lambda: self.bus.ask(rpc, body, self.caller))
        return await self.bus.ask(rpc, body, self.caller)

    async def recheck(self) -> None:
        """Between the pieces of a long transfer."""
        if time.monotonic() - self.checked_at >= RECHECK_SECONDS:
            await self.check()

    async def check(self) -> None:
        """Asks auth every time, so that a revocation holds at once and nobody gets in while auth is down."""
        if self.token:
            rpc = doors.AUTHENTICATE_INSTANCE if self.token.startswith(doors.INSTANCE_TOKEN) else auth.AUTHENTICATE
            known = await self.bus.ask(rpc, auth.Bearer(token=self.token))
            self.caller = known.model_copy(
                update={"address": self.caller.address, "idempotency_key": self.caller.idempotency_key}
            )
        self.access.require(self.caller)
        self.checked_at = time.monotonic()


async def _anyone(request: HTTPConnection) -> Asker:
    key = request.headers.get("idempotency-key")
    if key and len(key) > MAX_KEY_LENGTH:
        raise invalid("invalid", f"An Idempotency-Key has at most {MAX_KEY_LENGTH} characters.")
    caller = Caller(address=request.client.host if request.client else "", idempotency_key=key)
    return Asker(request.app.state.bus, caller, Access.ANYONE, turns=request.app.state.turns)


async def identify(connection: HTTPConnection, access: Access, bearer: str | None) -> Asker:
    asker = await _anyone(connection)
    asker.access, asker.token = access, bearer
    if not bearer and (cookie := cookies.read(connection)):
        cookies.require_own_page(connection)
        asker.token = cookie
    await asker.check()
    return asker


async def identify_socket(socket: HTTPConnection, access: Access) -> Asker:
    scheme, token = get_authorization_scheme_param(socket.headers.get("authorization"))
    return await identify(socket, access, token if scheme.lower() == "bearer" else None)


def _with(access: Access) -> Callable[..., Awaitable[Asker]]:
    async def dependency(
        request: Request, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
    ) -> Asker:
        return await identify(request, access, credentials.credentials if credentials else None)

    return dependency


# The owning service checks access again. Checking here first keeps a stranger from probing a route's validation.
Anyone = Annotated[Asker, Depends(_anyone)]
SignedIn = Annotated[Asker, Depends(_with(Access.SIGNED_IN))]
Approved = Annotated[Asker, Depends(_with(Access.APPROVED))]
Admin = Annotated[Asker, Depends(_with(Access.ADMIN))]
