"""An Instance's host key, password and alias, and the gateway's key to it."""

import base64
import hashlib
import hmac
import re
import secrets
import struct
from collections.abc import Sequence

import bcrypt
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ocean_workloads.runtimes.port import Access

_KIND = b"ssh-ed25519"
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def new_host_key() -> bytes:
    key = Ed25519PrivateKey.generate()
    return key.private_bytes_raw() + key.public_key().public_bytes_raw()


def public_host_key(host_key: bytes) -> str:
    return _public(host_key[32:])


def gateway_key(host_key: bytes) -> bytes:
    return hmac.digest(host_key, b"gateway", "sha256")


def with_gateway(host_key: bytes, keys: Sequence[str]) -> list[str]:
    public = Ed25519PrivateKey.from_private_bytes(gateway_key(host_key)).public_key().public_bytes_raw()
    return [*keys, f"{_public(public)} ocean-gateway"]


def alias(instance_id: str, name: str) -> str:
    """Editors write host names in lower case, and put them in addresses. The id keeps the others apart."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
        return f"ocean-{name}"
    return "-".join(["ocean", *re.findall(r"[a-z0-9]+", name.lower()), instance_id[-6:]])


def new_password() -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(20))


def access(host_key: bytes, password: str, keys: Sequence[str]) -> Access:
    # The least cost will do: only the owner can read this hash, and they can read the password itself.
    password_hash = bcrypt.hashpw(password.encode(), bcrypt.gensalt(4)).decode()
    return Access(_strings(_KIND, host_key), tuple(keys), password_hash)


def digest(password: str, keys: Sequence[str]) -> str:
    return hashlib.sha256("\n".join([password, *keys]).encode()).hexdigest()


def _public(raw: bytes) -> str:
    return f"{_KIND.decode()} {base64.b64encode(_strings(_KIND, raw)).decode()}"


def _strings(*parts: bytes) -> bytes:
    return b"".join(struct.pack(">I", len(part)) + part for part in parts)
