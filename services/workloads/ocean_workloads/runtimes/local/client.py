"""Gives an Instance the `ocean` command: the Python and the packages on which this Ocean itself runs, read-only."""

import shlex
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

_INSIDE = "/run/client"
_OWN_PACKAGES = ("ocean", "ocean_shared")


def folders() -> dict[str, Path]:
    """By where the sandbox has them."""
    found = {f"{_INSIDE}/site": Path(sysconfig.get_path("purelib"))}
    for name in _OWN_PACKAGES:
        if (spec := find_spec(name)) and spec.origin:
            found[f"{_INSIDE}/own/{name}"] = Path(spec.origin).parent
    return found if _is_the_machines() else found | {f"{_INSIDE}/python": Path(sys.base_prefix)}


def command() -> str:
    prefix = sys.base_prefix if _is_the_machines() else f"{_INSIDE}/python"
    libraries = "" if _is_the_machines() else f"LD_LIBRARY_PATH={prefix}/lib "
    python = f"{prefix}/bin/python{sysconfig.get_python_version()}"
    start = f"import sys; sys.path += ['{_INSIDE}/own', '{_INSIDE}/site']; from ocean.cli import main; main()"
    return f'#!/bin/sh\n{libraries}exec {shlex.quote(python)} -I -S -c "{start}" "$@"\n'


def _is_the_machines() -> bool:
    return Path(sys.base_prefix).is_relative_to("/usr")
