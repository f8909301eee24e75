"""The checks of `ocean doctor`, in the order in which they depend on each other."""

import time
from collections.abc import Iterator
from email.utils import parsedate_to_datetime
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from pydantic import BaseModel

from ocean import config
from ocean.checks import lab, own
from ocean.checks.verdicts import Check, attempt, failed, ok, warning
from ocean.errors import OceanError
from ocean.models import Role, UserStatus
from ocean.transport import API, Transport

if TYPE_CHECKING:
    from ocean import Ocean

_DRIFT_SECONDS = 60


class _Info(BaseModel):
    version: str


class _Description(BaseModel):
    info: _Info


def examine(ocean: "Ocean", http: Transport) -> Iterator[Check]:
    try:
        theirs = http.get(_Description, "/openapi.json").info.version
    except OceanError as error:
        yield failed("address", error.detail, "Check the address and your network or VPN: `ocean login --url URL`.")
        return
    yield ok("address", f"Ocean answers at {ocean.url}.")
    if ocean.url.startswith("http:") and not config.is_loopback(ocean.url):
        fix = "An admin should put HTTPS in front of Ocean. Then sign in at that address."
        yield warning("encryption", "Passwords and tokens cross the network in plain HTTP.", fix)
    if (ours := version("ocean")) == theirs:
        yield ok("version", f"Both are {ours}.")
    else:
        yield warning("version", f"This is {ours}, and the server is {theirs}.", f"Install Ocean {theirs} here.")
    yield from attempt("clock", partial(_clock, http))
    try:
        http.send("GET", "/readyz")
        yield ok("services", "All answer.")
    except OceanError as error:
        yield failed("services", error.detail, "An admin should read Ocean's log, and start what is down.")
    try:
        me = ocean.me()
    except OceanError as error:
        yield failed("sign-in", error.detail, "Run `ocean login`, and unset OCEAN_TOKEN if it is set.")
        return
    yield ok("sign-in", f"You are {me.email}.")
    if me.status is not UserStatus.ACTIVE:
        fix = f"Ask an admin to run `ocean admin user approve {me.email}`."
        yield failed("approval", me.notice or f"Your account is {me.status}.", fix)
        return
    yield ok("approval", "Your account is active.")
    inside = config.own_instance()
    checks = own.OF_ACCOUNT | ({} if inside else own.OF_MACHINE | (lab.ALL if me.role is Role.ADMIN else {}))
    for name, check in checks.items():
        yield from attempt(name, partial(check, ocean, name))


def _clock(http: Transport) -> Iterator[Check]:
    with http.open("GET", f"{API}/job.schema.json") as response:
        if not (said := response.headers.get("Date")):
            return
    if (drift := abs(time.time() - parsedate_to_datetime(said).timestamp())) < _DRIFT_SECONDS:
        yield ok("clock", "It agrees with the server's.")
    else:
        yield warning("clock", f"It is {drift:.0f} s off the server's.", "Turn on network time on both machines.")
