"""Runs a profiler within limits of time and output, away from the agent's environment and files."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ocean_shared.contracts.readings import Stack

_LARGEST_FILE = 96 << 20
_MAX_OUTPUT = 16 << 20
_GRACE_SECONDS = 3


@dataclass
class Found:
    """What one run of a tool saw."""

    tool: str | None = None
    folded: Counter[str] = field(default_factory=Counter)
    stacks: list[Stack] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Ran:
    succeeded: bool
    output: str
    complaints: str

    @property
    def error(self) -> str:
        lines = (line.removeprefix("Error:").strip() for line in self.complaints.splitlines())
        return next(filter(None, lines), "no answer in time")[:200].rstrip(".")


def find(program: str) -> str | None:
    folders = [str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)]
    return shutil.which(program, path=os.pathsep.join(folders))


def run(command: list[str], folder: Path, seconds: float) -> Ran:
    """After `seconds` it is interrupted, which has both tools write what they have, and soon after that killed."""
    env = {"PATH": os.defpath, "LC_ALL": "C", "HOME": str(folder), "TMPDIR": str(folder), "PERF_CONFIG": os.devnull}
    with tempfile.TemporaryFile(dir=folder) as output, tempfile.TemporaryFile(dir=folder) as complaints:
        try:
            tool = subprocess.Popen(
                command,
                cwd=folder,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=complaints,
                process_group=0,
            )
        except OSError as error:
            return Ran(False, "", str(error))
        with suppress(OSError):
            resource.prlimit(tool.pid, resource.RLIMIT_CORE, (0, 0))
            resource.prlimit(tool.pid, resource.RLIMIT_FSIZE, (_LARGEST_FILE, _LARGEST_FILE))
        for wait, then in (seconds, signal.SIGINT), (_GRACE_SECONDS, signal.SIGKILL):
            try:
                tool.wait(wait)
            except subprocess.TimeoutExpired:
                os.killpg(tool.pid, then)
        tool.wait()
        output.seek(0)
        complaints.seek(0)
        texts = (file.read(_MAX_OUTPUT).decode(errors="replace") for file in (output, complaints))
        return Ran(tool.returncode == 0, *texts)


def read(file: Path) -> str:
    with suppress(FileNotFoundError), file.open("rb") as opened:
        return opened.read(_MAX_OUTPUT).decode(errors="replace")
    return ""


def fold(frames: list[str]) -> str:
    return ";".join(frame.replace(";", ",") for frame in frames)
