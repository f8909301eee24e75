"""The gateway's settings."""

from pathlib import Path

from ocean_shared.settings import BusSettings


class Settings(BusSettings):
    host: str = "127.0.0.1"
    port: int = 8470
    trusted_proxies: str = ""
    """The addresses whose `X-Forwarded-` headers are believed, with commas between."""
    web: Path = Path(__file__).with_name("web")
    """The built web app."""
    observer_url: str | None = None
    """Where admins' scripts reach the bus, if not at `nats_url`."""
    observer_password: str | None = None
