"""The settings that every service has. Each is read from an `OCEAN_` variable."""

import re
from pathlib import Path

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class BusSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="OCEAN_", env_ignore_empty=True, hide_input_in_errors=True)

    nats_url: str
    nats_user: str = "ocean"
    nats_password: str
    nats_replicas: int = Field(default=1, ge=1, le=5)
    """On how many nodes of a NATS cluster the streams are kept."""
    nats_ping_seconds: int = Field(default=3, ge=1, le=3600)
    """A server that misses two pings is left for another."""


class ServiceSettings(BusSettings):
    data: Path
    """Each service keeps to a folder of its own in here."""
    secret_key: str | None = Field(default=None, min_length=32, repr=False)
    """Encrypts the stored secrets. Without it, each service makes a `secret.key` in its folder."""
    old_secret_keys: str = Field(default="", repr=False)
    """With commas between. They still open what they encrypted."""
    database_url: str | None = Field(default=None, repr=False)
    """`{service}` in it stands for the service's name. Without it, each has an SQLite file in its folder."""
    database_password: str | None = Field(default=None, repr=False)

    @field_validator("database_url")
    @classmethod
    def _is_postgresql(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"postgres(ql)?://([^/@]*@)?([^/@:]*|\[.*])(:[0-9]+)?/[^/?]+(\?.*)?", url):
            raise ValueError("Give it as postgresql://USER@HOST:PORT/ocean_{service}.")
        return url
