"""Assembles the kit: Ocean's static program, and an SSH server, a shell and a Python that need nothing of any image."""

import shutil
import tempfile
from pathlib import Path

from ocean_deploy.images import ImageError, debian, kit_name, python
from ocean_deploy.images.oci import File, Image, make_image

PACKAGES = ("gcc", "libc6-dev", "patchelf", "dropbear-bin", "openssh-sftp-server", "openssh-client")

_SOURCES = Path(__file__).with_name("kit")
_SSH_PROGRAMS = (Path("/usr/sbin/dropbear"), Path("/usr/lib/openssh/sftp-server"), Path("/usr/bin/scp"))
_BUSYBOX = Path("/bin/busybox")
_LIBRARY_SOURCES = ("account.c", "syslog.c")
_LIBRARY = "libocean-ssh.so"
_LOADER = "ld.so"
_GCC = ("gcc", "-std=gnu11", "-O2", "-Wall", "-Wextra", "-Werror", "-fstack-protector-strong", "-s")


def build_kit() -> Image:
    with tempfile.TemporaryDirectory() as scratch:
        borrowed = assemble_kit(Path(scratch))
        files = {f"kit/{path.name}": File(path.read_bytes(), 0o755) for path in Path(scratch).iterdir()}
    packed, licences, for_python = python.pack()
    files |= {f"python/{name}": file for name, file in packed.items() if f"kit/{name}" not in files}
    config = {"Entrypoint": ["/kit/ocean-kit"], "Cmd": ["serve"], "User": "65534:65534"}
    return make_image(kit_name(), files | licences | debian.licences_of(borrowed | for_python), config)


def assemble_kit(folder: Path) -> set[Path]:
    """Fills the folder with what the image has in /kit. Returns the files that came from this machine."""
    debian.require_packages(PACKAGES)
    sources = sorted(path.name for path in _SOURCES.glob("*.c") if path.name not in _LIBRARY_SOURCES)
    debian.output_of(*_GCC, "-static", "-pthread", "-o", folder / "ocean-kit", *sources, folder=_SOURCES)
    debian.output_of(*_GCC, "-shared", "-fPIC", "-o", folder / _LIBRARY, *_LIBRARY_SOURCES, folder=_SOURCES)

    loader = debian.loader_of(_SSH_PROGRAMS[0])
    shutil.copy(loader, folder / _LOADER)
    libraries = {library for program in _SSH_PROGRAMS for library in debian.libraries_of(program)}
    for path in (*_SSH_PROGRAMS, *libraries):
        shutil.copy(path, folder)
    for program in _SSH_PROGRAMS:
        _relocate(folder / program.name)
    return {loader, *_SSH_PROGRAMS, *libraries, *_add_busybox(folder)}


def _add_busybox(folder: Path) -> list[Path]:
    """Either of Debian's two will do. Asking for one would remove the other, which the machine may boot with."""
    if not _BUSYBOX.is_file():
        raise ImageError("The package busybox-static is missing. Install it: `sudo apt-get install busybox-static`.")
    libraries = debian.libraries_of(_BUSYBOX) if debian.is_dynamic(_BUSYBOX) else []
    for path in (_BUSYBOX, *libraries):
        shutil.copy(path, folder)
    if libraries:
        _relocate(folder / _BUSYBOX.name)
    return [_BUSYBOX, *libraries]


def _relocate(program: Path) -> None:
    # One change a call: older patchelfs corrupt a program when given several.
    debian.output_of("patchelf", "--add-needed", _LIBRARY, program)
    # RPATH, unlike RUNPATH, outranks the image's LD_LIBRARY_PATH and also serves the libraries' own needs.
    debian.output_of("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", program)
    debian.output_of("patchelf", "--set-interpreter", f"/.ocean/{_LOADER}", program)
