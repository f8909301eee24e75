"""What this machine's Debian packages give an image: programs, their libraries and their licences."""

import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from ocean_deploy.images import ImageError
from ocean_deploy.images.oci import File


def output_of(*command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        raise ImageError(f"`{command[0]}` failed:\n{done.stderr.strip()}")
    return done.stdout


def require_packages(packages: Iterable[str]) -> None:
    if not shutil.which("dpkg-query"):
        raise ImageError(f"Images are built on Debian or Ubuntu, from these packages: {' '.join(packages)}.")
    if missing := " ".join(package for package in packages if not _is_installed(package)):
        raise ImageError(f"These packages are missing: {missing}. Install them: `sudo apt-get install {missing}`.")


def is_dynamic(program: Path) -> bool:
    return subprocess.run(["patchelf", "--print-interpreter", program], capture_output=True).returncode == 0


def loader_of(program: Path) -> Path:
    return Path(output_of("patchelf", "--print-interpreter", program).strip())


def libraries_of(program: Path, *more: Path) -> list[Path]:
    """All that they load, directly or not, but for the loader."""
    listed = subprocess.run(["ldd", program, *more], capture_output=True, text=True)  # fails for a static one
    found = map(Path, re.findall(r"=> (/\S+)", listed.stdout))
    loader = loader_of(program)
    return [library for library in found if library.name != loader.name]


def licences_of(paths: Iterable[Path]) -> dict[str, File]:
    """The copyright files of the packages that own these paths, the texts they cite, and the packages' versions."""
    packages = sorted(_owners(paths))
    files = {}
    for package in packages:
        notice = Path("/usr/share/doc", package.partition(":")[0], "copyright")
        if not notice.exists():
            raise ImageError(f"{notice} is missing, and the image must carry it. Reinstall {package} with its docs.")
        cited = re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", notice.read_text(errors="replace"))
        for path in (notice, *filter(Path.is_file, map(Path, cited))):
            files[str(path.relative_to("/"))] = File(path.read_bytes())
    sources = output_of("dpkg-query", "-Wf", "${Package} (source: ${source:Package} ${source:Version})\n", *packages)
    return files | {"usr/share/doc/PACKAGES": File(sources.encode())}


def _is_installed(package: str) -> bool:
    status = subprocess.run(["dpkg-query", "-Wf", "${db:Status-Status}\n", package], capture_output=True, text=True)
    return "installed" in status.stdout.split()


def _owners(paths: Iterable[Path]) -> set[str]:
    # dpkg knows a file by one of /lib and /usr/lib, though they are the same folder.
    names = {path: (real := str(path.resolve()), real.removeprefix("/usr")) for path in paths}
    asked = [name for both in names.values() for name in both]
    search = subprocess.run(["dpkg-query", "-S", *asked], capture_output=True, text=True)
    known = {name: owner for owner, name in re.findall(r"^([^\s,]+)(?:, .*)?: (/.*)", search.stdout, re.MULTILINE)}
    for path, both in names.items():
        if known.keys().isdisjoint(both):
            raise ImageError(f"{path} belongs to no Debian package, so its licence is unknown. Is LD_LIBRARY_PATH set?")
    return set(known.values())
