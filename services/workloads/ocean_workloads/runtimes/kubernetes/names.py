"""The names, labels and API paths of one installation's objects."""

from dataclasses import dataclass

from ocean_workloads.runtimes.port import Attempt

from .api import Json

INSTALLATION = "ocean.dev/installation"
WORKLOAD = "ocean.dev/workload"
ATTEMPT = "ocean.dev/attempt"
PEERS = "ocean.dev/peers"
"""The same on the ranks of one multi-node attempt."""
VOLUME = "ocean.dev/volume"
KEEPER_OF = "ocean.dev/keeper-of"
AGENT_OF = "ocean.dev/agent-of"

# Annotations on a pod hold what must outlive a restart of Ocean.
STOP_BY = "ocean.dev/stop-by"
RANKS = "ocean.dev/ranks"
RELEASED = "ocean.dev/released"
SSH_HOST = "ocean.dev/ssh-host"
ACCESS_VERSION = "ocean.dev/access-version"

MAIN_CONTAINER = "workload"
KIT_CONTAINER = "kit"
KIT_PORT = 7070
AGENT_PORT = 7071
KEEPER_PORT = 7073
SSH_PORT = 2222
GPU = "nvidia.com/gpu"
AMD_GPU = "amd.com/gpu"
INTEL_GPUS = ("gpu.intel.com/i915", "gpu.intel.com/xe")
WHOLE_GPUS = (GPU, AMD_GPU, *INTEL_GPUS)
MIG = "nvidia.com/mig-"
SHARED = ".shared"


def is_gpu(resource: str) -> bool:
    """Also of a taint's key: GPU nodes are tainted with the name of their resource."""
    return resource.startswith(MIG) or resource.removesuffix(SHARED) in WHOLE_GPUS


def attempt_labels(attempt: Attempt) -> dict[str, str]:
    return {WORKLOAD: attempt.workload, ATTEMPT: str(attempt)}


def peers(attempt: Attempt) -> str:
    return f"{attempt.workload}-{attempt.number}"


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

    @property
    def policies(self) -> str:
        return self.collection("networkpolicies", "apis/networking.k8s.io/v1")

    def path(self, resource: str, thing: Attempt | str) -> str:
        return f"{self.collection(resource)}/{self.of(thing)}"
