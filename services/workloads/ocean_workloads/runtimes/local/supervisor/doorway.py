"""Carries SSH connections from the machine's port into an Instance's own network.

Bytes are copied, where handing the socket over would be quicker, because a socket keeps its network: a workload that
got hold of one could connect it anew, to the machine's loopback.
"""

import contextlib
import itertools
import os
import socket
import threading
import time

from . import kernel, processes


def listen(address: tuple[str, int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in address[0] else socket.AF_INET
    both = address[0] == "::"
    try:
        return socket.create_server(address, family=family, dualstack_ipv6=both)
    except OSError as error:
        raise OSError(f"SSH cannot listen on port {address[1]}: {os.strerror(error.errno or 0)}") from error


def answers(address: tuple[str, int]) -> bool:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address[0], address[0])
    try:
        with socket.create_connection((host, address[1]), timeout=1) as connection:
            return connection.recv(4) == b"SSH-"
    except OSError:
        return False


def serve(listener: socket.socket, init: int, uid: int | None, lifeline: int) -> None:
    """Runs in a process of its own, until the other end of `lifeline` closes."""
    port = listener.getsockname()[1]
    namespaces = [os.open(f"/proc/{init}/ns/{kind}", os.O_RDONLY) for kind in ("user", "net")]
    processes.become(uid)
    for namespace in namespaces:
        kernel.setns(namespace)
    # The supervisor's descriptors must close when it does: that is how Ocean and this process learn of it.
    low, high = sorted((listener.fileno(), lifeline))
    for first, last in ((3, low), (low + 1, high), (high + 1, os.sysconf("SC_OPEN_MAX"))):
        os.closerange(first, last)
    threading.Thread(target=_accept, args=(listener, port), daemon=True).start()
    os.read(lifeline, 1)


def _accept(listener: socket.socket, port: int) -> None:
    # Dropbear lets an address have five logins under way, and here all clients would share one.
    for source in itertools.cycle(range(2, 255)):
        try:
            client, _ = listener.accept()
            threading.Thread(target=_carry, args=(client, f"127.0.0.{source}", port), daemon=True).start()
        except (OSError, RuntimeError):  # out of descriptors or threads until some connection ends
            time.sleep(0.1)


def _carry(client: socket.socket, source: str, port: int) -> None:
    # Not `create_connection`, which imports a codec: this user may be unable to read Python's own files.
    with client, contextlib.suppress(OSError), socket.socket() as server:
        server.bind((source, 0))
        server.connect(("127.0.0.1", port))
        client.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        inward = threading.Thread(target=_copy, args=(client, server), daemon=True)
        inward.start()
        _copy(server, client)
        with contextlib.suppress(OSError):
            client.shutdown(socket.SHUT_RD)
        inward.join()


def _copy(source: socket.socket, target: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 17):
            target.sendall(data)
    with contextlib.suppress(OSError):
        target.shutdown(socket.SHUT_WR)
