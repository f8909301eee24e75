"""The `kubernetes` runtime: a claim per Volume, a pod per attempt, a NodePort Service per Instance."""

from .observations import Patience
from .runtime import KubernetesRuntime

__all__ = ["KubernetesRuntime", "Patience"]
