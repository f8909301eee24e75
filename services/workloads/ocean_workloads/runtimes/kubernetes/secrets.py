"""An attempt's one Secret, which holds all that its pod's manifest must not: keys, variables and a registry login."""

import json
from base64 import b64encode

from ocean_shared.contracts.secrets import DOCKER_HUB
from ocean_workloads.runtimes.port import Access, Attempt, Launch, RegistryLogin

from .api import Json
from .names import Names, attempt_labels

_ACCESS_FILES = ("host_key", "authorized_keys", "password_hash")


def manifest(names: Names, launch: Launch) -> Json | None:
    data = _encoded({f"env.{name}": value.encode() for name, value in launch.secrets.items()})
    data |= access_data(launch.access) if launch.access else {}
    data |= _encoded({".dockerconfigjson": _docker_config(launch.login)}) if launch.login else {}
    if not data:
        return None
    return {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": names.metadata(launch.attempt, attempt_labels(launch.attempt)),
        "type": "kubernetes.io/dockerconfigjson" if launch.login else "Opaque",
        "data": data,
    }


def access_data(access: Access) -> dict[str, str]:
    keys = "".join(f"{key}\n" for key in access.authorized_keys).encode()
    return _encoded(dict(zip(_ACCESS_FILES, (access.host_key, keys, access.password_hash.encode()), strict=True)))


def access_files(names: Names, attempt: Attempt) -> Json:
    items = [{"key": name, "path": name} for name in _ACCESS_FILES]
    return {"secretName": names.of(attempt), "defaultMode": 0o600, "items": items}


def variables(names: Names, launch: Launch) -> list[Json]:
    return [
        {"name": name, "valueFrom": {"secretKeyRef": {"name": names.of(launch.attempt), "key": f"env.{name}"}}}
        for name in launch.secrets
    ]


def _docker_config(login: RegistryLogin) -> bytes:
    server = "https://index.docker.io/v1/" if login.registry == DOCKER_HUB else login.registry
    return json.dumps({"auths": {server: {"username": login.username, "password": login.password}}}).encode()


def _encoded(files: dict[str, bytes]) -> dict[str, str]:
    return {name: b64encode(content).decode() for name, content in files.items()}
