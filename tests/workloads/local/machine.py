"""A local runtime on a folder of its own, with the few verbs that these tests need."""

import asyncio
import dataclasses
import itertools
import socket
import subprocess
from collections.abc import Callable
from pathlib import Path

import bcrypt

from ocean_workloads.runtimes.local import LocalRuntime
from ocean_workloads.runtimes.port import Access, Attempt, Ended, Launch, Mount, Running, Unplaceable

PATIENCE = 30
VOLUME = Mount("vol-first", "/root/volume")
PASSWORD = "correct horse"


class Machine:
    def __init__(self, folder: Path, **options):
        self.folder = folder
        self.data = folder / "local"
        self.datasets = folder / "datasets"
        self.volume = self.data / "volumes" / VOLUME.volume
        self.options = {"data": self.data, "datasets": self.datasets, "hidden": [folder], **options}
        self.runtime = LocalRuntime(**self.options)
        self._changed = asyncio.Event()
        self._numbers = itertools.count(1)

    async def __aenter__(self):
        await self.open()
        return self

    async def __aexit__(self, *_):
        await self.restart()
        for path in list((self.data / "attempts").iterdir()):
            await self.runtime.remove(Attempt.parse(path.name))
        await self.runtime.close()

    async def open(self):
        self.runtime = LocalRuntime(**self.options)
        await self.runtime.open(lambda _: self._changed.set())
        await self.runtime.ensure_volume(VOLUME.volume, 1 << 30)

    async def restart(self):
        await self.runtime.close()
        await self.open()

    def launch(self, command=None, **fields) -> Launch:
        command = ["sh", "-c", command] if isinstance(command, str) else command
        attempt = Attempt("job-test" if command else "ins-test", next(self._numbers))
        usual = Launch(attempt, socket.gethostname(), "host", 2000, 512 << 20, 0, None, [VOLUME], {}, command)
        return dataclasses.replace(usual, **fields)

    async def start(self, command=None, **fields) -> Attempt:
        launch = self.launch(command, **fields)
        await self.runtime.start(launch)
        return launch.attempt

    async def until(self, attempt: Attempt, *kinds: type):
        """Looks again only when told of a change, so a missed notice fails the test."""
        async with asyncio.timeout(PATIENCE):
            while not isinstance(state := await self.runtime.observe(attempt), (*kinds, Ended, Unplaceable)):
                self._changed.clear()
                await self._changed.wait()
        return state

    async def output(self, attempt: Attempt, until: bytes | None = None) -> bytes:
        data = bytearray()
        async with asyncio.timeout(PATIENCE):
            while True:
                output = await self.runtime.read_output(attempt, len(data), 1 << 20, 2 * PATIENCE)
                data += output.data
                if output.final or (until and until in data):
                    return bytes(data)

    async def run(self, command, **fields) -> str:
        """The output of a Job that must succeed."""
        attempt = await self.start(command, **fields)
        output = (await self.output(attempt)).decode()
        ended = await self.until(attempt)
        assert getattr(ended, "exit_code", None) == 0, (ended, output)
        return output

    def leftovers(self) -> list[str]:
        """The cgroups and processes that this machine's attempts still have."""
        records = [path.read_text() for path in self.data.glob("attempts/*/record.json")]
        cgroups = [word for record in records for word in record.split('"') if word.startswith("/sys/")]
        return [path for path in cgroups if Path(path).exists()] + [str(pid) for pid in self.supervisors()]

    def supervisors(self) -> list[int]:
        def is_one(process: Path) -> bool:
            try:
                inside = (process / "cwd").readlink().is_relative_to(self.data / "attempts")
                return inside and b"supervisor.nursery" in (process / "cmdline").read_bytes()
            except OSError:
                return False

        return [int(process.name) for process in Path("/proc").glob("[0-9]*") if is_one(process)]


class Login:
    """A researcher's key and password, and the real OpenSSH clients."""

    def __init__(self, folder: Path):
        folder.mkdir()
        self.key = folder / "key"
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.key], check=True)
        subprocess.run(["dropbearkey", "-t", "ed25519", "-f", folder / "host"], check=True, capture_output=True)
        self.access = Access((folder / "host").read_bytes(), ((folder / "key.pub").read_text(),), hashed(PASSWORD))
        self.port = 0

    async def start(self, machine: Machine, **fields) -> Attempt:
        attempt = await machine.start(access=self.access, **fields)
        self.port = await machine.runtime.ensure_port(attempt.workload)
        assert await machine.until(attempt, Running) == Running("127.0.0.1")
        return attempt

    async def client(self, program: str, *arguments, password: str | None = None, stdin: bytes = b""):
        settings = [f"Port={self.port}", "User=root", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null"]
        settings += ["LogLevel=ERROR", "IdentitiesOnly=yes", f"IdentityFile={self.key}"]
        settings += ["PubkeyAuthentication=no"] if password else ["BatchMode=yes"]
        command = [program, "-F", "/dev/null", *(f"-o{setting}" for setting in settings), *arguments]
        command = ["sshpass", "-p", password, *command] if password else command
        return await asyncio.to_thread(subprocess.run, command, input=stdin, capture_output=True, timeout=PATIENCE)

    async def ssh(self, *arguments, **options) -> str:
        result = await self.client("ssh", "127.0.0.1", *arguments, **options)
        assert result.returncode == 0, result
        return result.stdout.decode()


def hashed(password: str) -> str:
    return bcrypt.hashpw(password.encode(), bcrypt.gensalt(4)).decode()


async def eventually(condition: Callable[[], object]):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
