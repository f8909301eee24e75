"""Finds what `docker login` has stored for a registry."""

import base64
import json
import os
import subprocess
from pathlib import Path

from ocean_deploy.images import ImageError

_DOCKER_HUB = "https://index.docker.io/v1/"


def config_path() -> Path:
    return Path(os.environ.get("DOCKER_CONFIG") or Path.home() / ".docker") / "config.json"


def stored_login(host: str) -> tuple[str, str] | None:
    """The user name and password."""
    server = _DOCKER_HUB if host == "docker.io" else host
    try:
        config = json.loads(config_path().read_bytes())
        for name, entry in config.get("auths", {}).items():
            if _host_of(name) == _host_of(server) and entry.get("auth"):
                user, _, password = base64.b64decode(entry["auth"]).decode().partition(":")
                return user, password
        store = config.get("credHelpers", {}).get(host) or config.get("credsStore")
    except FileNotFoundError:
        return None
    except (OSError, ValueError, AttributeError) as error:
        raise ImageError(f"{config_path()} cannot be read: {error}.") from error
    return _ask_store(f"docker-credential-{store}", server) if store else None


def _host_of(server: str) -> str:
    return server.split("://")[-1].partition("/")[0]


def _ask_store(program: str, server: str) -> tuple[str, str] | None:
    try:
        answer = subprocess.run([program, "get"], input=server, capture_output=True, text=True)
        if answer.returncode != 0:
            return None
        login = json.loads(answer.stdout)
        return login["Username"], login["Secret"]
    except (OSError, ValueError, KeyError) as error:
        raise ImageError(f"{config_path()} keeps logins in {program}, which failed: {error}.") from error
