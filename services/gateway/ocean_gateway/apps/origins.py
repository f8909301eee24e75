"""Where apps are served: each under a host name of its own or, where there is no such name, on a few other ports."""

import re
import zlib
from collections.abc import Mapping

from starlette.requests import HTTPConnection

from ocean_gateway.cookies import is_secure
from ocean_shared.problems import conflict

PORTS = 8
_LABEL = re.compile(r"([0-9]{1,5}-ins-[0-9a-z]{18})\.")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def ports_to_open(host: str, domain: str | None, ports: str | None) -> list[int]:
    """None for an Ocean on loopback, as browsers know every name under `localhost` by themselves."""
    if not ports:
        return [] if domain or host in _LOOPBACK else [0] * PORTS
    first, last = map(int, ports.split("-"))
    return list(range(first, last + 1))


def label(instance_id: str, port: int) -> str:
    return f"{port}-{instance_id}"


def label_asked_for(connection: HTTPConnection) -> str | None:
    found = _LABEL.match(connection.headers.get("host", "").lower())
    return found[1] if found else None


def own(connection: HTTPConnection) -> str:
    secure = is_secure(connection) or connection.headers.get("origin", "").startswith("https:")
    return f"{'https' if secure else 'http'}://{connection.headers.get('host', '').lower()}"


def by_name(request: HTTPConnection, domain: str | None, app: str) -> str | None:
    domain = domain or ("localhost" if request.url.hostname in _LOOPBACK else None)
    if not domain:
        return None
    port = f":{request.url.port}" if request.url.port and ":" not in domain else ""
    return f"{'https' if is_secure(request) else 'http'}://{app}.{domain}{port}"


def by_port(request: HTTPConnection, held: Mapping[int, str | None], app: str) -> str:
    """`held` has the app that this browser has at each port. This one keeps its port, or gets a free one."""
    if not held:
        detail = (
            "Apps need an address apart from Ocean's. An admin should set OCEAN_APPS_DOMAIN: see docs/instances.md."
        )
        raise conflict("no_apps_address", detail)
    ports = sorted(
        held, key=lambda port: (held[port] != app, held[port] is not None, zlib.crc32(f"{app}{port}".encode()))
    )
    return str(request.base_url.replace(scheme="http", port=ports[0], path=""))
