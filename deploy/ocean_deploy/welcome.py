"""Waits until Ocean is ready, and says where it is and what to do next."""

import asyncio

from ocean_shared.bus import Bus
from ocean_shared.contracts import auth, gpu_catalog
from ocean_shared.contracts.gpu_catalog import Inventory
from ocean_shared.contracts.messages import PING, Nothing
from ocean_shared.problems import Refusal
from ocean_shared.quantities import counted


async def greeting(bus: Bus, url: str, runtime: str, data: str, command: str) -> str:
    for ping in PING.values():
        while True:
            try:
                await bus.ask(ping, Nothing())
                break
            except Refusal:
                await asyncio.sleep(0.02)
    inventory = await bus.ask(gpu_catalog.SYNC_INVENTORY, Nothing())
    setup = await bus.ask(auth.ISSUE_SETUP_CODE, Nothing())
    lines = [f"Ocean is ready at {url}", f"  runtime  {runtime}, {counted(len(inventory.nodes), 'node')}"]
    lines += [f"  GPUs     {_gpus(inventory, runtime)}", f"  data     {data}", ""]
    if setup.code:
        lines += ["Next, make the first admin. Open this link in a browser:", f"  {url}/setup#{setup.code}"]
        lines += ["Or, in another terminal:", f"  {command} setup '{url}/setup#{setup.code}'"]
    else:
        lines += ["Next, sign in. Open this address in a browser:", f"  {url}"]
        lines += ["Or, in another terminal:", f"  {command} login --url {url}"]
    return "\n".join([*lines, "", "Ctrl-C stops Ocean. Its workloads go on, and the next start takes them up."])


def _gpus(inventory: Inventory, runtime: str) -> str:
    totals: dict[str, int] = {}
    for node in inventory.nodes:
        for pool in node.gpus:
            label = f"{pool.name} (simulated)" if pool.simulated else pool.name
            totals[label] = totals.get(label, 0) + pool.count
    if totals:
        return ", ".join(f"{count} x {label}" for label, count in totals.items())
    hint = " To try GPU quotas without any, add `--simulate-gpus A100-80GB:4`." if runtime == "local" else ""
    return f"none found, so only CPU workloads run.{hint}"
