"""Which pod has which GPUs, by the kubelet's pod-resources API: as much of gRPC and protobuf as its `List` needs."""

import socket
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

_SECONDS = 2
_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
_DATA, _HEADERS, _RESET, _SETTINGS, _PING, _GO_AWAY, _WINDOW = 0, 1, 3, 4, 6, 7, 8
_END_STREAM = _ACK = 1
_END_HEADERS = 4
_INITIAL_WINDOW = 4
_MAX_BYTES = 16 << 20
_REQUEST = {
    ":method": "POST",
    ":scheme": "http",
    ":path": "/v1.PodResourcesLister/List",
    ":authority": "localhost",
    "content-type": "application/grpc",
    "te": "trailers",
}


def gpus_by_pod(kubelet: Path) -> dict[tuple[str, str], list[str]]:
    """UUIDs, by namespace and name, for every pod of the node. Raises OSError when the kubelet does not tell."""
    try:
        return parse(_list(kubelet))
    except (ValueError, IndexError) as error:
        raise OSError(f"its answer cannot be read ({error})") from error


def parse(response: bytes) -> dict[tuple[str, str], list[str]]:
    """The fields' numbers are those of k8s.io/kubelet/pkg/apis/podresources/v1/api.proto."""
    pods = {}
    for pod in _fields(response, 1):
        devices = (each for container in _fields(pod, 3) for each in _fields(container, 2))
        gpus = (each for each in devices if _text(each, 1).startswith("nvidia.com/"))
        # Each replica of a time-sliced GPU is `UUID::N`.
        uuids = {device.decode().partition("::")[0] for each in gpus for device in _fields(each, 2)}
        pods[_text(pod, 2), _text(pod, 1)] = sorted(uuids)
    return pods


def _list(kubelet: Path) -> bytes:
    # HPACK's literals need no table. The answer's headers need not be read: a call that fails has no message.
    headers = b"".join(b"\0" + _sized(name) + _sized(value) for name, value in _REQUEST.items())
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(_SECONDS)
        connection.connect(str(kubelet))
        connection.sendall(
            _PREFACE
            + _frame(_SETTINGS, 0, 0, struct.pack(">HI", _INITIAL_WINDOW, _MAX_BYTES))
            + _frame(_WINDOW, 0, 0, struct.pack(">I", _MAX_BYTES))
            + _frame(_HEADERS, _END_HEADERS, 1, headers)
            + _frame(_DATA, _END_STREAM, 1, bytes(5))
        )
        message = b""
        with connection.makefile("rb") as incoming:
            while len(message) < 5 + int.from_bytes(message[1:5]):
                kind, flags, payload = _next_frame(incoming)
                if kind == _DATA:
                    message += payload
                elif kind in (_SETTINGS, _PING) and not flags & _ACK:
                    connection.sendall(_frame(kind, _ACK, 0, payload if kind == _PING else b""))
                elif kind in (_RESET, _GO_AWAY) or (kind == _HEADERS and flags & _END_STREAM):
                    raise OSError("it refused the call")
    return message[5:]


def _sized(text: str) -> bytes:
    return bytes([len(text)]) + text.encode()


def _frame(kind: int, flags: int, stream: int, payload: bytes) -> bytes:
    return len(payload).to_bytes(3) + struct.pack(">BBI", kind, flags, stream) + payload


def _next_frame(incoming: BinaryIO) -> tuple[int, int, bytes]:
    head = incoming.read(9)
    if len(head) < 9:
        raise OSError("it hung up")
    return head[3], head[4], incoming.read(int.from_bytes(head[:3]))


def _text(message: bytes, number: int) -> str:
    return next(_fields(message, number), b"").decode()


def _fields(message: bytes, number: int) -> Iterator[bytes]:
    """The strings or messages with this number."""
    at = 0
    while at < len(message):
        tag, at = _varint(message, at)
        match tag & 7:
            case 0:
                _, at = _varint(message, at)
            case 1 | 5 as fixed:
                at += 8 if fixed == 1 else 4
            case 2:
                size, at = _varint(message, at)
                if tag >> 3 == number:
                    yield message[at : at + size]
                at += size
            case other:
                raise ValueError(f"wire type {other}")


def _varint(message: bytes, at: int) -> tuple[int, int]:
    value = shift = 0
    while message[at] & 0x80:
        value |= (message[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
    return value | message[at] << shift, at + 1
