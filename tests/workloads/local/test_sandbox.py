"""What a sandbox sees, and what it does not."""

import os
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from ocean_workloads.runtimes.local import LocalRuntime, host
from ocean_workloads.runtimes.port import Mount, RuntimeUnavailable
from tests.workloads.local.machine import VOLUME, Machine


async def test_it_sees_only_its_own(machine, monkeypatch):
    monkeypatch.setenv("OCEAN_SECRET", "hush")
    await machine.runtime.ensure_volume("vol-other", 1)
    assert await machine.run("id -u; pwd; ls /root; echo /proc/[0-9]*") == "0\n/root/volume\nvolume\n/proc/1 /proc/2\n"
    assert "hush" not in await machine.run("cat /proc/[0-9]*/environ")
    await machine.run(["test", "!", "-e", str(machine.folder)])
    assert (await machine.run("ls /proc/$$/fd")).split() == ["0", "1", "2"]
    top = set((await machine.run("ls /")).split())
    assert not top & {"home", "srv", "mnt"}


async def test_programs_and_datasets_are_read_only_and_scratch_is_writable(machine):
    (machine.datasets / "digits").write_text("42")
    assert await machine.run("cat /dataset/digits") == "42"
    await machine.run("for d in /usr /dataset /run/ocean; do findmnt -no OPTIONS $d | grep -q ^ro || exit 1; done")
    await machine.run("touch /tmp/a /var/tmp/b /root/c && head -c 100M /dev/zero > /dev/shm/batch")
    assert await machine.run("ls /tmp /dev/shm | grep -v : | xargs") == "\n"


async def test_it_is_never_the_machines_root(machine):
    await machine.run("touch mine")
    assert (machine.volume / "mine").stat().st_uid != 0


@pytest.mark.parametrize("mode", [0o755, 0o700])
async def test_oceans_data_is_hidden_under_the_datasets(tmp_path, mode):
    folder = tmp_path / "srv/apps/ocean"
    folder.mkdir(parents=True)
    folder.parent.chmod(mode)
    (folder / "auth.db").write_text("secret")
    (tmp_path / "srv/digits").touch()
    async with Machine(folder, datasets=tmp_path / "srv") as machine:
        assert await machine.run("find /dataset -type f") == "/dataset/digits\n"


@pytest.mark.skipif(not os.access("/opt", os.W_OK), reason="cannot write to /opt")
async def test_oceans_data_is_hidden_among_the_programs():
    with tempfile.TemporaryDirectory(dir="/opt") as name:
        os.chmod(name, 0o755)  # noqa: PTH101
        async with Machine(Path(name)) as machine:
            assert await machine.run(["ls", "-A", name]) == ""


async def test_a_volumes_name_may_be_any_text(machine):
    await machine.runtime.ensure_volume("vol-second", 1)
    path = "/root/volumes/실험 \"a\" 'b' $HOME --bind"
    await machine.run(["touch", f"{path}/made"], mounts=[VOLUME, Mount("vol-second", path)])
    assert (machine.data / "volumes/vol-second/made").exists()


async def test_python_finds_certificates_and_makes_a_venv(machine):
    await machine.run(["python", "-c", "import ssl; assert ssl.create_default_context().get_ca_certs()"])
    await machine.run("python -m venv --without-pip env && env/bin/python -c 'import multiprocessing as m; m.Lock()'")


async def test_its_loopback_is_its_own(machine, needs):
    needs("share", "network")
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        script = (
            "import socket\n"
            f"for host in ('127.0.0.1', '10.0.2.2'): assert socket.socket().connect_ex((host, {port}))\n"
            f"socket.create_server(('127.0.0.1', {port}))"
        )
        await machine.run(["python", "-c", script])


async def test_it_reaches_the_network(machine, needs):
    needs("share", "network")
    addresses = [address for address in own_addresses() if "." in address]
    if not addresses:
        pytest.skip("the machine has only a loopback address")
    with socket.create_server((addresses[0], 0)) as server:
        await machine.run(["python", "-c", f"import socket; socket.create_connection({server.getsockname()})"])


def own_addresses():
    return subprocess.run(["hostname", "-I"], capture_output=True, text=True, check=True).stdout.split()


async def test_a_volume_is_removed_whatever_was_left_in_it(machine, tmp_path):
    (tmp_path / "precious").mkdir(0o500)
    deep = "import os\nfor _ in range(1500): os.mkdir('deep'); os.chdir('deep')"
    await machine.run(["python", "-c", deep])
    await machine.run(f"ln -s {tmp_path}/precious link; mkdir -p a/b; mkfifo a/b/c; chmod 0 a/b a .")
    await machine.run("ls link")
    await machine.runtime.remove_volume(VOLUME.volume)
    await machine.runtime.remove_volume(VOLUME.volume)
    assert [*machine.data.glob("volumes/*"), *machine.data.glob("trash/*")] == []
    assert (tmp_path / "precious").stat().st_mode & 0o777 == 0o500


async def test_a_machine_without_sandboxes_says_why_and_what_to_do(tmp_path, monkeypatch):
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        bwrap = refusing_bwrap(Path(name))
        monkeypatch.setattr(host, "PATH", f"{bwrap.parent}:{host.PATH}")
        monkeypatch.setattr(host, "_setting", {"kernel.apparmor_restrict_unprivileged_userns": "1"}.get)
        with pytest.raises(RuntimeUnavailable, match=r"uid map.*sysctl -w kernel.apparmor"):
            await LocalRuntime(data=tmp_path / "local", datasets=tmp_path / "datasets").open(lambda _: None)


def refusing_bwrap(folder):
    folder.chmod(0o755)
    (folder / "bwrap").write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    (folder / "bwrap").chmod(0o755)
    return folder / "bwrap"
