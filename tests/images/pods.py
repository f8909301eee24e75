"""Pods that carry the kit, and the means to log in to them."""

import base64
import json
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import bcrypt
import httpx
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from ocean_deploy.images.debian import libraries_of, loader_of
from ocean_deploy.images.oci import Entry, File, Folder, Image, make_image
from tests.cluster.handle import Cluster
from tests.images.job import TOKEN

WORKDIR = "/root/volume"
IMAGE_PATH = "/opt/image/bin:/bin"
Manifest = dict[str, object]


def eventually(condition: Callable[[], object], seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.1)


def bash_image() -> Image:
    """Like Debian's images, it has glibc, and an /etc/profile that resets PATH."""
    bash = Path("/bin/bash")
    paths = (bash, loader_of(bash), *libraries_of(bash))
    files: dict[str, Entry] = {str(path.relative_to("/")): File(path.read_bytes(), 0o755) for path in paths}
    files |= {
        "etc/profile": File(b"export PATH=/usr/bin:/bin"),
        "etc/passwd": File(b"root:x:0:0:root:/root:/usr/sbin/nologin\n"),
        "opt/image/bin/greet": File(b'#!/bin/bash\necho "greetings from $PWD"\n', 0o755),
        "root": Folder(0o777),
    }
    return make_image("ocean-test/bash:latest", files, {"Env": [f"PATH={IMAGE_PATH}", "FROM_IMAGE=a 'b'\nc"]})


def pod(cluster: Cluster, name: str, image: str, *arguments: str) -> Manifest:
    shared = {"name": "kit", "mountPath": "/.ocean"}
    sidecar = {
        "name": "kit",
        "image": cluster.kit_image,
        "imagePullPolicy": "Always",
        "env": [{"name": "OCEAN_KIT_TOKEN", "value": TOKEN}],
        "lifecycle": {"postStart": {"exec": {"command": ["/kit/ocean-kit", "install"]}}},
        "volumeMounts": [shared],
    }
    main = {
        "name": "main",
        "image": image,
        "command": ["/.ocean/ocean-kit", *arguments],
        "workingDir": WORKDIR,
        "volumeMounts": [shared, {"name": "access", "mountPath": "/.ocean-access"}],
    }
    volumes = [{"name": "kit", "emptyDir": {}}, {"name": "access", "secret": {"secretName": name, "optional": True}}]
    spec = {"restartPolicy": "Never", "terminationGracePeriodSeconds": 0, "containers": [sidecar, main]}
    metadata = {"name": name, "labels": {"pod": name}}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec | {"volumes": volumes}}


def ssh_service(name: str) -> Manifest:
    spec = {"type": "NodePort", "selector": {"pod": name}, "ports": [{"port": 2222}]}
    return {"apiVersion": "v1", "kind": "Service", "metadata": {"name": name}, "spec": spec}


@dataclass(frozen=True)
class Namespace:
    cluster: Cluster
    name: str

    def kubectl(self, *args: str, input: str | None = None) -> str:
        return self.cluster.kubectl("--namespace", self.name, *args, input=input)

    def apply(self, *manifests: Manifest) -> None:
        self.kubectl("apply", "-f", "-", input=json.dumps({"apiVersion": "v1", "kind": "List", "items": manifests}))

    def field(self, of: str, path: str) -> str:
        return self.kubectl("get", of, "-o", f"jsonpath={{{path}}}")

    @contextmanager
    def sidecar(self, pod: str) -> Iterator[httpx.Client]:
        command = ["kubectl", "--kubeconfig", str(self.cluster.kubeconfig), "proxy", "--port=0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as proxy:
            try:
                assert proxy.stdout
                api = f"http://{proxy.stdout.readline().split()[-1]}/api/v1"
                url = f"{api}/namespaces/{self.name}/pods/{pod}:7070/proxy/"
                with httpx.Client(base_url=url, headers={"Ocean-Token": TOKEN}, timeout=60, trust_env=False) as http:
                    yield http
            finally:
                proxy.kill()

    def exit_code(self, pod: str) -> int:
        path = '.status.containerStatuses[?(@.name=="main")].state.terminated.exitCode'
        eventually(lambda: self.field(f"pod/{pod}", path))
        return int(self.field(f"pod/{pod}", path))


class Access:
    """A host key, a user's key and a password, as the kit and the `ssh` client want them."""

    def __init__(self, folder: Path, password: str) -> None:
        self.folder, self.password = folder, password
        host, user = Ed25519PrivateKey.generate(), Ed25519PrivateKey.generate()
        parts = (b"ssh-ed25519", host.private_bytes_raw() + host.public_key().public_bytes_raw())
        self.files = {
            "host_key": b"".join(len(part).to_bytes(4) + part for part in parts),
            "authorized_keys": user.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH),
            "password_hash": bcrypt.hashpw(password.encode(), bcrypt.gensalt(4)),
        }
        known = host.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH)
        (folder / "known_hosts").write_bytes(b"instance " + known)
        (folder / "key").touch(0o600)
        (folder / "key").write_bytes(user.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption()))
        (folder / "askpass").touch(0o700)
        (folder / "askpass").write_text('#!/bin/sh\necho "$PASSWORD"\n')

    def secret(self, name: str) -> Manifest:
        data = {key: base64.b64encode(value).decode() for key, value in self.files.items()}
        return {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "data": data}


@dataclass(frozen=True)
class Instance:
    host: str
    port: int
    access: Access

    def answers(self) -> bool:
        try:
            with socket.create_connection((self.host, self.port), timeout=1) as connection:
                return connection.recv(4) == b"SSH-"
        except OSError:
            return False

    def client(
        self, program: str, *args: str, input: str = "", password: str | None = None, user: str = "root"
    ) -> subprocess.CompletedProcess[str]:
        """Runs ssh, scp or sftp, to which this is the host `instance`."""
        folder = self.access.folder
        options = {
            "HostName": self.host,
            "Port": self.port,
            "User": user,
            "HostKeyAlias": "instance",
            "UserKnownHostsFile": folder / "known_hosts",
            "StrictHostKeyChecking": "yes",
            "IdentityFile": folder / "key",
            "PreferredAuthentications": "publickey" if password is None else "password",
            "NumberOfPasswordPrompts": 1,
        }
        env = {"PATH": "/usr/bin:/bin", "TERM": "vt100", "PASSWORD": password or ""}
        env |= {"SSH_ASKPASS": str(folder / "askpass"), "SSH_ASKPASS_REQUIRE": "force"}
        command = [program, "-F", "/dev/null", *(f"-o{name}={value}" for name, value in options.items()), *args]
        return subprocess.run(command, input=input, env=env, capture_output=True, text=True, errors="replace")

    def ssh(self, *args: str, input: str = "") -> str:
        done = self.client("ssh", "instance", *args, input=input)
        assert done.returncode == 0, done.stderr
        return done.stdout
