"""`scp` into an Instance on the local runtime, in turns with the same client to a plain OpenSSH server."""

import getpass
import hashlib
import os
import socket
import statistics
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.figures import timed, verdict
from tests.lab.lab import Lab
from tests.lab.waiting import eventually

MEBIBYTES = 512
ROUNDS = 5
TARGET = 0.8


@contextmanager
def plain_openssh(folder, user):
    """With its default ciphers. Gives it in the shape of an Instance, so that the client is given the same options."""
    host_key = folder / "host_key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", host_key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    if os.getuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # root's sshd does not start without it
    options = {"ListenAddress": f"127.0.0.1:{port}", "HostKey": host_key, "PidFile": "none", "StrictModes": "no"}
    options |= {"AuthorizedKeysFile": user.key.with_suffix(".pub"), "PasswordAuthentication": "no", "UsePAM": "no"}
    options |= {"KbdInteractiveAuthentication": "no", "Subsystem": "sftp /usr/lib/openssh/sftp-server"}
    command = ["/usr/sbin/sshd", "-D", "-f", "/dev/null", *(f"-o{name}={value}" for name, value in options.items())]

    def listens():
        assert server.poll() is None, "sshd ended"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command) as server:
        try:
            eventually(listens)
            public = host_key.with_suffix(".pub").read_text().strip()
            yield {"id": "plain", "ssh": {"host": "127.0.0.1", "port": port, "host_key": public}}
        finally:
            server.terminate()


def rate(user, source, server, login, path):
    """In MB/s. The file is then compared and removed."""
    host = f"{login}@{server['ssh']['host']}"
    os.sync()
    command = [*user.openssh_command("scp", server), source, f"{host}:{path}"]
    seconds = timed(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))
    arrived = user.openssh("ssh", server, host, f"sha256sum {path} && rm {path}").stdout.decode()
    with source.open("rb") as sent:
        assert arrived.startswith(hashlib.file_digest(sent, "sha256").hexdigest()), arrived
    return source.stat().st_size / seconds / 1e6


def measure(folder):
    source = folder / "random"
    with source.open("wb") as file:
        file.writelines(os.urandom(1 << 20) for _ in range(MEBIBYTES))
    with Lab(folder).running() as lab:
        user = lab.researcher()
        user.add_key()
        user.create("/volumes", name="large", size="2Gi")
        [node] = user.get("/cluster")["nodes"]
        with plain_openssh(folder, user) as plain:
            for cpus in sorted({1, int(node["cpus"])} - {0}):
                lab.admin.create("/instance-types", name=f"cpus-{cpus}", cpus=cpus, memory="2Gi", gpus=0)
                instance = user.wait(user.instance(type=f"cpus-{cpus}", volumes=["large"]), "running")
                targets = (instance, "root", "copy"), (plain, getpass.getuser(), folder / "copy")
                rates = [[rate(user, source, *target) for target in targets] for _ in range(ROUNDS)]
                yield compared(f"scp of {MEBIBYTES} MiB into an Instance, CPU limit {cpus}", *zip(*rates, strict=True))
                user.delete(f"/instances/{instance['id']}")


def compared(what, ours, theirs):
    median, floor = statistics.median(ours), statistics.median(theirs)
    return (
        f"{what}: {median:.0f} MB/s ({min(ours):.0f} to {max(ours):.0f}, n={len(ours)}); "
        f"{median / floor:.0%} of a plain OpenSSH server ({floor:.0f} MB/s); "
        f"target {TARGET:.0%}: {verdict(median >= TARGET * floor)}"
    )
