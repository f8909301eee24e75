"""`ocean types`, `images` and `datasets`."""

from typing import TYPE_CHECKING

from ocean.cli import wording
from ocean.cli.options import Json, connect
from ocean.cli.terminal import listing, print_json

if TYPE_CHECKING:
    from ocean.models import Cluster, Image, InstanceType, TypeAvailability


def types(json: Json = False) -> None:
    """List the instance types, and which of them you could start now."""
    ocean = connect()
    offered = sorted(ocean.instance_types.list(), key=lambda each: (each.gpus, each.cpus, each.memory, each.name))
    cluster = ocean.cluster()
    outlooks = {each.type: each for each in ocean.instance_types.availability().items}
    offered = [each for each in offered if each.name in outlooks]  # one may have been removed meanwhile
    if json:
        print_json([each.model_dump(mode="json") | {"availability": outlooks[each.name]} for each in offered])
        return
    empty = "No instance types. Ask an admin to add one."
    listing(offered, json, lambda each: _type_row(each, cluster, outlooks[each.name]), empty)


def images(json: Json = False) -> None:
    """List the lab's images."""
    offered = sorted(connect().images.list(), key=lambda image: (not image.default, image.name))
    listing(offered, json, _image_row, "No images. Name a public one with --image.")


def datasets(json: Json = False) -> None:
    """List the lab's datasets, which every workload can read."""
    offered = sorted(connect().datasets.list(), key=lambda each: each.name)
    empty = "No datasets are listed. An admin can add one: `ocean admin dataset add`."
    listing(offered, json, lambda each: {"name": each.name, "path": each.path, "description": each.description}, empty)


def _type_row(offered: "InstanceType", cluster: "Cluster", outlooks: "TypeAvailability") -> wording.Fields:
    wanted = (offered.gpu_model or "").casefold()
    simulated = any(use.simulated for use in cluster.gpus if wanted in use.model.casefold())
    return {
        "name": offered.name,
        "cpus": f"{offered.cpus:g}",
        "memory": wording.size(offered, "memory"),
        "gpus": f"{offered.gpus} x {wording.gpu_model(offered.gpu_model, simulated)}" if offered.gpus else "",
        "as job": outlooks.job.start,
        "as instance": outlooks.instance.start,
        "reason": outlooks.job.reason or outlooks.instance.reason,
    }


def _image_row(image: "Image") -> wording.Fields:
    default = "default" if image.default else ""
    return {"name": image.name, "reference": image.reference, "default": default, "description": image.description}
