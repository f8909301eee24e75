"""What the machine has, and what to tell its admin when that is not enough."""

import os
import shutil
from pathlib import Path

PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

SANDBOX_UID = 65533
"""Runs the sandboxes when Ocean is root. Debian gives it to no account, whereas daemons share `nobody`."""

_PACKAGES = {
    "bwrap": "bubblewrap",
    "dropbear": "dropbear-bin",
    "/usr/lib/openssh/sftp-server": "openssh-sftp-server",
    "slirp4netns": "slirp4netns",
    "python3": "python3",
}


def program(name: str) -> str | None:
    """Looks where a sandbox would: Ocean's own PATH may lack /usr/sbin, or lead into a home folder."""
    return shutil.which(name, path=PATH)


def missing_programs() -> list[str]:
    """The Debian packages that the runtime needs and the machine lacks."""
    missing = [package for name, package in _PACKAGES.items() if not program(name)]
    if not any(Path("/usr").glob("lib*/python3*/ensurepip/__init__.py")):
        missing.append("python3-venv")
    if not program("pip"):
        missing.append("python3-pip")
    return missing


def sandbox_uid() -> int | None:
    """None when sandboxes run as Ocean's own user."""
    return SANDBOX_UID if os.geteuid() == 0 else None


def hand_over(path: Path) -> None:
    """Makes it the sandboxes' own."""
    if (uid := sandbox_uid()) is not None:
        os.chown(path, uid, uid, follow_symlinks=False)


def open_to_sandboxes(folder: Path, access: int) -> bool:
    if (uid := sandbox_uid()) is None:
        return os.access(folder, access)
    status = folder.stat()
    shift = 6 if status.st_uid == uid else 3 if status.st_gid == uid else 0
    return (status.st_mode >> shift) & access == access


def boot_id() -> str:
    return Path("/proc/sys/kernel/random/boot_id").read_text().strip()


def millicpus() -> int:
    return 1000 * len(os.sched_getaffinity(0))


def memory_bytes() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _setting(name: str) -> str | None:
    try:
        return Path("/proc/sys", name.replace(".", "/")).read_text().strip()
    except OSError:
        return None


def way_to_sandboxes() -> str:
    """The likeliest cure when bubblewrap is installed and cannot make a sandbox."""
    for name, forbids, allows in (
        ("kernel.apparmor_restrict_unprivileged_userns", "1", "0"),
        ("kernel.unprivileged_userns_clone", "0", "1"),
        ("user.max_user_namespaces", "0", "15000"),
    ):
        if _setting(name) == forbids:
            return (
                f"This machine restricts user namespaces. Allow them: `sudo sysctl -w {name}={allows}`, "
                "and put that setting in /etc/sysctl.d to keep it."
            )
    return "They need user namespaces: in a container, run it with `--privileged`; or use `--runtime kubernetes`."


def way_to_own_networks() -> str:
    if not program("slirp4netns"):
        return "Install slirp4netns: `sudo apt-get install slirp4netns`."
    if not os.access("/dev/net/tun", os.R_OK | os.W_OK):
        return "Let Ocean's user open /dev/net/tun: `sudo modprobe tun && sudo chmod 666 /dev/net/tun`."
    return "slirp4netns is installed, and failed."
