"""An Instance's way in: its NodePort, its keys, and the proof that SSH answers."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import closing, suppress

from ocean_workloads.runtimes.port import Access, Attempt, RuntimeUnavailable

from . import manifests, secrets
from .api import Api, Json
from .names import ACCESS_VERSION, INSTALLATION, SSH_HOST, WORKLOAD, Names
from .node_reports import Node
from .pod_status import Pod


class Ssh:
    def __init__(self, api: Api, names: Names, nodes: Mapping[str, Node], host: str | None) -> None:
        self._api = api
        self._names = names
        self._nodes = nodes
        self._host = host

    async def ensure_port(self, instance: str) -> int:
        manifest = manifests.ssh_service(self._names, instance)
        return _node_port(await self._api.ensure(self._names.collection("services"), manifest))

    async def release_port(self, instance: str) -> None:
        await self._api.delete(self._names.path("services", instance))

    async def instances(self) -> list[str]:
        own = {"labelSelector": f"{INSTALLATION}={self._names.installation},{WORKLOAD}"}
        services = await self._api.call("GET", self._names.collection("services"), query=own)
        return [service["metadata"]["labels"][WORKLOAD] for service in services["items"]]

    async def set_access(self, attempt: Attempt, access: Access) -> None:
        data = secrets.access_data(access)
        if secret := await self._api.patch(self._names.path("secrets", attempt), {"data": data}):
            # The kubelet refreshes a Secret's files once a minute, or whenever the pod changes.
            await self._annotate(attempt, ACCESS_VERSION, secret["metadata"]["resourceVersion"])

    async def await_banner(self, pod: Pod, usual_seconds: float, silent: Callable[[str], None]) -> None:
        """Knock until SSH answers, then note the host on the pod, so that a later outage cannot undo its start."""
        clock = asyncio.get_running_loop().time
        late = clock() + usual_seconds
        port = None
        while True:
            with suppress(RuntimeUnavailable):
                node = self._nodes.get(pod.pinned_to)
                host = self._host or (node and node.address) or pod.pinned_to
                if port is None and (
                    service := await self._api.get(self._names.path("services", pod.attempt.workload))
                ):
                    port = _node_port(service)
                if port and await greets(host, port, seconds=0.5 if clock() < late else 5):
                    await self._annotate(pod.attempt, SSH_HOST, host)
                    return
                if clock() >= late:
                    silent(f"{host}:{port}" if port else host)
            await asyncio.sleep(0.05 if clock() < late else 2)

    async def _annotate(self, attempt: Attempt, key: str, value: str) -> None:
        await self._api.patch(self._names.path("pods", attempt), {"metadata": {"annotations": {key: value}}})


def _node_port(service: Json) -> int:
    return int(service["spec"]["ports"][0]["nodePort"])


async def greets(host: str, port: int, seconds: float) -> bool:
    try:
        async with asyncio.timeout(seconds):
            reader, writer = await _connect(host, port, seconds / 10)
            with closing(writer):
                return await reader.readexactly(4) == b"SSH-"
    except (OSError, EOFError, UnicodeError):
        return False


async def _connect(host: str, port: int, every: float) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    """A node drops what comes before the port is routed, and the kernel would try again only a second later."""
    tries = []
    try:
        while True:
            tries.append(asyncio.create_task(asyncio.open_connection(host, port)))
            done, _ = await asyncio.wait(tries, timeout=every, return_when=asyncio.FIRST_COMPLETED)
            if done:
                tries.remove(first := done.pop())
                return first.result()
    finally:
        for other in tries:
            if not other.cancel() and not other.exception():
                other.result()[1].close()
