"""The logs service's settings."""

from ocean_shared.contracts.fields import Size
from ocean_shared.quantities import GIB
from ocean_shared.settings import ServiceSettings


class Settings(ServiceSettings):
    max_log_size: Size = GIB
