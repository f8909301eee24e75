"""A user's shell, with a home of its own, that runs the `ocean` command."""

import gc
import json
import os
import pty
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, chdir
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

OCEAN = str(Path(sys.executable).with_name("ocean"))
SSH = Path(__file__).with_name("bin") / "ssh"


@dataclass
class Ran:
    code: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()


class Shell:
    def __init__(self, home, url=None, token=None):
        self.home = self.cwd = home
        given = {"OCEAN_URL": url, "OCEAN_TOKEN": token}
        self.env = {"PATH": f"{SSH.parent}:{os.environ['PATH']}:{Path(OCEAN).parent}", "HOME": str(home)}
        self.env |= {name: value for name, value in given.items() if value}
        self._started = []

    def __call__(self, *arguments, stdin="", code=0):
        if arguments[0] == "ssh":  # it would replace this process
            return self.run(OCEAN, *arguments, stdin=stdin, code=code)
        return _checked(self.attempt(*arguments, stdin=stdin), code)

    def run(self, *command, stdin="", code=0):
        """Any program, as a process of its own."""
        given = {"input": stdin.encode(), "env": self.env, "cwd": self.cwd}
        done = subprocess.run(command, capture_output=True, timeout=120, **given)
        return _checked(Ran(done.returncode, done.stdout, done.stderr.decode()), code)

    def attempt(self, *arguments, stdin=""):
        """In this process, which spares half a second."""
        from ocean_deploy.cli import main

        with ExitStack() as stack:
            streams = {
                name: stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))
                for name in ("stdin", "stdout", "stderr")
            }
            streams["stdin"].write(stdin)
            streams["stdin"].seek(0)
            stack.callback(gc.unfreeze)
            stack.callback(time.tzset)
            stack.enter_context(patch.dict(os.environ, self.env, clear=True))
            stack.enter_context(
                patch.multiple(sys, argv=[OCEAN, *map(os.fsdecode, arguments)], excepthook=sys.excepthook, **streams)
            )
            stack.enter_context(chdir(self.cwd))
            time.tzset()
            try:
                main()
            except SystemExit as ended:
                code = ended.code
            for stream in streams.values():
                stream.seek(0)
            return Ran(code, streams["stdout"].buffer.read(), streams["stderr"].read())

    def json(self, *arguments, **how):
        return json.loads(self(*arguments, "--json", **how).out)

    def start(self, *arguments, program=OCEAN):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self._started.append(subprocess.Popen([program, *arguments], env=self.env, cwd=self.cwd, **pipes))
        return self._started[-1]

    def on_terminal(self, *arguments, answers=(), columns=200, program=OCEAN):
        """Types each answer once its question has appeared. Gives the exit code and the screen."""
        ours, theirs = pty.openpty()
        env = {**self.env, "TERM": "xterm", "COLUMNS": str(columns)}
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        process = subprocess.Popen([program, *arguments], env=env, cwd=self.cwd, start_new_session=True, **streams)
        self._started.append(process)
        os.close(theirs)
        screen, left = b"", list(answers)
        with os.fdopen(ours, "r+b", buffering=0) as terminal:
            while piece := _read(terminal):
                screen += piece
                if left and left[0][0].encode() in screen:
                    terminal.write(left.pop(0)[1].encode() + b"\n")
        return process.wait(), screen.decode()

    def make_key(self):
        key = self.home / ".ssh/id_ed25519"
        key.parent.mkdir(exist_ok=True)
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "laptop", "-f", key], check=True)
        return str(key)

    def close(self):
        for process in self._started:
            with process:
                process.terminate()


def read_until(stream, text):
    seen = ""
    while text not in seen:
        line = stream.readline()
        assert line, f"{text!r} never came after {seen!r}"
        seen += line.decode()
    return seen


def _checked(ran, code):
    assert ran.code == code and "Traceback" not in ran.err, ran
    return ran


def _read(terminal):
    try:
        return terminal.read(65536)
    except OSError:  # how Linux says that the other side has closed
        return b""
