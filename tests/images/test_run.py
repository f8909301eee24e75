"""`ocean-kit run`: a Job's output and its end."""

import os
import shlex
import signal
import sys
from pathlib import Path

import pytest

from tests.images.job import Job

SAVES_ON_SIGNAL = """
import os, signal
endings = {signal.SIGTERM, signal.SIGINT}
signal.pthread_sigmask(signal.SIG_BLOCK, endings)
print("ready", flush=True)
got = signal.sigwait(endings)
open("gate").read()
print("saved after", got.name)
"""


def test_output_is_the_exact_bytes_of_both_streams_in_order(job: Job) -> None:
    process = job.shell(r"printf 'a\0\377\r'; printf b >&2; printf c >/dev/stdout; printf d >/dev/stderr; cat; exit 3")
    assert job.output() == b"a\0\xff\rbcd"
    assert process.wait() == 3


def test_a_million_lines_arrive_though_nobody_read_while_they_were_written(job: Job) -> None:
    assert job.run("seq", "1000000").wait() == 0
    assert job.output() == b"".join(b"%d\n" % n for n in range(1, 1_000_001))


@pytest.mark.parametrize(
    ("command", "code", "output"),
    [
        (["no-such-program"], 127, b"ocean: no-such-program: command not found\n"),
        (["/dev/null"], 126, b"ocean: /dev/null: cannot be run: Permission denied\n"),
        (["sh", "-c", "kill -KILL $$"], 137, b""),
        (["sh", "-c", "yes | head -1"], 0, b"y\n"),
    ],
)
def test_the_exit_code_is_the_one_a_shell_would_give(job: Job, command: list[str], code: int, output: bytes) -> None:
    assert job.run(*command).wait() == code
    assert job.output() == output


def test_what_the_command_leaves_running_is_killed(job: Job) -> None:
    assert job.shell("sleep 600 & echo $!").wait() == 0
    assert not Path("/proc", job.output().decode().strip()).exists()


@pytest.mark.parametrize("how", ["stop", "SIGTERM", "SIGINT"])
def test_python_behind_a_shell_gets_its_time_to_finish(job: Job, how: str) -> None:
    os.mkfifo(job.folder / "gate")
    process = job.shell(f"{sys.executable} -c {shlex.quote(SAVES_ON_SIGNAL)}; true")
    job.output(until=b"ready\n")
    number = signal.SIGINT if how == "SIGINT" else signal.SIGTERM
    if how == "stop":
        job.stop(grace=600)
    else:
        process.send_signal(number)
    (job.folder / "gate").write_text("")
    assert job.output() == f"ready\nsaved after {number.name}\n".encode()
    assert process.wait() == 128 + number


@pytest.mark.parametrize("graces", [(1, 3600), (3600, 0)])
def test_a_command_that_ignores_a_stop_is_killed_after_the_shortest_grace(job: Job, graces: tuple[int, int]) -> None:
    process = job.shell("trap '' TERM; echo ready; sleep 600")
    job.output(until=b"ready\n")
    for grace in graces:
        job.stop(grace)
    assert process.wait() == 137


def test_a_job_stopped_before_it_began_never_runs(job: Job) -> None:
    job.stop(grace=600)
    assert job.run("touch", "ran").wait() == 143
    assert job.output() == b""
    assert not (job.folder / "ran").exists()


def test_a_restarted_container_does_not_run_the_command_again(job: Job) -> None:
    assert job.run("echo", "once").wait() == 0
    assert job.run("echo", "twice").wait() == 125
    assert job.output() == b"once\n"
