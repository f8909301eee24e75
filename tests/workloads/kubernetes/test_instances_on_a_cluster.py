"""What is particular to an Instance that is a pod behind a NodePort."""

import asyncio
from dataclasses import replace

import pytest

from ocean_workloads.runtimes.kubernetes import Patience
from ocean_workloads.runtimes.port import Cause, Ended, Running
from tests.workloads.kubernetes.lab import new_access

pytestmark = pytest.mark.kubernetes


async def test_an_instance_answers_at_its_port_takes_new_keys_and_leaves_nothing_behind(lab):
    launch = lab.launch("", command=None, access=new_access("ssh-ed25519 AAAA first"))
    attempt, instance = launch.attempt, launch.attempt.workload
    port = await lab.runtime.ensure_port(instance)
    await lab.runtime.start(launch)
    running = await lab.becomes(attempt, Running)
    reader, writer = await asyncio.open_connection(running.ssh_host, port)
    assert (await reader.readline()).startswith(b"SSH-2.0")
    writer.close()

    await lab.open()
    assert await lab.runtime.observe(attempt) == running
    assert await lab.runtime.ensure_port(instance) == port
    await lab.runtime.set_access(attempt, replace(launch.access, authorized_keys=("ssh-ed25519 AAAA second",)))
    # Unprompted, the kubelet takes a minute or more.
    arrival = "until grep -q second /.ocean-access/authorized_keys; do sleep 0.1; done"
    await lab.kubectl("exec", *await lab.objects("pods", instance), "--", "timeout", "30", "sh", "-c", arrival)

    await lab.runtime.stop(attempt, 30)
    assert (await lab.becomes(attempt, Ended)).cause == Cause.EXITED
    await lab.runtime.remove(attempt)
    await lab.runtime.release_port(instance)
    assert await lab.objects("pods,secrets,services", instance) == []


async def test_an_instance_whose_port_cannot_be_reached_fails_with_the_way_out(lab, sealed):
    # The sealed cluster gives the tests a network of their own, where nothing serves NodePorts on loopback.
    await lab.open(ssh_host="127.0.0.1", patience=Patience(quiet_ssh=0, ssh=0.2))
    launch = lab.launch("", command=None, access=new_access())
    port = await lab.runtime.ensure_port(launch.attempt.workload)
    await lab.runtime.start(launch)
    ended = await lab.becomes(launch.attempt, Ended | Running)
    assert ended.cause == Cause.CANNOT_START
    assert f"127.0.0.1:{port}" in ended.detail
    assert "OCEAN_SSH_HOST" in ended.detail
