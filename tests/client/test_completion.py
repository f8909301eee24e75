"""Completion of commands and live names."""

import os
import pty
import socket
import subprocess
import time
from functools import partial

import pytest

from tests.lab.waiting import eventually

ODD = "it's $(odd) set"


def offered(ocean, line):
    ran = ocean("__complete", "--", line)
    assert not ran.err
    return ran.out.splitlines()


def test_commands_options_and_live_names_are_offered_where_they_fit(ocean, sdk):
    sdk.instances.create("desk", type="cpu", volumes="data")
    job = sdk.jobs.submit("digits", "true", type="cpu", volumes="data", held=True)
    sdk.files.mkdir(sdk.volumes.find("data").id, "runs/first")
    (ocean.home / "dance").mkdir()
    expected = {
        "ocean ss": ["ssh", "ssh-config"],
        "ocean __": [],
        "ocean admin dataset r": ["remove"],
        "ocean volume delete --fo": ["--forever"],
        "ocean ssh ": ["desk"],
        "ocean instance stop --reason why d": ["desk"],
        "ocean instance create d": [],
        "ocean open desk j": ["jupyterlab"],
        "ocean logs -f d": ["digits"],
        f"ocean job show {job.id[:-2]}": [job.id],
        "ocean top d": ["digits", "desk"],
        "ocean run -t gpu2": ["gpu2"],
        "ocean run --like=d": ["--like=desk"],
        "ocean run -v 'd": ["data"],
        "ocean run python --l": [],
        "ocean cp d": ["data:", "dance/"],
        "ocean ls data:runs/": ["data:runs/first/"],
        "ocean ls missing:": [],
        "ocean no such ": [],
    }
    for line, names in expected.items():  # a key press does not wait for an Ocean that is slow just then
        eventually(partial(offered, ocean, line), names.__eq__)


def test_an_ocean_that_does_not_answer_costs_a_moment_and_no_error(shell):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ocean, began = shell(f"http://127.0.0.1:{silent.getsockname()[1]}"), time.monotonic()
        assert offered(ocean, "ocean ssh ") == [] and time.monotonic() - began < 10
    assert offered(ocean, "ocean ssh ") == offered(shell("no scheme"), "ocean ssh ") == []


@pytest.mark.parametrize("typed", ["it\tr\t", '"it\tr\t'])
def test_tab_in_bash_quotes_what_it_completes(ocean, sdk, typed):
    sdk.files.write(sdk.volumes.create(ODD, "64Mi").id, "read me", b"x")
    (ocean.home / ".bashrc").write_text('eval "$(ocean completion bash)"')

    def listed():
        ours, theirs = pty.openpty()
        with os.fdopen(ours, "wb", buffering=0) as keys, os.fdopen(theirs) as terminal:
            # bash closes a quote after a whole word, so the second part may be inside one or not.
            keys.write(f"ocean ls {typed} > listed; exit\n".encode())
            streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
            subprocess.run(["bash", "-i"], env=ocean.env, cwd=ocean.home, start_new_session=True, timeout=60, **streams)
        return (ocean.home / "listed").read_text()

    assert eventually(listed).startswith("read me\tfile")
