"""The runtime when Ocean is not root. A suite that is not root shows this in every other test."""

import os
import subprocess
import sys

import pytest

# Everything is imported before root is given up, since root's Python may lie where nobody else can read it. For the
# same reason the supervisor is a copy, run by the machine's Python.
STORY = """
import asyncio, concurrent.futures.thread, encodings.idna, os, pathlib, shutil, sys, tempfile
from ocean_workloads.runtimes.local import nursery
from tests.workloads.local.machine import PASSWORD, VOLUME, Login, Machine

async def story(home):
    async with Machine(home / "ocean") as machine:
        assert await machine.run("id -u >/dev/stdout; mkdir -p a/b; touch a/b/c; chmod 0 a/b a") == "0\\n"
        assert (machine.volume / "a").stat().st_uid == os.getuid()
        login = Login(home / "login")
        attempt = await login.start(machine)
        await machine.restart()
        assert "/dev/pts/" in await login.ssh("-tt", "tty")
        assert await login.ssh("pwd", password=PASSWORD) == "/root/volume\\n"
        await machine.runtime.remove(attempt)
        await machine.runtime.remove_volume(VOLUME.volume)
        assert not machine.volume.exists() and not list(machine.data.glob("trash/*"))
        print(*machine.runtime.limitations(), sep="\\n")

with tempfile.TemporaryDirectory(dir="/tmp") as name:
    home = pathlib.Path(name)
    shutil.copytree(pathlib.Path(nursery.__file__).parent / "supervisor", home / "supervisor")
    nursery.__file__, sys.executable = str(home / "nursery.py"), "/usr/bin/python3"
    os.chown(home, 65534, 65534)
    if child := os.fork():
        sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    os.chdir(home); os.setgroups([]); os.setgid(65534); os.setuid(65534)
    asyncio.run(story(home))
    sys.stdout.flush()
    os._exit(0)
"""


@pytest.mark.skipif(os.geteuid() != 0, reason="the suite is an ordinary user's already")
def test_an_ordinary_user_runs_jobs_and_instances(request):
    result = subprocess.run([sys.executable, "-c", STORY], cwd=request.config.rootpath, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "without limits" in result.stdout
