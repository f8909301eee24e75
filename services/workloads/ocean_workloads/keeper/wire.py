"""A request to a keeper's pod, and its answer: a line of JSON, and then the bytes of `data`."""

import json
from typing import Any


def encode(message: dict[str, Any]) -> bytes:
    head = json.dumps(message | {"data": None} if "data" in message else message).encode()
    return b"".join((head, b"\n", message.get("data", b"")))


def decode(raw: bytes) -> dict[str, Any]:
    head, _, data = raw.partition(b"\n")
    message: dict[str, Any] = json.loads(head)
    return message | {"data": data} if "data" in message else message
