"""Profiles of real programs."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import asdict
from pathlib import Path

import pytest

from ocean_monitor import flame
from ocean_monitor.agent.errors import Unanswerable
from ocean_monitor.agent.profiling import perf, profile, profiler, py_spy, symbols, tools
from ocean_monitor.agent.profiling.bounds import bounded
from ocean_shared.contracts.readings import Sampled, Stack
from tests.monitor.programs_to_profile import PYTHON, C, needs_perf


@pytest.fixture
def start(tmp_path):
    """Starts a shell line, waits for its `ready`, and gives its pids."""
    started = []
    (tmp_path / "train.py").write_text(PYTHON)

    def family(pid):
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return [pid, *(descendant for child in children for descendant in family(int(child)))]

    def start(line):
        started.append(subprocess.Popen(line, shell=True, cwd=tmp_path, stdout=subprocess.PIPE, process_group=0))
        assert started[-1].stdout.readline() == b"ready\n"
        return family(started[-1].pid)

    yield start
    for process in started:
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


@pytest.fixture
def native(start):
    return start(f"cat > solver.c <<'END'\n{C}\nEND\ngcc -O2 solver.c -o solver && exec ./solver")


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    """Puts a shell script in the place of both tools."""

    def install(script):
        (tool := tmp_path / "tool").write_text(f"#!/bin/sh\n{script}\n")
        tool.chmod(0o755)
        monkeypatch.setattr(tools, "find", lambda _: str(tool))

    return install


def test_python_behind_a_shell_shows_its_functions_and_every_thread_but_no_variable(start, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    pids = start(f"{sys.executable} train.py; true")
    sampled = profile(pids, 1)
    hottest = max(sampled.folded, key=sampled.folded.get)
    assert re.fullmatch(r"python\S* \(pid \d+\);<module> .*;train \(train.py:14\);multiply \(train.py:\d+\)", hottest)
    threads = {stack.thread.split()[0]: stack for stack in sampled.stacks}
    assert threads["MainThread"].frames[0].startswith("multiply ")
    assert any(frame.startswith("await_batches ") for frame in threads["loader"].frames)
    assert [stack.pid for stack in sampled.stacks] == [pids[1], pids[1], pids[0]]
    assert "py-spy" in sampled.tools and sampled.notes == []
    assert "hunter2" not in str(sampled) and "await_batches" not in str(sampled.folded)
    assert not list(scratch.iterdir())


def test_where_python_names_no_thread_id_those_that_only_wait_are_known_by_their_frames():
    raw = "thread (0x7F01): MainThread;step (a.py:1) 5\nthread (0x7F02);run (a.py:9);wait (threading.py:320) 5\n"
    assert py_spy._of_working_threads(raw, {}) == {"step (a.py:1)": 5}


def test_python_that_mostly_sleeps_is_said_to_and_its_command_is_one_line(start):
    code = "import time\nprint('ready', flush=True)\nwhile True:\n  time.sleep(0.7); sum(range(1500000))"
    (pid,) = start(f'exec {sys.executable} -c "{code}"')
    sampled = profile([pid], 2)
    assert sampled.notes == [py_spy.MOSTLY_WAITED]
    assert "import time print(" in sampled.stacks[0].command


def test_names_of_any_length_in_perfs_output_do_not_hold_the_agent_up():
    """A pattern that backtracks takes hours over these."""
    script = f"a{' ' * 2_000_000}b\n\nmy solver  7/8 \n\t1f {' (' * 1_000_000}\n\t2f run(int) (/bin/solver)\n"
    assert list(perf._samples(script)) == [("my solver", 7, 8, ["run(int) (solver)"])]


def test_a_note_that_quotes_a_tool_is_safe_in_a_terminal():
    assert bounded(Sampled([], {}, [], ["(\x1b[2J)"])).notes == ["(?[2J)"]


def test_no_seconds_give_only_the_stacks(start):
    sampled = profile(start(f"exec {sys.executable} train.py"), 0)
    assert (sampled.folded, sampled.notes) == ({}, [])
    assert any(stack.frames[0].startswith("multiply ") for stack in sampled.stacks)


def test_a_process_is_never_paused_so_that_no_killed_tool_can_leave_it_stopped(start):
    (pid,) = start(f"exec {sys.executable} train.py")
    with ThreadPoolExecutor() as pool:
        run, seen = pool.submit(profile, [pid], 1), set()
        while wait([run], 0.002).not_done:
            seen |= set(re.findall(r"(?:State|TracerPid):\t(\w+)", Path(f"/proc/{pid}/status").read_text()))
    assert run.result().folded
    assert seen <= {"R", "S", "D", "0"}


@needs_perf
def test_a_c_program_without_frame_pointers_shows_its_callers(native):
    sampled = profile(native, 1)
    hottest = max(sampled.folded, key=sampled.folded.get)
    assert hottest.endswith(";main (solver);simulate (solver);integrate (solver)")
    assert sampled.stacks[0].frames[:2] == ["integrate (solver)", "simulate (solver)"]
    assert (sampled.tools, sampled.notes) == (["perf"], [])


@needs_perf
def test_an_agent_that_may_not_enter_a_sandbox_still_names_its_functions(start, tmp_path):
    (tmp_path / "solver.c").write_text(C)
    pids = start("gcc -O2 solver.c -o solver && bwrap --unshare-pid --dev-bind / / --bind . /mnt /mnt/solver")
    code = f"from ocean_monitor.agent.profiling import profile; print(profile([{pids[-1]}], 1).folded)"
    weaker = ["setpriv", "--bounding-set=-sys_admin"] if os.geteuid() == 0 else []
    folded = subprocess.check_output([*weaker, sys.executable, "-c", code], text=True)
    assert "'solver (pid 2);" in folded and ";simulate (solver);integrate (solver)" in folded


def test_perf_is_led_to_a_workloads_own_files_and_through_none_of_its_links(tmp_path):
    (tmp_path / "program").write_text("its own")
    (tmp_path / "link").symlink_to(tmp_path / "program")
    (tmp_path / "folder").symlink_to(tmp_path)
    files = [
        f"{tmp_path}/{name}" for name in ("program", "link", "folder/program", f"../{tmp_path.name}/program", "gone")
    ]
    with symbols.linked([os.getpid()], files, tree := tmp_path / "tree"):
        found = {path.name: path.read_text() for path in (tree / tmp_path.relative_to("/")).iterdir()}
    assert found == {"program": "its own"}


def test_without_perf_a_native_program_has_its_threads_states_and_a_note(native, monkeypatch):
    monkeypatch.setenv("PATH", "/nowhere")
    sampled = profile(native, 1)
    assert [stack.thread for stack in sampled.stacks] == ["solver (running)"]
    assert "install linux-perf" in sampled.notes[0]
    assert (sampled.tools, sampled.folded) == ([], {})


def test_a_kernel_that_forbids_perf_is_named_with_the_way_out(native, stand_in):
    stand_in("echo 'Consider adjusting /proc/sys/kernel/perf_event_paranoid setting' >&2; exit 255")
    assert "CAP_PERFMON" in profile(native, 1).notes[0]


def test_a_python_process_that_may_not_be_read_is_named_with_the_way_out(start, stand_in):
    stand_in("echo 'Permission Denied: Try running again with elevated permissions' >&2; exit 1")
    sampled = profile(start(f"exec {sys.executable} train.py"), 1)
    assert ["CAP_SYS_PTRACE" in note for note in sampled.notes] == [True]
    assert (sampled.tools, len(sampled.stacks)) == ([], 2)


def test_only_the_busiest_of_many_processes_are_profiled(start, native, monkeypatch):
    monkeypatch.setattr(profiler, "MAX_NATIVE", 1)
    sleepers = start("sleep 600 & sleep 600 & echo ready; wait")
    sampled = profile(sleepers + native, 0)
    assert [stack.pid for stack in sampled.stacks] == native
    assert "Only the busiest 1 of its 4 processes were profiled." in sampled.notes


def test_a_workload_is_profiled_once_at_a_time(start, stand_in, tmp_path):
    pids = start("echo ready; exec sleep 600")
    stand_in(f"until [ -e {tmp_path}/go ]; do sleep 0.05; done")
    with ThreadPoolExecutor() as pool:
        (refused,), (other,) = wait([pool.submit(profile, pids, 1) for _ in range(2)], return_when=FIRST_COMPLETED)
        (tmp_path / "go").touch()
    assert "being profiled already" in str(refused.exception())
    assert "It hardly ran" in other.result().notes[0]
    assert "sleeping" in profile(pids, 0).stacks[0].thread


def test_a_workload_that_has_ended_cannot_be_profiled():
    with subprocess.Popen(["true"]) as process:
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        with pytest.raises(Unanswerable, match="no running process"):
            profile([process.pid], 1)


def test_a_tool_sees_nothing_of_the_agents_environment_and_is_ended_when_it_hangs(tmp_path, monkeypatch):
    monkeypatch.setenv("OCEAN_SECRET", "hunter2")
    environment = tools.run(["env"], tmp_path, 60).output
    assert f"HOME={tmp_path}" in environment and "hunter2" not in environment
    monkeypatch.setattr(tools, "_GRACE_SECONDS", 0.1)
    hung = tools.run(["sh", "-c", "trap '' INT; sleep 600"], tmp_path, 0.1)
    assert (hung.succeeded, hung.error) == (False, "no answer in time")


def test_the_largest_profile_fits_in_a_message_with_every_sample_counted():
    frames = [f'"학습<{number}>\x1b' * 40 for number in range(300)]
    folded = {";".join([f"f{number}", *frames[: number % 7]]): 1 + number % 3 for number in range(3000)}
    folded[";".join(frames)] = 500
    sampled = bounded(Sampled(["py-spy"], folded, [Stack(1, "python", "MainThread", frames)] * 200, []))
    assert len(json.dumps({**asdict(sampled), "svg": flame.svg(sampled.folded)})) < 900_000
    assert sum(sampled.folded.values()) == sum(folded.values())
    assert max(sampled.folded.keys() - {"[rarer stacks]"}, key=sampled.folded.get).count(";") == 99
    assert sampled.notes == [f"Only the stacks of the first {len(sampled.stacks)} threads are shown."]
    assert all(stack.isprintable() for stack in sampled.folded)
