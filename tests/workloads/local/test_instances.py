"""SSH into a sandbox, with the real clients."""

import asyncio
import dataclasses
import os
import socket
from pathlib import Path

import pytest

from ocean_workloads.runtimes.local import host, ports
from ocean_workloads.runtimes.port import Cause, RuntimeUnavailable
from tests.workloads.local.machine import PASSWORD, Login, Machine, eventually, hashed

ENV = {"GREETING": "안녕 'a' \"b\" $c", "PATH": "/root/volume/bin:/usr/bin:/bin"}
SHOW = 'echo "$PWD|$HOME|$GREETING|$PATH|$CUDA_VISIBLE_DEVICES"'
SHOWN = f"/root/volume|/root|{ENV['GREETING']}|{ENV['PATH']}:/run/ocean/bin|0"


async def test_commands_and_terminals_start_in_the_volume_with_the_environment(machine, login):
    await login.start(machine, env=ENV, gpus=1)
    assert await login.ssh(SHOW) == f"{SHOWN}\n"
    terminal = await login.ssh("-tt", stdin=f"tty; {SHOW}; exit\n".encode())
    assert SHOWN in terminal
    assert "/dev/pts/" in terminal


async def test_scp_and_sftp_take_relative_paths_from_the_volume(machine, login, tmp_path):
    await login.start(machine)
    (tmp_path / "model").write_bytes(weights := os.urandom(5 << 20))
    await login.client("scp", tmp_path / "model", "127.0.0.1:")
    assert (machine.volume / "model").read_bytes() == weights
    await login.client("sftp", "-b-", "127.0.0.1", stdin=f"get model {tmp_path}/back".encode())
    assert (tmp_path / "back").read_bytes() == weights


async def test_a_forwarded_port_leads_into_the_instance(machine, login):
    await login.start(machine)
    forwarded = await login.client("ssh", "-W", f"localhost:{login.port}", "127.0.0.1", stdin=b"hello\n")
    assert forwarded.stdout.startswith(b"SSH-2.0-dropbear")


async def test_new_keys_and_password_replace_the_old_at_once(machine, login, tmp_path):
    attempt = await login.start(machine)
    await login.ssh("true", password=PASSWORD)
    await machine.restart()
    successor = Login(tmp_path / "successor")
    successor.port = login.port

    await machine.runtime.set_access(attempt, dataclasses.replace(successor.access, password_hash=hashed("new")))

    await successor.ssh("true")
    await successor.ssh("true", password="new")
    assert (await login.client("ssh", "127.0.0.1", "true")).returncode != 0
    assert (await login.client("ssh", "127.0.0.1", "true", password=PASSWORD)).returncode != 0


async def test_many_logins_at_once_all_get_in(machine, login, needs):
    needs("share", "network")
    await login.start(machine)
    waiting = [await asyncio.open_connection("127.0.0.1", login.port) for _ in range(10)]
    for reader, _ in waiting:
        assert (await reader.readline()).startswith(b"SSH-")
    await login.ssh("true")
    for _, writer in waiting:
        writer.close()


async def test_the_port_stays_across_attempts_and_restarts(machine, login):
    first = await login.start(machine)
    port = login.port
    await login.ssh("nohup sleep 600 >/dev/null 2>&1 &")
    await machine.runtime.stop(first, 600)
    assert (await machine.until(first)).cause == Cause.EXITED
    await eventually(lambda: not machine.leftovers())
    await machine.restart()
    await login.start(machine)
    assert login.port == port
    await login.ssh("true")


async def test_a_second_ocean_cannot_take_a_stopped_instances_port(machine, tmp_path, monkeypatch):
    port = await machine.runtime.ensure_port("ins-a")
    assert port < lowest_ephemeral_port()
    await machine.restart()
    monkeypatch.setattr(ports, "_PORTS", range(port, port + 1))
    async with Machine(tmp_path / "second") as second:
        with pytest.raises(RuntimeUnavailable):
            await second.runtime.ensure_port("ins-b")
        await machine.runtime.release_port("ins-a")
        assert await second.runtime.ensure_port("ins-b") == port


def lowest_ephemeral_port():
    return int(Path("/proc/sys/net/ipv4/ip_local_port_range").read_text().split()[0])


async def test_a_port_that_another_program_took_is_told_of(machine, login):
    port = await machine.runtime.ensure_port("ins-test")
    with socket.create_server(("127.0.0.1", port)):
        ended = await machine.until(await machine.start(access=login.access))
    assert ended.cause == Cause.CANNOT_START
    assert str(port) in ended.detail


async def test_without_slirp4netns_the_network_is_shared_and_ocean_says_so(tmp_path, login, monkeypatch):
    find = host.program
    monkeypatch.setattr(host, "program", lambda name: None if name == "slirp4netns" else find(name))
    assert "slirp4netns" in host.missing_programs()
    async with Machine(tmp_path / "shared") as machine:
        assert any("apt-get install slirp4netns" in sentence for sentence in machine.runtime.limitations())
        await login.start(machine)
        assert await login.ssh("pwd") == "/root/volume\n"
