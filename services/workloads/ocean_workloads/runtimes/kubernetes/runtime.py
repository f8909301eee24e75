"""Wires the parts together behind the runtime port."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from ocean_shared.contracts.nodes import NodeReport
from ocean_shared.contracts.readings import GpuState, Site
from ocean_workloads.keeper.tasks import Task
from ocean_workloads.runtimes.port import (
    DATASETS,
    Access,
    Attempt,
    Launch,
    Observation,
    Output,
    RuntimeUnavailable,
    StoredVolume,
    VolumeState,
)

from . import manifests, policies, secrets
from .agent_manifest import AgentPlan
from .agents import Agents
from .api import Api, Json, Refused
from .background import Background
from .barrier import Barrier
from .keepers import Keepers
from .kit import Kit
from .names import Names
from .node_reports import Tenant
from .nodes import Nodes
from .observations import Patience
from .output import OutputReader
from .pod_status import Pod
from .pods import Pods
from .sightings import Sighting, Sightings
from .ssh import Ssh
from .volumes import Volumes
from .watching import Mirror


class KubernetesRuntime:
    def __init__(
        self,
        *,
        installation: str,
        secret: str,
        namespace: str,
        kit_image: str,
        agent: AgentPlan | None = None,
        ssh_host: str | None = None,
        storage_class: str | None = None,
        dataset_claim: str | None = None,
        scratch_bytes: int = manifests.SCRATCH_BYTES,
        kubeconfig: str | None = None,
        patience: Patience | None = None,
    ) -> None:
        self._changed: Callable[[str | None], None] = lambda _: None
        self._kit_image = kit_image
        self._scratch_bytes = scratch_bytes
        self._patience = patience or Patience()
        self._names = names = Names(installation, namespace)
        self._api = api = Api(kubeconfig)
        self._background = Background()
        self._nodes: Nodes = Nodes(
            api,
            names,
            self._background,
            tolerance=self._patience.unready_node,
            report_changed=lambda: self._changed(None),
            node_lost=lambda node: self._sightings.review_node(node),
        )
        self._volumes = Volumes(
            api,
            names,
            self._nodes.by_name,
            storage_class=storage_class,
            dataset_claim=dataset_claim,
            changed=lambda volume: self._changed(volume),
        )
        self._sightings: Sightings = Sightings(
            api, names, self._nodes, self._background, self._patience, self._follow_up
        )
        self._kit = Kit(api, names, secret)
        self._keepers = Keepers(api, names, secret, self._background, kit_image, self._nodes.by_name)
        self._agents = Agents(api, names, secret, self._background, agent)
        self._ssh = Ssh(api, names, self._nodes.by_name, ssh_host)
        self._pods = Pods(api, names, self._kit, self._sightings)
        self._barrier = Barrier(api, names, self._kit, self._sightings, self._background)
        self._output = OutputReader(self._kit, self._pods, self._sightings, self._nodes.lost)

    async def open(
        self, changed: Callable[[str | None], None], require_lease: Callable[[], None] = lambda: None
    ) -> None:
        self._api.require_lease = require_lease
        await self._api.open()
        try:
            await self._take_up()
            await self._volumes.datasets()
            await self._agents.open()
        except BaseException:
            await self.close()
            raise
        self._changed = changed

    async def _take_up(self) -> None:
        # Pods come last, because they are judged by their nodes and events.
        mirrors: list[Mirror[Any]] = [
            *(self._nodes.nodes, self._nodes.tenants, self._volumes.classes, self._volumes.claims),
            *(self._keepers.pods, self._sightings.events, self._sightings.pods),
        ]
        try:
            await self._prepare_namespace()
            for mirror in mirrors:
                await mirror.list()
        except Refused as refusal:
            way_out = "Give Ocean's account the permissions in docs/kubernetes.md, and check OCEAN_NAMESPACE."
            raise RuntimeUnavailable(f"{str(refusal).rstrip('.')}. {way_out}") from refusal
        except RuntimeUnavailable as error:
            way_out = "Set KUBECONFIG to a file with which `kubectl get nodes` works."
            raise RuntimeUnavailable(f"{error} {way_out}") from error
        self._nodes.report()
        for mirror in mirrors:
            self._background.run(mirror, mirror.follow)

    async def _prepare_namespace(self) -> None:
        await self._api.ensure("/api/v1/namespaces", manifests.namespace(self._names))
        await self._api.ensure(self._names.policies, policies.network_policy(self._names))
        # A new namespace takes no pod until a controller has given it its default account.
        for _ in range(50):
            if await self._api.get(f"{self._names.collection('serviceaccounts')}/default"):
                return
            await asyncio.sleep(0.05)

    async def close(self) -> None:
        self._changed = lambda _: None
        await self._background.close()
        await self._api.close()

    def limitations(self) -> list[str]:
        return [self._agents.refusal] if self._agents.refusal else []

    def nodes(self) -> list[NodeReport]:
        return list(self._nodes.reports)

    async def ensure_volume(self, volume: str, size_bytes: int) -> VolumeState:
        return await self._volumes.ensure(volume, size_bytes, self._tied_to(self._names.of(volume)))

    def _tied_to(self, claim: str) -> str | None:
        return None if self._volumes.is_shared(claim) else self._sightings.node_of_claim(claim)

    def objection_to_growing(self, volume: str) -> str | None:
        return self._volumes.objection_to_growing(volume)

    async def stored_volumes(self) -> list[StoredVolume]:
        return self._volumes.stored()

    async def ask_keeper(self, volume: str, task: Task, arguments: Json) -> Json:
        claim = await self._volumes.datasets() if volume == DATASETS else self._names.of(volume)
        if claim is None:
            raise RuntimeUnavailable("This cluster has no place for datasets. An admin should set OCEAN_DATASET_CLAIM.")
        return await self._keepers.ask(volume.strip("/"), claim, self._tied_to(claim), task, arguments)

    async def remove_volume(self, volume: str) -> None:
        await self._keepers.dismiss(volume)
        await self._volumes.remove(volume)

    async def ensure_port(self, instance: str) -> int:
        return await self._ssh.ensure_port(instance)

    async def release_port(self, instance: str) -> None:
        await self._ssh.release_port(instance)

    async def ports(self) -> list[str]:
        return await self._ssh.instances()

    def attempts(self) -> Collection[Attempt]:
        return self._sightings.by_attempt.keys()

    async def start(self, launch: Launch) -> None:
        if launch.attempt in self._sightings.by_attempt:
            return
        manifest = manifests.pod(
            self._names,
            launch,
            kit_image=self._kit_image,
            kit_token=self._kit.token(launch.attempt),
            dataset_claim=await self._volumes.datasets(),
            taints=node.gpu_taints if (node := self._nodes.by_name.get(launch.node)) else (),
            scratch_bytes=self._scratch_bytes,
        )
        secret = secrets.manifest(self._names, launch)
        if secret and await self._api.create(self._names.collection("secrets"), secret) is None:
            await self._api.patch(self._names.path("secrets", launch.attempt), {"data": secret["data"]})
        for mount in launch.mounts:
            if not self._volumes.is_shared(self._names.of(mount.volume)):
                await self._keepers.make_way(mount.volume, launch.node)
        await self._pods.create(launch.attempt, manifest)
        self._changed(launch.attempt.workload)

    async def observe(self, attempt: Attempt) -> Observation | None:
        return await self._pods.observe(attempt)

    async def set_access(self, attempt: Attempt, access: Access) -> None:
        await self._ssh.set_access(attempt, access)

    async def stop(self, attempt: Attempt, grace_seconds: int) -> None:
        await self._pods.stop(attempt, grace_seconds)

    async def read_output(self, attempt: Attempt, offset: int, limit: int, wait_seconds: float) -> Output:
        return await self._output.read(attempt, offset, limit, wait_seconds)

    async def remove(self, attempt: Attempt) -> None:
        # The Secret goes first: while the pod exists, a crash in between leaves something to remove again.
        await self._api.delete(self._names.path("secrets", attempt))
        await self._pods.remove(attempt)

    def sites(self) -> list[Site] | None:
        return None

    async def call_agent(self, node: str, path: str, seconds: float) -> str:
        return await self._agents.call(node, path, seconds)

    def withhold(self, node: str, gpus: Sequence[GpuState]) -> None:
        # One that a pod holds is counted already, by Ocean's hold or by that pod's request.
        self._nodes.withhold(node, sum(not gpu.workloads and not gpu.allotted_elsewhere for gpu in gpus))

    def _follow_up(self, pod: Pod, sighting: Sighting) -> None:
        """Keeps running the background work that a pod's state calls for, and no other."""
        attempt, live = pod.attempt, not sighting.over
        takes_room = pod.node is not None and not pod.finished and not sighting.gone

        if live and pod.is_instance and pod.main.state == "running" and not pod.ssh_host:
            silent = partial(self._ssh_is_silent, attempt, sighting)
            knock = partial(self._ssh.await_banner, pod, self._patience.quiet_ssh, silent)
            self._background.run(("ssh", attempt), knock)
        else:
            self._background.cancel(("ssh", attempt))

        self._background.cancel(("stop", attempt))
        if sighting.unconfirmed and pod.deleted_at is None:
            # A deletion waits for the node, which carries it out on its return, also if Ocean is away by then.
            self._background.run(("stop", attempt), partial(self._pods.enforce_stop, attempt, 0))
        elif live and pod.stop_by is not None and pod.deleted_at is None:
            at = pod.stop_by + self._patience.disobedient_kit
            self._background.run(("stop", attempt), partial(self._pods.enforce_stop, attempt, at))

        if takes_room and not live:
            self._background.run(("leftover", attempt), partial(self._count_leftover, pod))
        else:
            self._background.cancel(("leftover", attempt))
            self._nodes.count_leftover(pod.uid, None)

        if pod.ranks > 1:
            self._barrier.review(pod)

        self._volumes.users_changed(pod.claims)
        self._changed(attempt.workload)

    def _ssh_is_silent(self, attempt: Attempt, sighting: Sighting, address: str) -> None:
        if sighting.silent_ssh != address:
            sighting.silent_ssh = address
            self._sightings.review(attempt)

    async def _count_leftover(self, pod: Pod) -> None:
        """Not at once: nearly every pod is removed within moments, and the report would flap with each Job."""
        await asyncio.sleep(self._patience.ended_pod)
        self._nodes.count_leftover(pod.uid, Tenant(pod.pinned_to, pod.requests))
