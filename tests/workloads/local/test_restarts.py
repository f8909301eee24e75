"""Workloads outlive Ocean, and Ocean outlives their supervisors."""

import asyncio
import json
import os
import signal
import sys

import pytest

from ocean_workloads.runtimes.port import Cause, Ended, Output, Running
from tests.workloads.local.machine import eventually

COMMAND = "echo ran >> runs; echo hello; exit 7"

# An Ocean that signals its own process group at the given step of `start`.
DOOMED = """
import asyncio, os, pathlib, signal, socket, sys
from ocean_workloads.runtimes.local import folder, sandbox
from tests.workloads.local.machine import Machine

async def main(path, command, step, number):
    machine = Machine(pathlib.Path(path))
    await machine.open()
    owner, name = step.rsplit(".", 1)
    original = getattr(eval(owner), name)
    def fatal(*arguments, **options):
        original(*arguments, **options)
        os.killpg(0, int(number))
    setattr(eval(owner), name, fatal)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    await machine.start(command)

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.mark.parametrize(
    ("step", "number"),
    [
        ("sandbox.Sandboxes.prepare", signal.SIGKILL),
        ("os.mkfifo", signal.SIGKILL),
        ("folder.marshal.dump", signal.SIGKILL),
        ("socket.send_fds", signal.SIGKILL),
        ("folder.AttemptFolder.supervise", signal.SIGINT),
    ],
)
async def test_a_job_runs_exactly_once_wherever_ocean_dies(machine, request, step, number):
    await machine.runtime.close()
    ocean = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", DOOMED, machine.folder, COMMAND, step, str(number.value)),
        cwd=request.config.rootpath,
        start_new_session=True,
    )
    assert await ocean.wait() == -number

    await machine.open()
    attempt = await machine.start(COMMAND)

    assert await machine.until(attempt) == Ended(Cause.EXITED, 7)
    assert await machine.output(attempt) == b"hello\n"
    assert (machine.volume / "runs").read_text() == "ran\n"
    await eventually(lambda: not machine.leftovers())


async def test_a_job_that_ends_while_ocean_is_away_keeps_its_output_and_code(machine):
    attempt = await machine.start("mkfifo go; echo before; cat go; seq 100000; exit 5")
    await machine.output(attempt, until=b"before")
    await machine.restart()
    assert await machine.runtime.observe(attempt) == Running()
    await machine.runtime.close()
    (machine.volume / "go").write_text("after\n")
    await eventually(lambda: not machine.leftovers())

    await machine.open()

    assert await machine.runtime.observe(attempt) == Ended(Cause.EXITED, 5)
    output = await machine.output(attempt)
    assert output.startswith(b"before\nafter\n1\n")
    assert output.endswith(b"\n100000\n")


async def test_a_killed_supervisor_takes_its_sandbox_with_it(machine):
    attempt = await machine.start("exec 9>lock; flock 9; echo ready; sleep 600")
    await machine.output(attempt, until=b"ready\n")
    [supervisor] = machine.supervisors()

    os.kill(supervisor, signal.SIGKILL)

    assert (await machine.until(attempt)).cause == Cause.REMOVED
    assert await machine.runtime.read_output(attempt, 0, 100, 0) == Output(b"ready\n", final=True, lost=True)
    assert machine.leftovers() == []
    await machine.run("flock -n lock true")


async def test_after_a_reboot_the_node_was_lost_and_nothing_runs_again(machine):
    launch = machine.launch("echo ready; sleep 600")
    await machine.runtime.start(launch)
    await machine.output(launch.attempt, until=b"ready")
    await machine.runtime.close()
    os.kill(*machine.supervisors(), signal.SIGKILL)
    record = machine.data / "attempts" / str(launch.attempt) / "record.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"boot": "an earlier one"}))

    await machine.open()
    await machine.runtime.start(launch)

    ended = await machine.until(launch.attempt)
    assert (ended.cause, ended.unconfirmed) == (Cause.NODE_LOST, False)
