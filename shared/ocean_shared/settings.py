"""The settings that every service has. Each is read from an `OCEAN_` variable."""

from pathlib import Path

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class BusSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="OCEAN_", env_ignore_empty=True, hide_input_in_errors=True)

    nats_url: str
    nats_user: str = "ocean"
    nats_password: str


class ServiceSettings(BusSettings):
    data: Path
    """Each service keeps to a folder of its own in here."""
    secret_key: str | None = Field(default=None, min_length=32, repr=False)
    """Encrypts the stored secrets. Without it, each service makes a `secret.key` in its folder."""
