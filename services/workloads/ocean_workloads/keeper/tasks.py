"""All that the keeper can be asked."""

from collections.abc import Callable
from typing import Any, Protocol

from . import files, snapshots
from .files import Json
from .refusal import explained
from .tree import Tree

Task = Callable[..., Json]
"""Takes a tree and keywords. Bytes, in and out, go under the name `data`."""


class AskKeeper(Protocol):
    """How the rest of the service has a task done, wherever the Volume is."""

    async def __call__(self, volume: str, task: Task, **arguments: Any) -> Json: ...


_ALL: list[Task] = [
    *(files.describe, files.list_folder, files.read, files.look_at_upload, files.write),
    *(files.make_folder, files.delete, files.measure),
    *(snapshots.take_pack, snapshots.look, snapshots.freeze, snapshots.unpack, snapshots.mark_runs),
]
BY_NAME = {task.__name__: task for task in _ALL}


def perform(tree: Tree, task: Task, arguments: Json) -> Json:
    try:
        return task(tree, **arguments)
    except OSError as error:
        raise explained(error, arguments.get("path", ".ocean")) from None
