"""The gateway's settings."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from ocean_shared.settings import BusSettings


def _port_range(text: str) -> str:
    first, last = map(int, text.split("-")) if re.fullmatch(r"[0-9]{1,5}-[0-9]{1,5}", text) else (0, 0)
    if not 0 < first <= last < min(first + 64, 65536):
        raise ValueError("Give up to 64 ports as FIRST-LAST, such as 8471-8478.")
    return text


class Settings(BusSettings):
    host: str = "127.0.0.1"
    port: int = 8470
    trusted_proxies: str = ""
    """The addresses whose `X-Forwarded-` headers are believed, with commas between."""
    apps_domain: str | None = Field(default=None, pattern=r"^[a-z0-9.-]+(:[0-9]{1,5})?$")
    """Every name under it leads to this gateway, and each app gets one."""
    app_ports: Annotated[str, AfterValidator(_port_range)] | None = None
    """Where apps are served when there is no such domain."""
    web: Path = Path(__file__).with_name("web")
    """The built web app."""
    observer_url: str | None = None
    """Where admins' scripts reach the bus, if not at `nats_url`."""
    observer_password: str | None = None
