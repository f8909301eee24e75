"""Images of the kinds that users bring, built from this machine's packages."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from ocean_deploy.images import debian
from ocean_deploy.images.oci import File, Folder, Link, make_image
from ocean_deploy.images.registry import push

PYTHON = Path("/usr/bin/python3").resolve()
HELLO = '#include <stdio.h>\nint main(void) { puts("hello from musl"); }'


def _copies(paths):
    return {str(path).lstrip("/"): File(path.read_bytes(), 0o755) for path in paths}


def _python_files():
    standard = Path("/usr/lib", PYTHON.name)
    unused = {"test", "idlelib", "tkinter", "lib2to3", "pydoc_data", "unittest"}
    found = [*standard.rglob("*"), *Path("/usr/lib/python3/dist-packages/pip").rglob("*")]
    return [path for path in found if path.is_file() and path.suffix != ".a" and unused.isdisjoint(path.parts)]


@cache
def glibc(registry):
    """As a lab's own: a user who is not root, an entrypoint, a home folder with things in it, and Debian's pip."""
    programs = [PYTHON, *(Path("/usr/bin", name) for name in ("tmux", "rsync", "ssh-add", "pip", "stty", "env"))]
    programs += [Path("/bin", name) for name in ("bash", "cat", "ls", "mkdir", "sleep", "touch")]
    python = _python_files()
    elves = [path for path in programs if path.name != "pip"] + [path for path in python if path.suffix == ".so"]
    data = [*Path("/usr/lib/locale/C.utf8").rglob("LC_CTYPE"), *Path("/lib/terminfo").glob("[stx]/*")]
    # Python's bytecode would be stale, as files in these images have no date.
    files = _copies([*programs, *python, *data, debian.loader_of(PYTHON), *debian.libraries_of(*elves)])
    for name in [name for name in files if name.endswith(".pyc")]:
        files[name] = File(files[name].data[:4] + b"\1" + bytes(11) + files[name].data[16:])
    files |= {
        "bin/sh": Link("bash"),
        "usr/bin/python3": Link(PYTHON.name),
        "tmp": Folder(0o1777),
        "etc/passwd": File(b"root:x:0:0:root:/root:/bin/bash\napp:x:1000:1000::/home/app:/bin/bash\n"),
        "etc/profile": File(b"PATH=/usr/bin:/bin\n"),
        "opt/venv/pyvenv.cfg": File(b"home = /usr/bin\ninclude-system-site-packages = false\n"),
        "opt/venv/pip.conf": File(b"[install]\nbreak-system-packages = true\n"),
        "opt/venv/bin/python3": Link(str(PYTHON)),
        f"opt/venv/lib/{PYTHON.name}/site-packages/pip": Link("/usr/lib/python3/dist-packages/pip"),
        "home/app/.bashrc": File(b"export FROM_BASHRC=yes\n"),
        "home/app/weights": File(b"baked in\n"),
        f"home/app/.local/lib/{PYTHON.name}/site-packages/baked.py": File(b""),
    }
    config = {
        "User": "1000:1000",
        "Entrypoint": ["/bin/ls", "/no/such"],
        "Env": ["PATH=/home/app/.local/bin:/usr/bin:/bin", "LANG=C.UTF-8"],
    }
    return _pushed("glibc", files, config, registry)


def musl(registry):
    """Its only libc is musl, in the place where Alpine has it, and its settings would break a program of glibc."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["musl-gcc", "-xc", "-", "-o", f"{folder}/hello"], input=HELLO.encode(), check=True)
        loader = debian.loader_of(Path(folder, "hello"))
        files = _copies([loader]) | {"usr/bin/hello": File(Path(folder, "hello").read_bytes(), 0o755)}
    files |= {"lib/libc.so.6": Link(str(loader)), "lib/libz.so.1": Link(str(loader))}
    files |= {"bin/busybox": File(Path("/bin/busybox").read_bytes(), 0o755), "bin/sh": Link("busybox")}
    return _pushed(
        "musl", files, {"Env": ["PATH=/usr/bin:/bin", "LD_LIBRARY_PATH=/lib", "PYTHONHOME=/nowhere"]}, registry
    )


def shell_less(registry):
    return _pushed(
        "shell-less", {"model": File(b"only this\n")}, {"User": "65532", "Entrypoint": ["/server"]}, registry
    )


def _pushed(name, files, config, registry):
    push(make_image(f"library/{name}:latest", files, config), registry)
    return f"{registry}/library/{name}"
