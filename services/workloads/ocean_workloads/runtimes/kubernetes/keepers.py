"""A pod for each Volume whose files somebody asks for, started on demand and called through the API server's proxy."""

import asyncio
import hashlib
import hmac
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import aiohttp

from ocean_shared.contracts.files import SLOW
from ocean_shared.keyed import Signals
from ocean_workloads.keeper import wire
from ocean_workloads.keeper.refusal import KeeperRefusal
from ocean_workloads.keeper.tasks import Task
from ocean_workloads.runtimes.port import RuntimeUnavailable

from .api import Api, Json, Refused
from .background import Background
from .names import KEEPER_OF, KEEPER_PORT, VOLUME, WHOLE_GPUS, Names
from .node_reports import Node
from .watching import Mirror

MAX_KEEPERS = 32
"""They take none of a node's CPU or memory as Kubernetes counts, but each takes one of its places for pods."""
_START_SECONDS = 45
_TASK_SECONDS = 3600  # measuring goes on after its asker has left
_UNREACHED = (400, 404, 502, 503)


@dataclass(frozen=True, slots=True)
class KeeperPod:
    volume: str
    uid: str
    node: str | None
    image: str
    serves: bool
    finished: bool
    trouble: str

    @classmethod
    def parse(cls, raw: Json) -> "KeeperPod":
        metadata, spec, status = raw["metadata"], raw["spec"], raw.get("status", {})
        state: Json = next((each.get("state", {}) for each in status.get("containerStatuses", ())), {})
        said = [*state.values(), *(each for each in status.get("conditions", ()) if each["type"] == "PodScheduled")]
        return cls(
            volume=metadata["labels"][VOLUME],
            uid=metadata["uid"],
            node=spec.get("nodeName"),
            image=spec["containers"][0]["image"],
            serves="running" in state and "podIP" in status and "deletionTimestamp" not in metadata,
            finished=status.get("phase") in ("Succeeded", "Failed"),
            trouble=next((each["message"] for each in said if each.get("message")), ""),
        )


class Keepers:
    def __init__(
        self, api: Api, names: Names, secret: str, background: Background, image: str, nodes: Mapping[str, Node]
    ) -> None:
        self._api = api
        self._names = names
        self._secret = secret.encode()
        self._background = background
        self._image = image
        self._nodes = nodes
        self._by_volume: dict[str, KeeperPod] = {}
        self._asking: Counter[str] = Counter()
        self._last_asked: dict[str, float] = {}
        self._news = Signals()
        own = {"labelSelector": f"{KEEPER_OF}={names.installation}"}
        self.pods = Mirror(api, names.collection("pods"), KeeperPod.parse, self._saw, own)

    async def ask(self, volume: str, claim: str, node: str | None, task: Task, arguments: Json) -> Json:
        if volume not in self._by_volume and volume not in self._asking:
            await self._make_room()
        self._asking[volume] += 1
        try:
            return await self._ask(volume, claim, node, task, arguments)
        finally:
            self._asking -= Counter([volume])
            self._last_asked[volume] = time.monotonic()

    async def _make_room(self) -> None:
        if len(self._asking) >= MAX_KEEPERS:
            raise RuntimeUnavailable(f"Ocean is busy with the files of {MAX_KEEPERS} Volumes. Try again in a moment.")
        idle = sorted(self._by_volume.keys() - self._asking.keys(), key=lambda volume: self._last_asked.get(volume, 0))
        for volume in idle[: max(len(idle) + len(self._asking) + 1 - MAX_KEEPERS, 0)]:
            await self.dismiss(volume)

    async def _ask(self, volume: str, claim: str, node: str | None, task: Task, arguments: Json) -> Json:
        """Every task may be repeated, so one that may not have reached the keeper is sent again."""
        clock = asyncio.get_running_loop().time
        deadline, trouble = clock() + _START_SECONDS, ""
        with self._news.watch(volume) as news:
            while clock() < deadline:
                news.clear()
                pod = self._by_volume.get(volume)
                if pod is None:
                    await self._api.create(self._names.collection("pods"), self._manifest(volume, claim, node))
                elif self._is_spent(pod):
                    await self._delete(pod)
                elif pod.serves:
                    try:
                        return await self._call(volume, task, arguments)
                    except Refused as refusal:
                        if refusal.status not in _UNREACHED:
                            raise
                    except RuntimeUnavailable as error:
                        # The API server's proxy now and then cuts off a large answer to a POST.
                        if not isinstance(error.__cause__, aiohttp.ClientPayloadError):
                            raise
                trouble = (pod and pod.trouble) or trouble
                with suppress(TimeoutError):
                    async with asyncio.timeout(0.1 if pod and pod.serves else 2):
                        await news.wait()
        said = f" Kubernetes says: {trouble[:300]}" if trouble else ""
        raise RuntimeUnavailable(f"The pod that serves this Volume's files has not started yet. Try again.{said}")

    async def dismiss(self, volume: str) -> None:
        await self._api.delete(self._path(volume), {"gracePeriodSeconds": 1})

    async def make_way(self, volume: str, node: str) -> None:
        """A disk that serves one node at a time must follow the workload."""
        if (pod := self._by_volume.get(volume)) and pod.node != node:
            await self.dismiss(volume)

    async def _call(self, volume: str, task: Task, arguments: Json) -> Json:
        async with self._api.stream(
            "POST",
            f"{self._path(volume)}:{KEEPER_PORT}/proxy/{task.__name__}",
            headers={"Ocean-Token": self._token(volume), "Content-Type": "application/octet-stream"},
            body=wire.encode(arguments),
            seconds=SLOW if "data" in arguments else _TASK_SECONDS,
        ) as response:
            answer = wire.decode(await response.read())
        if "refused" in answer:
            raise KeeperRefusal(*answer["refused"])
        return answer

    def _is_spent(self, pod: KeeperPod) -> bool:
        node = self._nodes.get(pod.node or "")
        return pod.finished or pod.image != self._image or bool(pod.node and not (node and node.ready))

    def _saw(self, pod: KeeperPod, gone: bool) -> None:
        if gone:
            self._by_volume.pop(pod.volume, None)
            self._last_asked.pop(pod.volume, None)
        else:
            self._by_volume[pod.volume] = pod
        self._news.send(pod.volume)
        if pod.finished and not gone:
            self._background.run(("keeper", pod.uid), partial(self._delete, pod))

    async def _delete(self, pod: KeeperPod) -> None:
        with suppress(RuntimeUnavailable):  # the next request tries again
            await self._api.delete(self._path(pod.volume), {"gracePeriodSeconds": 0, "preconditions": {"uid": pod.uid}})

    def _path(self, volume: str) -> str:
        return self._names.path("pods", f"{volume}-keeper")

    def _token(self, volume: str) -> str:
        return hmac.new(self._secret, f"keeper:{volume}".encode(), "sha256").hexdigest()

    def _manifest(self, volume: str, claim: str, node: str | None) -> Json:
        labels = {"app.kubernetes.io/managed-by": "ocean", KEEPER_OF: self._names.installation, VOLUME: volume}
        keeper = {
            "name": "keeper",
            "image": self._image,
            "command": ["/kit/ocean-kit", "keep", "/volume", str(KEEPER_PORT)],
            "env": [{"name": "OCEAN_TOKEN_SHA256", "value": hashlib.sha256(self._token(volume).encode()).hexdigest()}],
            # It requests nothing, so that files can be reached in a full lab and no workload waits for it.
            "resources": {"requests": {"cpu": "0", "memory": "0"}, "limits": {"memory": "256Mi"}},
            "securityContext": {
                "runAsUser": 0,
                "runAsGroup": 0,
                "allowPrivilegeEscalation": False,
                "capabilities": {"drop": ["ALL"], "add": ["DAC_OVERRIDE", "FOWNER"]},
                "readOnlyRootFilesystem": True,
                "seccompProfile": {"type": "RuntimeDefault"},
            },
            "terminationMessagePolicy": "FallbackToLogsOnError",
            "volumeMounts": [{"name": "volume", "mountPath": "/volume"}],
        }
        spec = {
            "restartPolicy": "Never",
            "automountServiceAccountToken": False,
            "enableServiceLinks": False,
            "nodeSelector": {"kubernetes.io/os": "linux"},
            "affinity": {"nodeAffinity": self._affinity(node)},
            "tolerations": [{"key": key, "operator": "Exists"} for key in WHOLE_GPUS],
            "containers": [keeper],
            "volumes": [{"name": "volume", "persistentVolumeClaim": {"claimName": claim}}],
        }
        metadata = {"name": self._names.of(f"{volume}-keeper"), "labels": labels}
        return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}

    def _affinity(self, node: str | None) -> Json:
        """A claim that binds on first use stays where its first pod ran, which had better be a node with GPUs."""

        def on(name: str) -> Json:
            return {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [name]}]}

        if node:
            return {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [on(node)]}}
        with_gpus = [each.name for each in self._nodes.values() if +each.allocatable.gpus][:100]
        preferred = [{"weight": 100, "preference": on(name)} for name in with_gpus]
        return {"preferredDuringSchedulingIgnoredDuringExecution": preferred}
