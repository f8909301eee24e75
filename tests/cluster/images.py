"""The sealed cluster's stand-ins for public images: `python -m tests.cluster.images REGISTRY STATIC_BUSYBOX`."""

import sys
from pathlib import Path

from ocean_deploy.images.debian import output_of
from ocean_deploy.images.oci import Entry, File, Folder, Link, make_image
from ocean_deploy.images.registry import push

ENV = ["PATH=/opt/image/bin:/bin", "FROM_IMAGE=a 'b' c"]
COMMANDS = {"busybox": ["sh"], "pause": ["sh", "-c", "trap exit TERM; sleep 2147483647 & wait"]}


def busybox_files(busybox: Path) -> dict[str, Entry]:
    applets = {f"bin/{applet}": Link("busybox") for applet in output_of(busybox, "--list").split()}
    folders = {"etc": Folder(), "root": Folder(0o700), "tmp": Folder(0o1777)}
    return {**folders, **applets, "bin/busybox": File(busybox.read_bytes(), 0o755)}


def main(registry: str, busybox: str) -> None:
    files = busybox_files(Path(busybox))
    for name, command in COMMANDS.items():
        push(make_image(f"library/{name}:latest", files, {"Env": ENV, "Cmd": command}), registry)


if __name__ == "__main__":
    main(*sys.argv[1:])
