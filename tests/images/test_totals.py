"""What the kit says that a command used. Outside a container it has no cgroup of its own, and asks `getrusage`."""

import sys
from pathlib import Path

import pytest

from ocean_shared.contracts.readings import Totals
from ocean_workloads.runtimes.kubernetes.totals import began, exit_code_in, totals_in
from tests.images.job import Job

WORKS = """
import os, time
held = b"x" * (64 << 20)
while time.process_time() < 0.3: pass
print(time.process_time(), flush=True)
os._exit(0)
"""


def test_a_commands_cpu_and_memory_are_left_for_the_kubelet(job: Job, tmp_path: Path) -> None:
    message = tmp_path / "termination-log"
    message.write_text("ocean-totals cpu_us=1 peak_bytes=1 " * 9)
    job.env["OCEAN_KIT_TOTALS"] = str(message)
    job.run(sys.executable, "-c", WORKS).wait()
    totals = totals_in(message.read_text())
    assert totals and totals.largest_process_bytes
    assert totals.cpu_seconds == pytest.approx(float(job.output()), abs=0.1)
    assert 64 << 20 < totals.largest_process_bytes < 96 << 20
    assert totals.peak_memory_with_cache_bytes is None


def test_the_message_tells_that_a_command_began_and_then_how_it_ended(job: Job, tmp_path: Path) -> None:
    message = tmp_path / "termination-log"
    message.touch()
    job.env["OCEAN_KIT_TOTALS"] = str(message)
    job.shell('cat "$OCEAN_KIT_TOTALS"; exit 3').wait()
    meanwhile = job.output().decode()
    assert (began(meanwhile), exit_code_in(meanwhile)) == (True, None)
    assert exit_code_in(message.read_text()) == 3


@pytest.mark.parametrize(
    ("message", "totals"),
    [
        ("", None),
        ("cpu_us=5", None),
        ("the runtime's words: ocean-totals cpu_us=1500000 oom_kills=0", Totals(1.5, None, None, 0)),
        (f"ocean-totals cpu_us=-1 peak_bytes={'9' * 19} largest_bytes=7", Totals(largest_process_bytes=7)),
    ],
)
def test_only_sound_figures_are_taken_from_a_termination_message(message: str, totals: Totals | None) -> None:
    assert totals_in(message) == totals
