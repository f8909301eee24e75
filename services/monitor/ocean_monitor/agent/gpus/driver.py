"""Opens NVML, or its simulation, and finds the GPUs."""

import ctypes
import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ocean_monitor.agent.errors import NoDriver
from ocean_monitor.agent.gpus.device import Device, Failed, Nvml

_RETRY_SECONDS = 60
_HOST_PID_NAMESPACE = 0xEFFFFFFC  # the kernel's PROC_PID_INIT_INO
_MAX_EVENTS = 100


class Driver:
    def __init__(self, simulate: Path | None, clock: Callable[[], float]) -> None:
        self._simulate = simulate
        self._clock = clock
        self._nvml: Nvml | None = None
        self._refusal: tuple[float, str] | None = None
        self._known: dict[int, Device] = {}
        self._events: Any = None
        self._watched: set[str] = set()

    def devices(self) -> list[Device]:
        nvml = self._open()
        count = nvml.ask("DeviceGetCount")
        if isinstance(count, Failed):
            if not self._known:
                raise NoDriver(f"NVIDIA's driver does not answer ({count.error}). Check it with `nvidia-smi`.")
            count = len(self._known)
        self._known = {index: self._device(nvml, index) for index in range(count)}
        return list(self._known.values())

    def mig_instance(self, uuid: str) -> Device | None:
        handle = self._open().ask("DeviceGetHandleByUUID", uuid)
        return None if isinstance(handle, Failed) else Device(self._open(), handle, uuid, 0, "", mig=True)

    def new_xids(self) -> list[tuple[str, int]]:
        """The critical errors since the last call, each with its GPU's UUID."""
        nvml, found = self._open(), []
        for _ in range(_MAX_EVENTS if self._watched else 0):
            event = nvml.ask("EventSetWait_v2", self._events, 0)
            if isinstance(event, Failed):
                break
            uuid = nvml.ask("DeviceGetUUID", event.device)
            if not isinstance(uuid, Failed):
                found.append((uuid, event.eventData))
        return found

    def shares_our_pids(self) -> bool:
        """NVML gives the host's pids, which mean nothing in another pid namespace."""
        return self._simulate is not None or Path("/proc/self/ns/pid").stat().st_ino == _HOST_PID_NAMESPACE

    def _device(self, nvml: Nvml, index: int) -> Device:
        handle = nvml.ask("DeviceGetHandleByIndex", index)
        uuid = handle if isinstance(handle, Failed) else nvml.ask("DeviceGetUUID", handle)
        before = self._known.get(index)
        if isinstance(uuid, Failed):  # a lost GPU no longer tells its name
            known_as, product = (before.uuid, before.product) if before else (f"unknown-{index}", "")
            return Device(nvml, None, known_as, index, product, unreachable=uuid)
        name, mode = nvml.ask("DeviceGetName", handle), nvml.ask("DeviceGetMigMode", handle)
        mig = not isinstance(mode, Failed) and mode[0] == nvml.binding.NVML_DEVICE_MIG_ENABLE
        self._watch(nvml, handle, uuid)
        return Device(nvml, handle, uuid, index, "" if isinstance(name, Failed) else name, mig=mig)

    def _watch(self, nvml: Nvml, handle: Any, uuid: str) -> None:
        if uuid in self._watched:
            return
        if self._events is None:
            created = nvml.ask("EventSetCreate")
            if isinstance(created, Failed):
                return
            self._events = created
        kind = nvml.binding.nvmlEventTypeXidCriticalError
        if not isinstance(nvml.ask("DeviceRegisterEvents", handle, kind, self._events), Failed):
            self._watched.add(uuid)

    def _open(self) -> Nvml:
        if self._nvml is None:
            if self._refusal and self._clock() < self._refusal[0]:
                raise NoDriver(self._refusal[1])
            try:
                self._nvml = self._load()
            except NoDriver as error:  # an operator may install the driver after the agent has started
                self._refusal = (self._clock() + _RETRY_SECONDS, str(error))
                raise
        return self._nvml

    def _load(self) -> Nvml:
        if self._simulate:
            from ocean_monitor.agent.gpus.simulation import SimulatedNvml

            return Nvml(SimulatedNvml(self._simulate, self._clock))
        try:
            ctypes.CDLL("libnvidia-ml.so.1")
        except OSError:
            raise NoDriver("NVIDIA's driver was not found on this node.") from None
        nvml = Nvml(importlib.import_module("pynvml"))
        if isinstance(failed := nvml.ask("Init"), Failed):
            raise NoDriver(f"NVIDIA's driver does not answer ({failed.error}). Check it with `nvidia-smi`.")
        return nvml
