"""The names, labels and API paths of one installation's objects."""

from dataclasses import dataclass

from ocean_workloads.runtimes.port import Attempt

from .api import Json

INSTALLATION = "ocean.dev/installation"
WORKLOAD = "ocean.dev/workload"
ATTEMPT = "ocean.dev/attempt"
VOLUME = "ocean.dev/volume"

# Annotations on a pod hold what must outlive a restart of Ocean.
STOP_BY = "ocean.dev/stop-by"
SSH_HOST = "ocean.dev/ssh-host"
ACCESS_VERSION = "ocean.dev/access-version"

MAIN_CONTAINER = "workload"
KIT_CONTAINER = "kit"
KIT_PORT = 7070
SSH_PORT = 2222
GPU = "nvidia.com/gpu"


@dataclass(frozen=True)
class Names:
    installation: str
    namespace: str

    def of(self, thing: Attempt | str) -> str:
        """With the installation in every name, no call by name can reach another's object."""
        return f"ocean-{self.installation}-{thing}"

    def metadata(self, thing: Attempt | str, labels: dict[str, str] | None = None) -> Json:
        return {"name": self.of(thing), "labels": self.labels() | (labels or {})}

    def labels(self) -> dict[str, str]:
        return {"app.kubernetes.io/managed-by": "ocean", INSTALLATION: self.installation}

    def collection(self, resource: str, api: str = "api/v1") -> str:
        return f"/{api}/namespaces/{self.namespace}/{resource}"

    def path(self, resource: str, thing: Attempt | str) -> str:
        return f"{self.collection(resource)}/{self.of(thing)}"
