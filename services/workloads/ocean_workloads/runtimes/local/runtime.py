"""The runtime port, answered with sandboxes on this machine."""

import asyncio
import contextlib
import os
import socket
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ocean_shared.contracts.nodes import NodeReport
from ocean_shared.contracts.readings import GpuState, Site

from ...keeper import tasks
from ...keeper.files import Json
from ...keeper.tree import Tree
from ..port import (
    DATASETS,
    Access,
    Attempt,
    Cause,
    Ended,
    Launch,
    Observation,
    Output,
    Running,
    RuntimeUnavailable,
    StoredVolume,
    Unplaceable,
    VolumeState,
)
from . import generated, gpus, host, sandbox, sites, trash, trial
from .cgroups import Cgroups
from .folder import AttemptFolder, Record
from .nursery import Nursery
from .ports import Ports
from .trash import Trash
from .watch import Watch


class LocalRuntime:
    _sandboxes: sandbox.Sandboxes

    def __init__(
        self,
        *,
        data: Path,
        datasets: Path,
        scratch: Path | None = None,
        hidden: Sequence[Path] = (),
        listen_host: str = "127.0.0.1",
        ssh_host: str = "127.0.0.1",
        simulated_gpus: str | None = None,
    ) -> None:
        self._data = data.resolve()
        self._datasets = datasets.resolve()
        self._scratch = scratch.resolve() if scratch else self._data / "scratch"
        self._keepers = ThreadPoolExecutor(8, "keeper")  # their own, so that a large folder holds up no start
        self._hidden = [self._data, self._scratch, *(path.resolve() for path in hidden)]
        self._listen_host = listen_host
        self._ssh_host = ssh_host
        self._gpus = [] if simulated_gpus is None else gpus.simulate(simulated_gpus)
        self._node = socket.gethostname()
        self._attempts = self._data / "attempts"
        self._volumes = self._data / "volumes"
        self._ports = Ports(self._data / "ports", listen_host)
        self._trash = Trash(self._data / "trash")
        self._nursery = Nursery()
        self._watches: dict[Attempt, Watch] = {}
        self._starts: dict[Attempt, asyncio.Task[None]] = {}
        self._emptying: asyncio.Task[None] | None = None
        self._changed: Callable[[str | None], None] = lambda _: None
        self._limitations: list[str] = []
        self._withheld: set[str] = set()

    async def open(
        self, changed: Callable[[str | None], None], require_lease: Callable[[], None] = lambda: None
    ) -> None:
        self._require_lease = require_lease
        ideal = await asyncio.to_thread(self._survey)
        self._sandboxes = await trial.what_works(ideal, self._nursery, self._data / "trials", self._trash)
        self._limitations += self._sandboxes.limitations()
        await asyncio.to_thread(self._ports.open)
        self._changed = changed
        for attempt, record in (await asyncio.to_thread(self._records)).items():
            await self._watch(attempt, record.gpus).follow(self._running(record.instance))
        self._emptying = asyncio.create_task(asyncio.to_thread(self._trash.empty))

    async def close(self) -> None:
        self._changed = lambda _: None
        await asyncio.gather(*self._starts.values(), *filter(None, [self._emptying]), return_exceptions=True)
        while self._watches:
            await self._watches.popitem()[1].close()
        self._ports.close()
        await asyncio.to_thread(self._nursery.close)
        self._keepers.shutdown(wait=False, cancel_futures=True)

    def limitations(self) -> list[str]:
        """What this machine keeps the runtime from doing, as sentences for its admin. Known after `open`."""
        return list(self._limitations)

    def nodes(self) -> list[NodeReport]:
        reports = gpus.reports(self._gpus, [gpu for gpu in self._unheld_gpus() if gpu.uuid in self._withheld])
        return [NodeReport(name=self._node, millicpus=host.millicpus(), memory_bytes=host.memory_bytes(), gpus=reports)]

    async def ensure_volume(self, volume: str, size_bytes: int) -> VolumeState:
        await asyncio.to_thread(self._make_volume, volume)
        return VolumeState(True, "Its size is not enforced: it is a folder on the machine's disk.")

    def objection_to_growing(self, volume: str) -> str | None:
        return None

    async def stored_volumes(self) -> list[StoredVolume]:
        folders = await asyncio.to_thread(lambda: [path for path in self._volumes.glob("vol-*") if path.is_dir()])
        return [StoredVolume(folder.name, str(folder)) for folder in folders]

    async def ask_keeper(self, volume: str, task: tasks.Task, arguments: Json) -> Json:
        tree = Tree(self._datasets if volume == DATASETS else self._volumes / volume, host.sandbox_uid())
        return await asyncio.get_running_loop().run_in_executor(self._keepers, tasks.perform, tree, task, arguments)

    async def remove_volume(self, volume: str) -> None:
        await asyncio.to_thread(self._trash.delete, self._volumes / volume)

    async def ensure_port(self, instance: str) -> int:
        return await asyncio.to_thread(self._ports.ensure, instance)

    async def release_port(self, instance: str) -> None:
        await asyncio.to_thread(self._ports.release, instance)

    async def ports(self) -> list[str]:
        return self._ports.instances()

    def attempts(self) -> Collection[Attempt]:
        return self._watches.keys()

    async def start(self, launch: Launch) -> None:
        attempt = launch.attempt
        if attempt not in self._starts and await self.observe(attempt) is None:
            # Chosen and noted with no pause between, so that simultaneous starts get different GPUs.
            own = self._free_gpus(launch.gpu_product)[: launch.gpus]
            watch = self._watch(attempt, [gpu.id for gpu in own])
            self._starts[attempt] = asyncio.create_task(self._start(launch, own, watch))
        if starting := self._starts.get(attempt):
            # A caller who gives up must not leave a sandbox that nobody follows.
            await asyncio.shield(starting)

    async def observe(self, attempt: Attempt) -> Observation | None:
        watch = self._watches.get(attempt)
        return watch.state if watch else None

    async def set_access(self, attempt: Attempt, access: Access) -> None:
        if (watch := await self._started(attempt)) and not watch.over:
            await asyncio.to_thread(generated.write_access, watch.folder.path / "run", access)

    async def stop(self, attempt: Attempt, grace_seconds: int) -> None:
        if watch := await self._started(attempt):
            await asyncio.to_thread(watch.folder.order_stop, grace_seconds)

    async def read_output(self, attempt: Attempt, offset: int, limit: int, wait_seconds: float) -> Output:
        if watch := self._watches.get(attempt):
            output = await watch.read_output(offset, limit, wait_seconds)
            if self._watches.get(attempt) is watch:
                return output
        return Output(b"", final=True, lost=True)

    async def remove(self, attempt: Attempt) -> None:
        if watch := await self._started(attempt):
            if not watch.over:
                await asyncio.to_thread(watch.folder.order_stop, 0)
                await watch.until_over()
            self._watches.pop(attempt, None)
        await asyncio.to_thread(self._erase, attempt)

    def sites(self) -> list[Site]:
        running = {attempt: watch for attempt, watch in self._watches.items() if isinstance(watch.state, Running)}
        for attempt, watch in running.items():
            if watch.site is None:
                watch.site = sites.locate(attempt, watch.folder, [gpu for gpu in self._gpus if gpu.id in watch.gpus])
        return [watch.site for watch in running.values() if watch.site]

    async def call_agent(self, node: str, path: str, seconds: float) -> str:
        raise RuntimeUnavailable("This Ocean's one agent runs inside its monitor service, and takes no calls.")

    def withhold(self, node: str, gpus: Sequence[GpuState]) -> None:
        if node == self._node and self._withheld != (troubled := {gpu.uuid for gpu in gpus}):
            self._withheld = troubled
            self._changed(None)

    def _survey(self) -> sandbox.Sandboxes:
        if not (bwrap := host.program("bwrap")):
            packages = " ".join(host.missing_programs())
            raise RuntimeUnavailable(f"Sandboxes need bubblewrap. Install it: `sudo apt-get install {packages}`.")
        self._data.mkdir(0o700, parents=True, exist_ok=True)
        for folder in (self._attempts, self._volumes, self._trash.folder, self._data / "trials", self._scratch):
            folder.mkdir(0o700, exist_ok=True)
        if not self._datasets.exists():
            self._datasets.mkdir(parents=True)
            self._datasets.chmod(0o755)
        self._limitations = []
        if not any(gpu.device is None for gpu in self._gpus):
            self._gpus, self._limitations = gpus.discover()
        if not host.open_to_sandboxes(self._datasets, os.R_OK | os.X_OK):
            self._limitations.append(f"Workloads cannot read the datasets. Let them: `chmod -R o+rX {self._datasets}`.")
        slirp4netns = host.program("slirp4netns")
        return sandbox.Sandboxes(
            bwrap, slirp4netns, Cgroups.find(), self._volumes, self._datasets, self._scratch, self._hidden
        )

    def _records(self) -> dict[Attempt, Record]:
        return {Attempt.parse(path.name): AttemptFolder(path).record() for path in self._attempts.glob("*-*-*")}

    def _erase(self, attempt: Attempt) -> None:
        trash.erase_scratch(self._scratch / str(attempt))
        self._trash.delete(self._attempts / str(attempt))

    def _make_volume(self, volume: str) -> None:
        (self._volumes / volume).mkdir(0o755, exist_ok=True)
        host.hand_over(self._volumes / volume)

    def _watch(self, attempt: Attempt, own_gpus: Sequence[str]) -> Watch:
        folder = AttemptFolder(self._attempts / str(attempt))
        self._watches[attempt] = Watch(folder, self._trash, own_gpus, lambda: self._moved(attempt))
        return self._watches[attempt]

    def _moved(self, attempt: Attempt) -> None:
        # A troubled GPU becomes foreign when its holder lets go.
        if self._withheld:
            self._changed(None)
        self._changed(attempt.workload)

    def _running(self, instance: bool) -> Running:
        return Running(self._ssh_host if instance else None)

    def _unheld_gpus(self) -> list[gpus.Gpu]:
        taken = {gpu for watch in self._watches.values() if not watch.over for gpu in watch.gpus}
        return [gpu for gpu in self._gpus if gpu.id not in taken]

    def _free_gpus(self, product: str | None) -> list[gpus.Gpu]:
        return [gpu for gpu in self._unheld_gpus() if gpu.uuid not in self._withheld and product in (None, gpu.product)]

    async def _started(self, attempt: Attempt) -> Watch | None:
        if starting := self._starts.get(attempt):
            await asyncio.wait([starting])
        return self._watches.get(attempt)

    async def _start(self, launch: Launch, own: Sequence[gpus.Gpu], watch: Watch) -> None:
        try:
            await asyncio.to_thread(self._launch, launch, own, watch.folder)
        except Exception as error:
            with contextlib.suppress(OSError, RuntimeUnavailable):
                await asyncio.to_thread(self._trash.delete, watch.folder.path)
            # Without a call to `changed`, which would have the caller try again at once, and so for ever.
            watch.forget()
            if isinstance(error, OSError):
                raise RuntimeUnavailable(f"The machine cannot start it now: {error}.") from error
            raise
        else:
            await watch.follow(self._running(launch.access is not None))
        finally:
            del self._starts[launch.attempt]

    def _launch(self, launch: Launch, own: Sequence[gpus.Gpu], folder: AttemptFolder) -> None:
        self._require_lease()
        folder.path.mkdir(0o700)
        if refusal := self._refusal(launch, own):
            folder.end(refusal)
            return
        ssh = (self._listen_host, self._ports.ensure(launch.attempt.workload)) if launch.access else None
        plan = self._sandboxes.prepare(launch, folder.path, own, ssh)
        cgroups = [group["path"] for group in plan["cgroups"]]
        record = Record(boot=host.boot_id(), gpus=[gpu.id for gpu in own], cgroups=cgroups, instance=bool(ssh))
        folder.supervise(self._nursery, plan, record)

    def _refusal(self, launch: Launch, own: Sequence[gpus.Gpu]) -> Ended | Unplaceable | None:
        if launch.image != sandbox.IMAGE:
            return Ended(Cause.NO_SUCH_IMAGE, detail=f'This Ocean has one image, "{sandbox.IMAGE}".')
        if launch.ranks > 1:
            return Ended(Cause.CANNOT_START, detail=f"This Ocean has one node, {self._node}.")
        if objection := sandbox.objection(launch):
            return Ended(Cause.CANNOT_START, detail=objection)
        for mount in launch.mounts:
            if not (self._volumes / mount.volume).is_dir():
                return Ended(Cause.CANNOT_START, detail=f"The Volume for {mount.path} is gone from the machine's disk.")
        if launch.node != self._node:
            return Unplaceable(f"This Ocean has one node, {self._node}.")
        if len(own) < launch.gpus:
            return Unplaceable(f"It needs {launch.gpus} of {self._node}'s GPUs, and {len(own)} of that kind are free.")
        return None
