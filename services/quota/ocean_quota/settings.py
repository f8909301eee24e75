"""The quota service's settings."""

from datetime import date
from zoneinfo import ZoneInfo

from pydantic import Field
from tzlocal import get_localzone_name

from ocean_shared.clock import now
from ocean_shared.settings import ServiceSettings


class Settings(ServiceSettings):
    default_gpus: int = Field(default=1, ge=0)
    timezone: ZoneInfo = Field(default_factory=lambda: ZoneInfo(get_localzone_name() or "UTC"))

    def today(self) -> date:
        return now().astimezone(self.timezone).date()
