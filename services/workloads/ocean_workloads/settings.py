"""The workloads service's settings."""

from enum import StrEnum
from pathlib import Path

from ocean_shared.settings import ServiceSettings


class RuntimeName(StrEnum):
    LOCAL = "local"
    KUBERNETES = "kubernetes"


class Settings(ServiceSettings):
    runtime: RuntimeName = RuntimeName.LOCAL
    ssh_host: str | None = None
    """The name under which users reach Instances."""

    host: str = "127.0.0.1"
    datasets: Path | None = None
    simulate_gpus: str | None = None

    kit_image: str | None = None
    namespace: str | None = None
    storage_class: str | None = None
    dataset_claim: str | None = None
