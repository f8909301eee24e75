"""The gpu-catalog service's settings."""

from ocean_shared.settings import ServiceSettings


class Settings(ServiceSettings):
    pass
