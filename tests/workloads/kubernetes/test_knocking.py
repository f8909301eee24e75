"""The proof that an Instance's SSH server answers."""

import asyncio
import socket

import pytest

from ocean_workloads.runtimes.kubernetes.ssh import greets


@pytest.mark.parametrize(("banner", "greeted"), [(b"SSH-2.0-x\r\n", True), (b"HTTP/1.1 400\r\n", False), (b"", False)])
async def test_only_an_ssh_server_counts(banner, greeted):
    def answer(_, writer):
        writer.write(banner)
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        assert await greets(*server.sockets[0].getsockname(), seconds=30) is greeted


async def test_a_port_that_drops_all_knocks_is_given_up_and_no_knock_goes_on():
    before = asyncio.all_tasks()
    with socket.create_server(("127.0.0.1", 0), backlog=0) as full, socket.create_connection(full.getsockname()):
        assert not await greets(*full.getsockname(), seconds=0.2)
        assert all(task.cancelling() for task in asyncio.all_tasks() - before)
