"""Reads an SSH public key as people paste it."""

import base64
import hashlib
from dataclasses import dataclass

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPublicKey
from cryptography.hazmat.primitives.serialization import load_ssh_public_key

_KINDS = {
    "ssh-ed25519",
    "ssh-rsa",
    "ecdsa-sha2-nistp256",
    "ecdsa-sha2-nistp384",
    "ecdsa-sha2-nistp521",
    "sk-ssh-ed25519@openssh.com",
    "sk-ecdsa-sha2-nistp256@openssh.com",
}
_HOW = "Give the one line of a .pub file, such as ~/.ssh/id_ed25519.pub (`ssh-keygen` makes one)."


@dataclass(frozen=True)
class PublicKey:
    line: str
    """The kind and the key alone: no option or comment reaches an `authorized_keys` file."""
    fingerprint: str
    comment: str


def parse(text: str) -> PublicKey:
    text = text.removeprefix("\ufeff").strip()
    if "PRIVATE KEY" in text or text.startswith("PuTTY-User-Key-File"):
        raise ValueError(f"That is a private key, and Ocean has not kept it. {_HOW}")
    if text.startswith("---- BEGIN SSH2"):
        raise ValueError("That key is in PuTTY's format. Convert it: `ssh-keygen -i -f FILE`.")
    if len(text.splitlines()) > 1:
        raise ValueError(f"That is more than one line. Add keys one by one. {_HOW}")
    kind, encoded, comment = [*text.split(maxsplit=2), "", "", ""][:3]
    if kind not in _KINDS:
        raise ValueError(f"That is not an Ed25519, ECDSA or RSA public key. {_HOW}")
    try:
        blob = base64.b64decode(encoded, validate=True)
        key = load_ssh_public_key(f"{kind} {encoded}".encode())
    except (ValueError, UnsupportedAlgorithm, NotImplementedError):
        raise ValueError(f"That key is damaged or cut short. {_HOW}") from None
    if isinstance(key, RSAPublicKey) and key.key_size < 2048:
        raise ValueError("An RSA key needs 2048 bits or more. Make a new one: `ssh-keygen -t ed25519`.")
    fingerprint = "SHA256:" + base64.b64encode(hashlib.sha256(blob).digest()).decode().rstrip("=")
    return PublicKey(f"{kind} {encoded}", fingerprint, "".join(filter(str.isprintable, comment))[:63])
