"""The machine's GPUs, real or simulated, and how a sandbox is given some."""

import re
import subprocess
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pynvml

from ocean_shared.contracts.nodes import GpuReport

from . import host

_SHARED_DEVICES = ("/dev/nvidiactl", "/dev/nvidia-uvm", "/dev/nvidia-uvm-tools")


@dataclass(frozen=True)
class Gpu:
    id: str
    """As CUDA_VISIBLE_DEVICES takes it. A real GPU's is its UUID, since a sandbox numbers its own from 0."""
    product: str
    memory_mib: int | None
    device: str | None = None
    """None for a simulated one."""


def simulate(description: str) -> list[Gpu]:
    gpus: list[Gpu] = []
    for part in description.split(","):
        match = re.fullmatch(r"\s*(\w[\w .-]*?)\s*:\s*([1-9][0-9]{0,2})\s*", part)
        if not match:
            raise ValueError(
                f"Cannot simulate {description!r}. Give a model and a count from 1 to 999, "
                "such as A100-80GB:4 or A100-80GB:4,V100-32GB:2."
            )
        memory = re.search(r"(\d+)GB", match[1], re.IGNORECASE)
        for _ in range(int(match[2])):
            gpus.append(Gpu(str(len(gpus)), match[1], int(memory[1]) * 1024 if memory else None))
    return gpus


def discover() -> tuple[list[Gpu], list[str]]:
    """The usable GPUs, and a sentence on each that is not."""
    try:
        pynvml.nvmlInit()
    except (pynvml.NVMLError_LibraryNotFound, pynvml.NVMLError_DriverNotLoaded):
        return [], []
    except pynvml.NVMLError as error:
        return [], [f"No GPU is offered, because NVIDIA's driver answers: {error}. Check `nvidia-smi`."]
    gpus, problems = [], []
    try:
        for index in range(pynvml.nvmlDeviceGetCount()):
            try:
                handle = pynvml.nvmlDeviceGetHandleByIndex(index)
                if _is_split(handle):
                    problems.append(f"GPU {index} is not offered, because it is in MIG mode.")
                else:
                    gpus.append(_describe(handle))
            except pynvml.NVMLError as error:
                problems.append(f"GPU {index} is not offered, because NVIDIA's driver answers: {error}.")
    finally:
        pynvml.nvmlShutdown()
    # CUDA makes this device on first use through a setuid program, which a sandbox cannot run.
    if gpus and not Path("/dev/nvidia-uvm").exists() and (modprobe := host.program("nvidia-modprobe")):
        subprocess.run([modprobe, "-u", "-c=0"], capture_output=True, check=False)
    return gpus, problems


def _is_split(handle: object) -> bool:
    try:
        current, _pending = pynvml.nvmlDeviceGetMigMode(handle)
    except (pynvml.NVMLError_NotSupported, pynvml.NVMLError_FunctionNotFound):
        return False
    return bool(current == pynvml.NVML_DEVICE_MIG_ENABLE)


def _describe(handle: object) -> Gpu:
    try:
        memory_mib = pynvml.nvmlDeviceGetMemoryInfo(handle).total >> 20
    except pynvml.NVMLError_NotSupported:  # it shares the machine's memory
        memory_mib = None
    # The minor number is not the index.
    device = f"/dev/nvidia{pynvml.nvmlDeviceGetMinorNumber(handle)}"
    return Gpu(pynvml.nvmlDeviceGetUUID(handle), pynvml.nvmlDeviceGetName(handle), memory_mib, device)


def reports(gpus: Sequence[Gpu]) -> list[GpuReport]:
    kinds = Counter((gpu.product, gpu.memory_mib, gpu.device is None) for gpu in gpus)
    return [
        GpuReport(product=product, memory_mib=memory_mib, count=count, simulated=simulated)
        for (product, memory_mib, simulated), count in kinds.items()
    ]


def devices(gpus: Sequence[Gpu]) -> list[str]:
    own = [gpu.device for gpu in gpus if gpu.device]
    return [*own, *_SHARED_DEVICES] if own else []


def environment(gpus: Sequence[Gpu]) -> dict[str, str]:
    simulated = {"OCEAN_GPUS_SIMULATED": "1"} if any(gpu.device is None for gpu in gpus) else {}
    return {"CUDA_VISIBLE_DEVICES": ",".join(gpu.id for gpu in gpus), **simulated}
