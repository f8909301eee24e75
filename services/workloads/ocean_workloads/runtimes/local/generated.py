"""The files that Ocean writes for a sandbox, which sees them read-only at /run/ocean."""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path

from ..port import Access
from . import host

INSIDE = "/run/ocean"
AUTHORIZED_KEYS = "authorized_keys"
HOST_KEY = "host_key"

SECRETS = "/run/secrets.sh"
_LOGIN = f"{INSIDE}/login"
_SLIRP_RESOLVER = "10.0.2.3"

# In place of the machine's, which resets PATH.
_PROFILE = r"""
PS1='\u@\h:\w\$ '
if [ -n "$BASH" ] && [ -f ~/.bashrc ]; then . ~/.bashrc; fi
"""


def etc(hostname: str, own_network: bool, instance: bool) -> dict[str, str]:
    """What stands in /etc instead of the machine's files of the same names."""
    resolver = _host_lines("/etc/resolv.conf")
    hosts = _host_lines("/etc/hosts")
    if own_network:
        resolver = [f"nameserver {_SLIRP_RESOLVER}", *(line for line in resolver if not line.startswith("nameserver"))]
        hosts = [line for line in hosts if not line.startswith(("127.", "::1"))]
    shell = _LOGIN if instance else "/bin/bash"
    return {
        "passwd": f"root:x:0:0:root:/root:{shell}\nnobody:x:65534:65534:nobody:/nonexistent:/usr/sbin/nologin\n",
        # Dropbear gives each terminal to the group `tty`, and 0 is the only group that a sandbox has.
        "group": "root:x:0:\ntty:x:0:\nnogroup:x:65534:\n",
        "shadow": _shadow("!"),
        "shells": f"/bin/sh\n/bin/bash\n{_LOGIN}\n",
        "nsswitch.conf": "passwd: files\ngroup: files\nshadow: files\nhosts: files dns\n",
        "hostname": f"{hostname}\n",
        "hosts": "\n".join([f"127.0.0.1 localhost {hostname}", "::1 ip6-localhost", *hosts, ""]),
        "resolv.conf": "\n".join([*resolver, ""]),
        "profile": _PROFILE,
    }


def write(folder: Path, etc_files: Mapping[str, str]) -> None:
    for name, text in etc_files.items():
        _put(folder / name, text)
    (folder / "bin").mkdir()
    host.hand_over(folder / "bin")
    # Not a link: a venv made through one would take this folder for Python's home.
    write_command(folder, "python", '#!/bin/sh\nexec python3 "$@"\n')


def write_command(folder: Path, name: str, script: str) -> None:
    _put(folder / "bin" / name, script, 0o755)


def exports(environment: Mapping[str, str]) -> str:
    return "".join(f"export {shlex.quote(f'{name}={value}')}\n" for name, value in environment.items())


def write_login(folder: Path, environment: Mapping[str, str], working_directory: str) -> None:
    """Dropbear starts every shell, command and SFTP server through this, after clearing the environment."""
    lines = [
        "#!/bin/sh",
        f"cd {shlex.quote(working_directory)}",
        f"{exports(environment)}. {SECRETS}",
        "[ $# = 0 ] && set -- -l",
        'exec /bin/bash "$@"\n',
    ]
    _put(folder / "login", "\n".join(lines), 0o700)


def write_access(folder: Path, access: Access) -> None:
    """Dropbear reads these anew for each connection."""
    _put(folder / HOST_KEY, access.host_key, 0o600)
    _put(folder / "shadow", _shadow(access.password_hash or "!"), 0o600)
    _put(folder / AUTHORIZED_KEYS, "".join(f"{key.strip()}\n" for key in access.authorized_keys), 0o600)


def _shadow(password_hash: str) -> str:
    return f"root:{password_hash}:::::::\n"


def _host_lines(path: str) -> list[str]:
    try:
        return [line.strip() for line in Path(path).read_text(errors="replace").splitlines()]
    except OSError:
        return []


def _put(path: Path, content: str | bytes, mode: int = 0o644) -> None:
    # In place, because a mount of the file would not follow a rename; and never empty, for a login under way.
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, mode), "wb") as file:
        file.write(os.fsencode(content))
        file.truncate()
    host.hand_over(path)
