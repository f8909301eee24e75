"""Prepares what a sandbox needs inside its Volumes, where workloads write and no link may be followed."""

import os
from contextlib import suppress
from pathlib import Path

from ...keeper.refusal import KeeperRefusal
from ...keeper.tree import Tree
from ..port import COVERED, HOME, Launch, Mount, Place
from . import host

# OpenSSH finds these by the home in /etc/passwd, which is where dropbear must find Ocean's own authorized_keys.
_SSH_FILES = (
    "config",
    "known_hosts",
    *(f"id_{kind}{end}" for kind in ("ed25519", "ecdsa", "rsa") for end in ("", ".pub")),
)


def options(launch: Launch, volumes: Path, root: Path) -> list[str]:
    """`root` is what the sandbox has at /root. With no usable home it still starts, so that can be mended."""
    if launch.workdir:
        _make(volumes, launch.workdir)
    if not launch.home or not _make(volumes, launch.home):
        return []
    with suppress(OSError, KeeperRefusal):
        tree = _tree(volumes, launch.home.mount)
        with tree.folder(launch.home.folder) as home:
            present = set(os.listdir(home))  # noqa: PTH208
            if ".ssh" not in present:
                with tree.folder(f"{launch.home.folder}/.ssh", make=True) as keys:
                    os.fchmod(keys, 0o700)
        for name in {"volume", "volumes"} - present if launch.mounts[1:] else {"volume"} - present:
            tree.link(f"{launch.home.folder}/{name}", f"/root/{name}".encode())
    for name in _SSH_FILES:
        (root / ".ssh" / name).symlink_to(f"{HOME}/.ssh/{name}")
    return ["--symlink", launch.home.path, HOME]


def mask(mount: Mount, volumes: Path) -> list[str]:
    """Made now if need be, since one that its owner made later would show."""
    covered = [place.path for name in COVERED if _make(volumes, place := Place(mount, name))]
    return [option for path in covered for option in ("--tmpfs", path, "--remount-ro", path)]


def _make(volumes: Path, place: Place) -> bool:
    with suppress(OSError), _tree(volumes, place.mount).folder(place.folder, make=True):
        return True
    return False


def _tree(volumes: Path, mount: Mount) -> Tree:
    return Tree(volumes / mount.volume, host.sandbox_uid())
