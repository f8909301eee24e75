"""The `ocean` executable: the client's commands, and the two that run the server."""

import gc
import os
import re
import sys
from collections.abc import Callable
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ocean.cli import app, built_in, main

if TYPE_CHECKING:
    from ocean.models import Resolution

__all__ = ["main"]


class RuntimeName(StrEnum):
    LOCAL = "local"
    KUBERNETES = "kubernetes"


class ServiceName(StrEnum):
    GATEWAY = "gateway"
    AUTH = "auth"
    WORKLOADS = "workloads"
    QUOTA = "quota"
    LOGS = "logs"
    GPU_CATALOG = "gpu-catalog"
    NOTIFICATIONS = "notifications"
    MONITOR = "monitor"


def _load_resolver() -> "Callable[[str], Resolution]":
    from ocean_gpu_catalog.names import resolve

    return resolve


built_in.load_resolver = _load_resolver


def _import_nats_without_websockets() -> None:
    """The client loads aiohttp if it can, for a transport that is seldom used. That takes 0.2 s and 10 MB."""
    sys.modules["aiohttp"] = None  # type: ignore[assignment]
    import_module("nats")
    del sys.modules["aiohttp"]


@app.command()
def up(
    data: Annotated[
        Path | None, Option(envvar="OCEAN_DATA", help="Where all is kept.  [default: ~/.local/share/ocean]")
    ] = None,
    port: Annotated[int, Option(envvar="OCEAN_PORT", min=0, max=65535, help="0 takes any free one.")] = 8470,
    host: Annotated[str, Option(envvar="OCEAN_HOST", help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    runtime: Annotated[
        RuntimeName, Option(envvar="OCEAN_RUNTIME", help="kubernetes reads KUBECONFIG.")
    ] = RuntimeName.LOCAL,
    registry: Annotated[
        str | None, Option(envvar="OCEAN_REGISTRY", metavar="HOST:PORT", help="Where `make push` put Ocean's images.")
    ] = None,
    simulate_gpus: Annotated[
        str | None, Option(metavar="A100-80GB:4", help="Pretend to have these GPUs, on the local runtime.")
    ] = None,
    datasets: Annotated[
        Path | None, Option(help="The folder at /dataset, on the local runtime.  [default: DATA/datasets]")
    ] = None,
    traces: Annotated[bool, Option("--traces", help="Also run Jaeger, to see each Job's trace.")] = False,
) -> None:
    """Start Ocean: NATS and all services, in the foreground."""
    gc.disable()  # until Ocean is ready: collecting while a thousand modules load only slows the start
    _import_nats_without_websockets()
    from ocean_deploy import launcher

    launcher.up(data, host, port, runtime, registry, simulate_gpus, datasets, traces)


@app.command()
def serve(name: Annotated[ServiceName, Argument(help="Which service.")]) -> None:
    """Run one service, on a NATS server that you run."""
    gc.disable()
    if not re.search(r"wss?://", os.environ.get("OCEAN_NATS_URL", "")):
        _import_nats_without_websockets()
    from ocean_deploy import launcher

    gc.freeze()
    gc.enable()  # already now, as a copy may stand by for weeks before it is ready
    launcher.serve(name)
