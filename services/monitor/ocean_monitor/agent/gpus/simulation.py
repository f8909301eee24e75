"""A stand-in for pynvml, with its functions, structures and errors, that answers from a JSON file.

The file is `{"gpus": [...]}`, each with the fields of `SimulatedGpu`. It is read again whenever it changes.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pynvml

from ocean_monitor.agent.errors import NoDriver


@dataclass
class SimulatedProcess:
    pid: int
    use: float = 0
    memory_bytes: int | None = 0
    name: str = "python"


@dataclass
class SimulatedGpu:
    uuid: str
    product: str = "simulated"
    use: float | list[float] = 0
    """From 0 to 1. A list is the driver's samples since any reading, the last being the present."""
    memory_bytes: int = 0
    total_memory_bytes: int = 80 << 30
    watts: float = 60
    celsius: int = 40
    processes: list[SimulatedProcess] = field(default_factory=list)
    mig: bool = False
    lost: bool = False
    ecc_errors: int = 0
    remap_pending: bool = False
    remap_failed: bool = False
    retirement_pending: bool = False
    xids: list[int] = field(default_factory=list)
    """Each is delivered once: append to raise another."""
    fails: dict[str, str] = field(default_factory=dict)
    """Such as `{"nvmlDeviceGetPowerUsage": "NOT_SUPPORTED"}`."""

    def percents(self) -> list[int]:
        return [round(use * 100) for use in (self.use if isinstance(self.use, list) else [self.use])]


_NOT_UNDER_MIG = {"Samples", "UtilizationRates", "ProcessUtilization", "RemappedRows"}


class SimulatedNvml:
    """A handle is the GPU's UUID."""

    def __init__(self, file: Path, clock: Callable[[], float]) -> None:
        self._file = file
        self._clock = clock
        self._text: bytes | None = None
        self._gpus: dict[str, SimulatedGpu] = {}
        self._joules: dict[str, float] = {}
        self._counted_at = clock()
        self._delivered: dict[str, int] = {}

    def __getattr__(self, name: str) -> Any:
        """Every version of a `nvmlDeviceGet…` answers alike. Constants and errors are pynvml's own."""
        if not name.startswith("nvmlDeviceGet"):
            return getattr(pynvml, name)
        name = re.sub(r"(_v[0-9]|V)$", "", name)
        figure = name.removeprefix("nvmlDeviceGet")

        def call(uuid: str, *arguments: Any) -> Any:
            gpu = self._gpus[uuid]
            if gpu.lost and figure not in ("UUID", "Name"):
                raise pynvml.NVMLError(pynvml.NVML_ERROR_GPU_IS_LOST)
            if gpu.mig and figure in _NOT_UNDER_MIG:
                raise pynvml.NVMLError(pynvml.NVML_ERROR_NOT_SUPPORTED)
            if name in gpu.fails:
                raise pynvml.NVMLError(getattr(pynvml, f"NVML_ERROR_{gpu.fails[name]}"))
            return self._answer(gpu, figure, arguments)

        return call

    def nvmlDeviceGetCount(self) -> int:
        """Every survey begins with this, so each sees one state of the file."""
        now = self._clock()
        for uuid, gpu in self._gpus.items():
            self._joules[uuid] = self._joules.get(uuid, 0) + gpu.watts * (now - self._counted_at)
        self._counted_at = now
        try:
            text = self._file.read_bytes()
            if text != self._text:
                self._gpus, self._text = {gpu.uuid: gpu for gpu in map(_parse, json.loads(text)["gpus"])}, text
        except (OSError, ValueError, TypeError, LookupError, AttributeError) as error:
            self._gpus, self._text = {}, None
            raise NoDriver(f"The file of simulated GPU readings cannot be read ({error}).") from error
        return len(self._gpus)

    def nvmlDeviceGetHandleByIndex(self, index: int) -> str:
        return list(self._gpus)[index]

    def nvmlDeviceGetHandleByUUID(self, uuid: str) -> str:
        if uuid not in self._gpus:
            raise pynvml.NVMLError(pynvml.NVML_ERROR_NOT_FOUND)
        return uuid

    def nvmlSystemGetProcessName(self, pid: int) -> str:
        for process in (process for gpu in self._gpus.values() for process in gpu.processes):
            if process.pid == pid:
                return process.name
        raise pynvml.NVMLError(pynvml.NVML_ERROR_NOT_FOUND)

    def nvmlEventSetCreate(self) -> set[str]:
        return set()

    def nvmlDeviceRegisterEvents(self, uuid: str, _kinds: int, watched: set[str]) -> None:
        watched.add(uuid)

    def nvmlEventSetWait_v2(self, watched: set[str], _milliseconds: int) -> SimpleNamespace:
        for uuid in watched & self._gpus.keys():
            xids = self._gpus[uuid].xids
            count = self._delivered[uuid] = min(self._delivered.get(uuid, 0), len(xids))
            if count < len(xids):
                self._delivered[uuid] += 1
                return SimpleNamespace(
                    device=uuid, eventType=pynvml.nvmlEventTypeXidCriticalError, eventData=xids[count]
                )
        raise pynvml.NVMLError(pynvml.NVML_ERROR_TIMEOUT)

    def _answer(self, gpu: SimulatedGpu, figure: str, arguments: tuple[Any, ...]) -> Any:
        stamp = int(self._clock() * 1e6) + 1
        match figure:
            case "Samples":
                samples = [pynvml.c_nvmlSample_t(stamp, pynvml.c_nvmlValue_t(uiVal=use)) for use in gpu.percents()]
                return pynvml.NVML_VALUE_TYPE_UNSIGNED_INT, _after(arguments[1], samples)
            case "ProcessUtilization":
                sample = pynvml.c_nvmlProcessUtilizationSample_t
                return _after(arguments[0], [sample(p.pid, stamp, round(p.use * 100)) for p in gpu.processes if p.use])
            case "ComputeRunningProcesses":
                return [SimpleNamespace(pid=p.pid, usedGpuMemory=p.memory_bytes) for p in gpu.processes]
        free = gpu.total_memory_bytes - gpu.memory_bytes
        return {
            "UUID": gpu.uuid,
            "Name": gpu.product,
            "MigMode": [int(gpu.mig)] * 2,
            "UtilizationRates": pynvml.c_nvmlUtilization_t(gpu=gpu.percents()[-1]),
            "MemoryInfo": pynvml.c_nvmlMemory_v2_t(total=gpu.total_memory_bytes, used=gpu.memory_bytes, free=free),
            "PowerUsage": round(gpu.watts * 1000),
            "TotalEnergyConsumption": round(self._joules.get(gpu.uuid, 0) * 1000),
            "Temperature": gpu.celsius,
            "TotalEccErrors": gpu.ecc_errors,
            "RemappedRows": (0, int(gpu.remap_pending), int(gpu.remap_pending), int(gpu.remap_failed)),
            "RetiredPagesPendingStatus": int(gpu.retirement_pending),
        }[figure]


def _after(stamp: int, samples: list[Any]) -> list[Any]:
    if later := [sample for sample in samples if sample.timeStamp > stamp]:
        return later
    raise pynvml.NVMLError(pynvml.NVML_ERROR_NOT_FOUND)


def _parse(fields: dict[str, Any]) -> SimulatedGpu:
    processes = [SimulatedProcess(**each) for each in fields.pop("processes", [])]
    gpu = SimulatedGpu(**fields, processes=processes)
    shares = [*(gpu.use if isinstance(gpu.use, list) else [gpu.use]), *(process.use for process in gpu.processes)]
    if gpu.use == [] or not all(0 <= share <= 1 for share in shares):
        raise ValueError("use goes from 0 to 1")
    counts = [gpu.memory_bytes, gpu.total_memory_bytes, gpu.celsius, gpu.ecc_errors, *gpu.xids]
    counts += [number for process in gpu.processes for number in (process.pid, process.memory_bytes or 0)]
    if not all(isinstance(count, int) and count >= 0 for count in counts) or not 0 <= gpu.watts < 1e6:
        raise ValueError("sizes and counts are whole numbers, and nothing is negative")
    for error in gpu.fails.values():
        getattr(pynvml, f"NVML_ERROR_{error}")
    return gpu
