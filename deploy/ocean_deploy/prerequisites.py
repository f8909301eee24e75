"""The programs that Ocean needs from the distribution."""

import os
import shutil
import subprocess
import sys

from ocean_deploy.failures import CannotStart

SYSTEM_PATH = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin", "/sbin"])
_ESSENTIAL = {"nats-server", "bubblewrap"}  # without the others Jobs still run, and the runtime says what does not


def ensure(runtime: str) -> None:
    packages = _missing(runtime)
    try:
        _install(packages)
    except CannotStart as error:
        if _ESSENTIAL.intersection(packages):
            raise
        print(f"{error} It goes on without.", file=sys.stderr)


def _missing(runtime: str) -> list[str]:
    """As Debian's packages."""
    packages = [] if shutil.which("nats-server", path=SYSTEM_PATH) else ["nats-server"]
    if runtime == "local":
        from ocean_workloads.runtimes.local import missing_programs

        packages += missing_programs()
    return packages


def _install(packages: list[str]) -> None:
    if not packages:
        return
    names = " ".join(packages)
    by_hand = f"Ocean needs {names}. On Debian or Ubuntu: `sudo apt-get install --no-install-recommends {names}`."
    sudo = [] if os.geteuid() == 0 else ["sudo", *([] if sys.stdin.isatty() else ["-n"])]
    if not all(shutil.which(program) for program in ["apt-get", *sudo[:1]]):
        raise CannotStart(by_hand)
    print(f"Installing {names} with apt-get.", file=sys.stderr, flush=True)
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120"]
    subprocess.run([*apt, "update"], stdout=sys.stderr, check=False)  # one stale source must not stop the rest
    if subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages], stdout=sys.stderr).returncode:
        raise CannotStart(f"The installation failed. {by_hand}")


if __name__ == "__main__":
    try:
        ensure("local")
    except CannotStart as error:
        sys.exit(str(error))
