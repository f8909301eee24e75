"""Keeps the monitor's agent on each node and calls it. No trouble here ever stops Ocean or a workload."""

import asyncio
import hmac
import logging
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace

from ocean_workloads.runtimes.port import RuntimeUnavailable

from .agent_manifest import AgentPlan, daemon_set
from .api import Api, Json, Refused
from .background import Background
from .names import AGENT_OF, AGENT_PORT, Names
from .watching import Mirror

log = logging.getLogger(__name__)

_ENSURE_SECONDS = 60
_UNANSWERABLE = 409
_NO_IMAGE = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull")


@dataclass(frozen=True, slots=True)
class AgentPod:
    name: str
    node: str | None
    serves: bool
    trouble: str | None

    @classmethod
    def parse(cls, raw: Json) -> "AgentPod":
        metadata, spec, status = raw["metadata"], raw["spec"], raw.get("status", {})
        state: Json = next((each.get("state", {}) for each in status.get("containerStatuses", ())), {})
        reason, trouble = state.get("waiting", {}).get("reason", "ContainerCreating"), None
        if reason in _NO_IMAGE:
            image = spec["containers"][0]["image"]
            trouble = (
                f"Usage is not measured, because the node cannot pull the agent's image {image}. "
                "An admin should run `make images push REGISTRY=host:port`."
            )
        elif reason != "ContainerCreating":
            name = metadata["name"]
            trouble = f"Usage is not measured, because the agent's pod {name} fails. Kubernetes says: {reason}"
        serves = "running" in state and "podIP" in status and "deletionTimestamp" not in metadata
        return cls(metadata["name"], spec.get("nodeName"), serves, trouble)


class Agents:
    def __init__(self, api: Api, names: Names, secret: str, background: Background, plan: AgentPlan | None) -> None:
        self.refusal: str | None = None
        """Why the cluster takes no agent."""
        self._api = api
        self._names = names
        self._secret = secret.encode()
        self._background = background
        self._plan = plan
        self._said: set[str] = set()
        self._by_node: defaultdict[str | None, dict[str, AgentPod]] = defaultdict(dict)
        self._collection = names.collection("daemonsets", "apis/apps/v1")
        self._path = f"{self._collection}/{names.of('agent')}"
        self._given = given = plan.given if plan else None
        self._pods_path = (replace(names, namespace=given.namespace) if given else names).collection("pods")
        own = {"labelSelector": f"{AGENT_OF}={names.namespace if given else names.installation}"}
        self._pods = Mirror(api, self._pods_path, AgentPod.parse, self._saw, own)

    async def open(self) -> None:
        if self._plan is None:
            with suppress(RuntimeUnavailable):  # an account that may not delete one has made none
                await self._api.delete(self._path)
            return
        if not self._given:
            await self._ensure(self._plan)
            self._background.run("agents", self._keep)
        with suppress(RuntimeUnavailable):
            await self._pods.list()
        self._background.run(self._pods, self._pods.follow)

    async def call(self, node: str, path: str, seconds: float) -> str:
        pod = self._serving(node)
        url = f"{self._pods_path}/{pod.name}:{AGENT_PORT}/proxy{path}"
        try:
            async with self._api.stream("GET", url, headers={"Ocean-Token": self._token()}, seconds=seconds) as answer:
                return await answer.text()
        except RuntimeUnavailable as error:
            if isinstance(error, Refused) and error.status == _UNANSWERABLE:
                raise RuntimeUnavailable(error.message) from error
            log.info("The agent on %s does not answer: %s", node, error)
            raise RuntimeUnavailable(
                f"The agent on {node} does not answer. If that lasts, an admin should look at the pod {pod.name}."
            ) from error

    def _token(self) -> str:
        if self._given:
            return self._given.token
        return hmac.new(self._secret, f"agent:{self._names.installation}".encode(), "sha256").hexdigest()

    def _serving(self, node: str) -> AgentPod:
        if self._plan is None:
            raise RuntimeUnavailable("Usage is not measured, because an admin has turned the nodes' agents off.")
        there = self._by_node.get(node, {}).values()
        if serving := next((pod for pod in there if pod.serves), None):
            return serving
        trouble = next((pod.trouble for pod in there if pod.trouble), self.refusal)
        raise RuntimeUnavailable(trouble or f"No agent runs on {node} yet, so usage is not measured there.")

    async def _keep(self) -> None:
        """So that an admin who mends a permission, or deletes the DaemonSet, need not restart Ocean."""
        while self._plan:
            await asyncio.sleep(_ENSURE_SECONDS)
            await self._ensure(self._plan)

    async def _ensure(self, plan: AgentPlan) -> None:
        manifest = daemon_set(self._names, plan, self._token())
        pod = {"metadata": {"name": manifest["metadata"]["name"]}, "spec": manifest["spec"]["template"]["spec"]}
        try:
            # Pod Security accepts any DaemonSet, and then refuses its pods where only its controller hears of it.
            await self._api.call("POST", self._names.collection("pods"), pod, {"dryRun": "All"})
            if not await self._api.create(self._collection, manifest):
                await self._api.call("PUT", self._path, manifest)  # which restarts no pod if nothing differs
            self.refusal = None
        except RuntimeUnavailable as error:
            said = error.message if isinstance(error, Refused) else str(error)
            self.refusal = (
                "Usage is not measured, because the cluster refuses Ocean's agent. "
                f"An admin should see docs/kubernetes.md. Kubernetes says: {said}"
            )

    def _saw(self, pod: AgentPod, gone: bool) -> None:
        if gone:
            self._by_node[pod.node].pop(pod.name, None)
        elif pod.node:
            self._by_node[pod.node][pod.name] = pod
        if pod.trouble and pod.trouble not in self._said:
            self._said.add(pod.trouble)
            log.warning("%s", pod.trouble)
