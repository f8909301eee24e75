"""Nodes that exist only in the test cluster's real API server, and a stand-in for their kubelets and pods.

The real scheduler binds pods to them, and Ocean reaches their kits, agents and keepers through the real pod proxy.
"""

import asyncio
import itertools
import json
import os
import threading
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from urllib.parse import urlsplit

from aiohttp import web

from ocean_shared.contracts.readings import GpuState, Report
from ocean_shared.keyed import end_tasks
from ocean_workloads.keeper import wire
from ocean_workloads.runtimes.kubernetes import names
from ocean_workloads.runtimes.kubernetes.api import Api
from ocean_workloads.runtimes.kubernetes.watching import Mirror

GPUS = 8
PRODUCT = "NVIDIA-H100-80GB-HBM3"
OUTPUT = b"simulated\n"
_LEASES = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases"


def _now():
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def _node(name, address):
    labels = {"ocean.dev/simulated-gpus": "true", f"{names.GPU}.product": PRODUCT, f"{names.GPU}.memory": "81559"}
    labels["kubernetes.io/os"] = "linux"
    room = {"cpu": "128", "memory": "2Ti", "ephemeral-storage": "10Ti", "pods": "110", names.GPU: str(GPUS)}
    ready = {"type": "Ready", "status": "True", "lastHeartbeatTime": _now()}
    addresses = [{"type": "InternalIP", "address": address}]
    status = {"capacity": room, "allocatable": room, "conditions": [ready], "addresses": addresses}
    return {"metadata": {"name": name, "labels": labels}, "status": status}


def _status(pod, address, ended=()):
    def of(container):
        over = {"terminated": {"exitCode": 0, "reason": "Completed", "finishedAt": _now()}}
        state = over if container["name"] in ended else {"running": {"startedAt": _now()}}
        return {"name": container["name"], "image": container["image"], "imageID": "", "state": state}

    containers = [of(container) for container in pod["spec"]["containers"]]
    return {"status": {"phase": "Running", "podIP": address, "containerStatuses": containers}}


@contextmanager
def simulated_nodes(cluster, namespace):
    """Meanwhile the cluster's own nodes take no pods."""
    own = cluster.kubectl("get", "nodes", "-o", "name").split()
    cluster.kubectl("cordon", *own)
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    nodes = Nodes(cluster, namespace, loop)
    try:
        nodes.do(nodes.open())
        yield nodes
    finally:
        nodes.do(nodes.close())
        loop.call_soon_threadsafe(loop.stop)
        cluster.kubectl("uncordon", *own)


class Nodes:
    """A Job prints a line, runs until `let_end`, and exits with 0. An agent tells of healthy GPUs and no readings."""

    def __init__(self, cluster, namespace, loop):
        self.names = []
        self.jobs = {}
        """Whether its command has ended, for each Job's pod, by its kit's token."""
        self.lines_read = 0
        self._api = Api(str(cluster.kubeconfig))
        self._address = urlsplit(f"//{cluster.registry}").hostname  # of this process, in the cluster's own network
        self._namespace = namespace
        self._pods = f"/api/v1/namespaces/{namespace}/pods"
        self._loop = loop
        self._may_end = asyncio.Event()
        self._taken = set()
        self._tasks = set()
        self._agents = itertools.count()

    def do(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def let_end(self, let):
        self._loop.call_soon_threadsafe(self._may_end.set if let else self._may_end.clear)

    async def open(self):
        await self._api.open()
        app = web.Application()
        app.add_routes([web.get("/output", self._output), web.get("/report", self._report)])
        app.add_routes([web.post("/measure", self._measure)])
        self._server = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._server.setup()
        for port in (names.KIT_PORT, names.AGENT_PORT, names.KEEPER_PORT):
            await web.TCPSite(self._server, self._address, port, backlog=4096).start()
        self._begin(Mirror(self._api, self._pods, dict, self._saw, {"fieldSelector": "spec.nodeName!="}).follow())

    async def close(self):
        await self._server.cleanup()
        await end_tasks(asyncio.all_tasks() - {asyncio.current_task()})
        await self._api.close()

    async def grow(self, count):
        await asyncio.gather(*(self._add(f"simulated-{number:04}") for number in range(len(self.names), count)))

    async def _add(self, name):
        await self._api.create("/api/v1/nodes", _node(name, self._address))
        await self._api.create(_LEASES, {"metadata": {"name": name}, "spec": {"renewTime": _now()}})
        self._begin(self._keep_ready(name))
        self.names.append(name)
        agent = {"name": f"agent-{name}", "labels": {names.AGENT_OF: self._namespace}}
        spec = {"nodeName": name, "automountServiceAccountToken": False}
        await self._api.create(
            self._pods, {"metadata": agent, "spec": spec | {"containers": [{"name": "agent", "image": "simulated"}]}}
        )

    async def _keep_ready(self, name):
        while True:
            await asyncio.sleep(int(os.getenv("OCEAN_TEST_NODE_GRACE", "15")) / 3)
            await self._api.patch(f"{_LEASES}/{name}", {"spec": {"renewTime": _now()}})

    def _begin(self, work):
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _saw(self, pod, gone):
        metadata = pod["metadata"]
        path = f"{self._pods}/{metadata['name']}"
        token = names.ATTEMPT in metadata["labels"] and pod["spec"]["containers"][0]["env"][0]["value"]
        if gone:
            self._taken.discard(metadata["uid"])
            self.jobs.pop(token, None)
        elif metadata.get("deletionGracePeriodSeconds"):
            self._begin(self._api.delete(path, {"gracePeriodSeconds": 0}))
        elif metadata["uid"] not in self._taken:
            self._taken.add(metadata["uid"])
            if token:
                self.jobs[token] = asyncio.Event()
            self._begin(self._run(pod, path, self.jobs.get(token)))

    async def _run(self, pod, path, ended):
        await self._api.patch(f"{path}/status", _status(pod, self._address))
        if ended:
            await self._may_end.wait()
            ended.set()
            await self._api.patch(f"{path}/status", _status(pod, self._address, [names.MAIN_CONTAINER]))

    async def _output(self, request):
        ended = self.jobs[request.headers["Ocean-Token"]]
        if rest := OUTPUT[int(request.query["offset"]) :]:
            self.lines_read += 1
        else:
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), int(request.query["wait_ms"]) / 1000)
        return web.Response(body=rest, headers={"Ocean-Started": "true", "Ocean-Final": json.dumps(ended.is_set())})

    async def _report(self, request):
        """All agents have one address, so each is told apart by the cursor that it gives out."""
        if agent := request.query.get("cursor"):
            await asyncio.sleep(float(request.query["wait"]))
        agent = agent or str(next(self._agents))
        gpus = [
            GpuState(f"GPU-{agent}-{index}", index, PRODUCT, True, [], False, 0, 0, 80 << 30, 70, 30, None, "")
            for index in range(GPUS)
        ]
        return web.json_response(asdict(Report(agent, [], gpus, None)))

    async def _measure(self, request):
        return web.Response(body=wire.encode({"used_bytes": 0, "files": 0}))
