"""Learns what sandboxes can do on this machine by running one: no setting tells it reliably."""

import asyncio
import dataclasses
import uuid
from pathlib import Path

from ..port import Attempt, Cause, Ended, Launch, Running, RuntimeUnavailable
from . import host
from .cgroups import Cgroups
from .folder import AttemptFolder, Record
from .nursery import Nursery
from .sandbox import IMAGE, Sandboxes
from .trash import Trash, erase_scratch
from .watch import Watch


async def what_works(ideal: Sandboxes, nursery: Nursery, trials: Path, trash: Trash) -> Sandboxes:
    """`ideal`, without its own networks or its cgroups if they fail."""
    for leftover in await asyncio.to_thread(lambda: list(trials.iterdir())):
        await _finish(AttemptFolder(leftover), trash, ideal.scratch)
    failure = None
    for cgroups in (ideal.cgroups, Cgroups({}, ideal.cgroups.unified)):
        for slirp4netns in dict.fromkeys((ideal.slirp4netns, None)):
            candidate = dataclasses.replace(ideal, cgroups=cgroups, slirp4netns=slirp4netns)
            folder = AttemptFolder(trials / uuid.uuid4().hex[:8])
            try:
                await asyncio.to_thread(_start, candidate, nursery, folder)
            except OSError as error:
                raise RuntimeUnavailable(f"Sandboxes cannot be started: {error}.") from error
            if (failure := await _finish(folder, trash, ideal.scratch)) is None:
                return candidate
    raise RuntimeUnavailable(f"Sandboxes do not work on this machine ({failure}). {host.way_to_sandboxes()}")


def _attempt(folder: AttemptFolder) -> Attempt:
    return Attempt(f"trial-{folder.path.name}", 1)


def _start(sandboxes: Sandboxes, nursery: Nursery, folder: AttemptFolder) -> None:
    launch = Launch(_attempt(folder), "", IMAGE, 1000, 64 << 20, 0, None, mounts=(), env={}, command=["true"])
    folder.path.mkdir(0o700)
    plan = sandboxes.prepare(launch, folder.path, (), None)
    folder.supervise(nursery, plan, Record(boot=host.boot_id(), cgroups=[group["path"] for group in plan["cgroups"]]))


async def _finish(folder: AttemptFolder, trash: Trash, scratch: Path) -> str | None:
    """What went wrong, if anything."""
    watch = Watch(folder, trash, (), lambda: None)
    try:
        await watch.follow(Running())
        await watch.until_over()
    finally:
        await watch.close()
    await asyncio.to_thread(erase_scratch, scratch / str(_attempt(folder)))
    await asyncio.to_thread(trash.delete, folder.path)
    if watch.state == Ended(Cause.EXITED, 0):
        return None
    return (isinstance(watch.state, Ended) and watch.state.detail) or str(watch.state)
