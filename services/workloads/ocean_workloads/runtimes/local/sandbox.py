"""Decides what a sandbox sees, and prepares the folders and the plan that make it so."""

import hashlib
import os
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..port import DATASETS, HOME, SCRATCH, Launch
from . import client, generated, gpus, home, host, seccomp
from .cgroups import Cgroups
from .supervisor.files import STAGE
from .supervisor.plan import Plan

IMAGE = "host"

_PROGRAMS = ("usr", "opt", "bin", "sbin", "lib", "lib32", "lib64", "libx32")
# CUDA, NCCL and OpenMP read the hardware's layout here. The rest of /sys would show other workloads' cgroups.
_HARDWARE = ("sys/devices", "sys/bus", "sys/class", "sys/dev", "sys/module", "sys/kernel/mm")
_SETTINGS = (
    *("alternatives", "ld.so.cache", "ld.so.conf", "ld.so.conf.d", "ssl/certs", "ssl/openssl.cnf", "pki/ca-trust"),
    *("localtime", "os-release", "debian_version", "services", "protocols", "mime.types", "fonts", "terminfo"),
    *("inputrc", "vim", "pip.conf", "python3*", "java*", "R", "matplotlibrc", "OpenCL", "vulkan", "glvnd"),
)
_ENVIRONMENT = {
    "PATH": f"{host.PATH}:/usr/local/cuda/bin",
    "HOME": "/root",
    "USER": "root",
    "LOGNAME": "root",
    "SHELL": "/bin/bash",
    "LANG": "C.UTF-8",
    # As root, tar gives files to the archive's owners, who do not exist in a sandbox.
    "TAR_OPTIONS": "--no-same-owner",
    # The machine's Python is read-only here, so pip installs into the home folder and can break nothing.
    "PIP_BREAK_SYSTEM_PACKAGES": "1",
    "PIP_ROOT_USER_ACTION": "ignore",
}
_AT_HOME = {
    "HOME": HOME,
    "HF_HOME": f"{HOME}/.cache/huggingface",
    "TORCH_HOME": f"{HOME}/.cache/torch",
}


def objection(launch: Launch) -> str | None:
    """Why no sandbox can be made of it. A NUL would end one of bubblewrap's options and begin another."""
    paths = [mount.path for mount in launch.mounts]
    if any("\0" in text for text in (*(launch.command or ()), *launch.env.values(), *launch.secrets.values(), *paths)):
        return "Its command, environment or Volume names hold a NUL character."
    for name in (*launch.env, *launch.secrets):
        if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
            return f"{name!r} cannot name an environment variable: use letters, digits and underscores."
    for path in paths:
        if {".", ".."} & set(path.split("/")):
            return f"A Volume cannot be mounted at {path}."
    if not launch.command and not launch.access:
        return "It has no command."
    return None


@dataclass(frozen=True)
class Sandboxes:
    """What all of this Ocean's sandboxes have in common."""

    bwrap: str
    slirp4netns: str | None
    cgroups: Cgroups
    volumes: Path
    datasets: Path
    scratch: Path
    hidden: Sequence[Path]
    _seen: dict[int, list[str]] = field(default_factory=dict, init=False)

    def limitations(self) -> Iterator[str]:
        if not self.slirp4netns:
            yield (
                "Workloads share this machine's network, so they can reach its loopback and each other's ports. "
                + host.way_to_own_networks()
            )
        if missing := self.cgroups.missing():
            yield (
                f"Workloads run without limits on {', '.join(missing)}, because Ocean may not make those cgroups. "
                "Run it as root, or under `systemd-run --user --scope -p Delegate=yes`."
            )
        if not host.program("dropbear"):
            yield "Instances cannot start without an SSH server: `sudo apt-get install dropbear-bin`."

    def prepare(self, launch: Launch, folder: Path, own: Sequence[gpus.Gpu], ssh: tuple[str, int] | None) -> Plan:
        uid = host.sandbox_uid()
        staged: dict[str, str] = {}

        def reach(path: Path) -> str:
            if uid is None:
                return str(path)
            staged[stand_in := f"{STAGE}/{len(staged)}"] = str(path)
            return stand_in

        scratch = self.scratch / str(launch.attempt)
        for path in (scratch, *(folder / name for name in ("run", "tmp", "home", "home/.ssh"))):
            path.mkdir(0o700, exist_ok=True)
            host.hand_over(path)
        for mount in launch.mounts:  # an earlier workload may have locked itself out
            (volume := self.volumes / mount.volume).chmod(volume.stat().st_mode | 0o700)
        (folder / "tmp").chmod(0o1777)
        hostname = launch.attempt.workload
        etc = generated.etc(hostname, own_network=bool(self.slirp4netns), instance=bool(ssh))
        generated.write(folder / "run", etc)
        at_home = home.options(launch, self.volumes, folder / "home")
        environment = {**_ENVIRONMENT, **(_AT_HOME if at_home else {}), **launch.env, **gpus.environment(own)}
        own_programs = f"{HOME}/.local/bin:" if at_home else ""
        environment["PATH"] = f"{own_programs}{environment['PATH']}:{generated.INSIDE}/bin"
        secrets = {name: value for name, value in launch.secrets.items() if name not in gpus.environment(own)}
        options = ["--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"]
        options += ["--unshare-net"] if self.slirp4netns else []
        options += ["--uid", "0", "--gid", "0", "--cap-drop", "ALL", "--hostname", hostname]
        options += ["--as-pid-1", "--die-with-parent", "--new-session", "--chdir", launch.working_directory]
        options += self._machine_lately()
        options += ["--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--tmpfs", "/dev/shm"]
        for device in gpus.devices(own):
            options += ["--dev-bind-try", device, device]
        options += ["--ro-bind", run := reach(folder / "run"), generated.INSIDE]
        for name in etc:
            options += ["--symlink", f"{generated.INSIDE}/{name}", f"/etc/{name}"]
        options += ["--symlink", "/proc/self/mounts", "/etc/mtab"]
        options += ["--bind", reach(folder / "tmp"), "/tmp", "--symlink", "/tmp", "/var/tmp"]
        options += ["--bind", reach(folder / "home"), "/root", *at_home, "--bind", reach(scratch), SCRATCH]
        options += ["--ro-bind", reach(self.datasets), DATASETS, *self._masks(self.datasets, Path(DATASETS))]
        for mount in launch.mounts:
            options += ["--ro-bind" if mount.read_only else "--bind", reach(self.volumes / mount.volume), mount.path]
            options += home.mask(mount, self.volumes) if mount.read_only else []
        if launch.access and ssh:
            generated.write_access(folder / "run", launch.access)
            generated.write_login(folder / "run", environment, launch.working_directory)
            generated.write_command(folder / "run", "ocean", client.command())
            for inside, source in client.folders().items():
                options += ["--ro-bind", reach(source), inside, *self._masks(source, Path(inside))]
            options += ["--ro-bind", f"{run}/{generated.AUTHORIZED_KEYS}", "/root/.ssh/authorized_keys"]
            command = self._dropbear(*ssh)
        else:
            for name, value in (environment | secrets).items():
                options += ["--setenv", name, value]
            command = list(launch.command or ())

        installation = hashlib.sha256(os.fsencode(self.volumes)).hexdigest()[:8]
        return Plan(
            bwrap=self.bwrap,
            options=options,
            command=command,
            unwritten={generated.SECRETS: generated.exports(secrets).encode()} if ssh else {},
            seccomp=seccomp.pretend_setgroups_works() if ssh else None,
            uid=uid,
            staged=staged,
            cgroups=self.cgroups.plan(f"ocean-{installation}-{launch.attempt}", launch.millicpus, launch.memory_bytes),
            slirp4netns=self.slirp4netns,
            ssh=ssh,
        )

    def _dropbear(self, listen_host: str, port: int) -> list[str]:
        address = "127.0.0.1" if self.slirp4netns else f"[{listen_host}]" if ":" in listen_host else listen_host
        options = ["-F", "-E", "-m", "-P", "/run/dropbear.pid", "-r", f"{generated.INSIDE}/{generated.HOST_KEY}"]
        # The default window of 24 KB throttles uploads.
        return [host.program("dropbear") or "dropbear", *options, "-W", str(1 << 20), "-p", f"{address}:{port}"]

    def _machine_lately(self) -> list[str]:
        """Its hundreds of looks at the disk are shared by the Jobs that start within a second."""
        if (options := self._seen.get(second := int(time.monotonic()))) is None:
            self._seen.clear()
            options = self._seen[second] = list(self._machine())
        return options

    def _machine(self) -> Iterator[str]:
        paths = [Path("/", name) for name in (*_PROGRAMS, *_HARDWARE)]
        for name in _SETTINGS:
            paths += Path("/etc").glob(name) if "*" in name else [Path("/etc", name)]
        for path in filter(os.path.exists, paths):
            source = path.resolve()
            if path.name in _PROGRAMS and path.is_symlink() and source.is_relative_to("/usr"):
                yield from ("--symlink", str(source), str(path))
            elif not self._is_hidden(source) and all(host.open_to_sandboxes(up, os.X_OK) for up in source.parents):
                yield from ("--ro-bind", str(source), str(path), *self._masks(source, path))

    def _is_hidden(self, path: Path) -> bool:
        return any(path.is_relative_to(hidden) for hidden in self.hidden)

    def _masks(self, source: Path, target: Path) -> Iterator[str]:
        """Covers whatever is hidden under a folder that the sandbox is given."""
        covered: list[Path] = []
        for hidden in sorted(path for path in self.hidden if path.is_relative_to(source) and path.exists()):
            # Bubblewrap cannot mount behind a folder that it may not enter, so that folder is covered instead.
            way = [up for up in reversed(hidden.parents) if up.is_relative_to(source)]
            cover = next((up for up in way if not host.open_to_sandboxes(up, os.X_OK)), hidden)
            if not any(cover.is_relative_to(other) for other in covered):
                covered.append(cover)
                inside = str(target / cover.relative_to(source))
                if cover.is_dir():
                    yield from ("--tmpfs", inside, "--remount-ro", inside)
                else:
                    yield from ("--ro-bind", os.devnull, inside)
