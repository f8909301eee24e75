"""Entries for ssh, the tunnel, and links to what runs in an Instance."""

import os
import socket
import stat
from contextlib import closing

import httpx
import pytest

from ocean import tunnel
from tests.client.campus import Campus
from tests.client.shell import SSH
from tests.lab.waiting import eventually

THEIRS = b"# caf\xe9\r\nHost *\n    User someone-else\n    StrictHostKeyChecking no"


def running(sdk, name="dev"):
    return sdk.instances.wait(sdk.instances.create(name, type="cpu", volumes="data").id)


def settings(ocean, host):
    return dict(line.split(" ", 1) for line in ocean.run("ssh", "-G", host).out.splitlines())


def test_ssh_and_scp_reach_an_instance_by_name_for_as_long_as_it_exists(lab, shell, connect):
    user = lab.researcher()
    connect(lab, user)
    ocean = shell(lab.url, user.token)
    ocean("volume", "create", "내 data", "64Mi")
    ocean.make_key()
    ocean("key", "add")
    ocean("ssh-config")
    ocean("instance", "create", "my dev", "-t", "gpu1")
    host = ocean.json("instance", "show", "my dev")["ssh"]["alias"]

    assert ocean("ssh", "my dev", "--", "echo weights > model; echo $PWD; exit 7", code=7).out == "/root/volume\n"
    assert ocean("ssh", "my dev", "--tunnel", "--", "echo", "a  $b").out == "a  $b\n"
    assert "GPU quota: 1 of 1 in use" in ocean("status").out
    signed_in = ocean.env.pop("OCEAN_TOKEN")  # where the port answers, Ocean is not asked
    ocean.run("scp", "-S", SSH, f"{host}:model", ".")
    assert (ocean.home / "model").read_text() == "weights\n"

    ocean.env["OCEAN_TOKEN"] = signed_in
    ocean("instance", "delete", "my dev")
    assert settings(ocean, host)["hostname"] == host
    assert not list((ocean.home / ".config/ocean/known_hosts").iterdir())


def test_behind_a_firewall_the_same_entries_go_through_the_proxy_and_https(local_lab, user, sdk, shell, tmp_path):
    instance, ocean, data = running(sdk), shell(), os.urandom(3_000_000)
    with closing(Campus(local_lab.url, tmp_path)) as campus, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        campus.replacement = tuple(b'"port":%5d' % port for port in (instance.ssh.port, closed.getsockname()[1]))
        ocean.env |= {"https_proxy": campus.proxy, "XDG_CONFIG_HOME": str(ocean.home / 'it\'s "here"')}
        sign_in = ("login", "--url", campus.url, "--email", user.email, "--password-stdin")
        assert "CERTIFICATE_VERIFY_FAILED" in ocean(*sign_in, stdin=user.password, code=3).err
        ocean.env["SSL_CERT_FILE"] = str(campus.certificate)
        ocean(*sign_in, stdin=user.password)
        ocean.make_key()
        ocean("key", "add")

        ocean("ssh-config", "--direct")
        assert "Connection refused" in ocean.run("ssh", "ocean-dev", "true", code=255).err
        assert "ocean ssh-config --auto" in ocean("doctor", code=1).out
        ocean("ssh-config", "--auto")
        assert "through the tunnel" in ocean("doctor").out
        assert ocean("ssh", "dev", "--", "echo in").out == "in\n"

        # As an editor starts it, in a shell that is set up for another Ocean.
        (ocean.home / "data").write_bytes(data)
        del ocean.env["XDG_CONFIG_HOME"]
        ocean.env |= {"OCEAN_URL": local_lab.url, "OCEAN_TOKEN": "another Ocean's"}
        ocean.run("scp", "-S", SSH, "data", "ocean-dev:")
        assert ocean.run("ssh", "ocean-dev", "cat data").raw == data
        sdk.instances.stop(instance.id)
        assert "ocean instance start" in ocean.run("ssh", "ocean-dev", "true", code=255).err
        assert campus.tunnels == 5


def test_a_port_that_takes_the_connection_and_stays_silent_is_no_way_in():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert tunnel.direct(*silent.getsockname()) is None


def test_the_users_own_config_gains_one_line_and_no_name_becomes_syntax(ocean, sdk):
    instance = running(sdk, '* !x" ProxyCommand=touch %d #')
    (real := ocean.home / "dotfiles").write_bytes(THEIRS)
    real.chmod(0o640)
    (ocean.home / ".ssh").mkdir()
    (link := ocean.home / ".ssh/config").symlink_to(real)

    assert ocean("ssh-config", "--print").out.startswith(f"Host {instance.ssh.alias}\n")
    assert real.read_bytes() == THEIRS and not (ocean.home / ".config").exists()
    assert "ocean login" in ocean("ssh-config").err
    ocean("ssh-config", "--tunnel")

    assert real.read_bytes() == f'Include "{ocean.home}/.config/ocean/ssh_config"\n\n'.encode() + THEIRS
    assert link.is_symlink() and stat.S_IMODE(real.stat().st_mode) == 0o640
    ours, other = settings(ocean, instance.ssh.alias), settings(ocean, "elsewhere")
    assert (ours["user"], ours["stricthostkeychecking"], ours["hostkeyalias"]) == ("root", "true", instance.id)
    assert ours["proxycommand"].endswith(f"/ocean tunnel --url {sdk.url} {instance.id}")
    assert other["user"] == "someone-else" and "proxycommand" not in other


def test_an_address_that_is_not_one_is_never_written(ocean, sdk, relay):
    running(sdk)
    relay.replacement, ocean.env["OCEAN_URL"] = (b'"ocean-dev"', b'"a\\nProxyCommand true"'), relay.url
    assert "Tell an admin" in ocean("ssh-config", code=1).err
    assert not (ocean.home / ".config/ocean/ssh_config").exists()


def test_two_oceans_keep_their_entries_though_their_instances_share_a_name(local_lab, ocean, sdk, relay, connect):
    first, there = running(sdk), local_lab.researcher()
    (other := connect(local_lab, there)).volumes.create("data", "64Mi")
    second = running(other)
    ocean("ssh-config")
    here = dict(ocean.env)
    ocean.env |= {"OCEAN_URL": relay.url, "OCEAN_TOKEN": there.token}
    [entry] = ocean.json("ssh-config")
    assert [settings(ocean, host)["hostkeyalias"] for host in ("ocean-dev", entry["alias"])] == [first.id, second.id]
    assert f"ssh-remote+{entry['alias']}/root/volume/a%20b\n" in ocean("open", "dev", "vscode", "--folder", "a b").out

    ocean.env = here
    sdk.instances.delete(first.id)
    assert "out of date" in ocean("doctor", code=1).out
    ocean("ssh-config", "--remove")
    assert "hostkeyalias" not in settings(ocean, "ocean-dev")
    assert settings(ocean, entry["alias"])["hostkeyalias"] == second.id


@pytest.fixture
def desk(ocean, sdk):
    ocean.make_key()
    ocean("key", "add")
    return running(sdk)


def test_open_gives_a_link_to_a_port_and_starts_the_browser_on_a_terminal(ocean, sdk, desk):
    assert "Nothing listens on port 8000" in ocean("open", "dev", "8000", code=1).err
    assert "pip install tensorboard" in ocean("open", "dev", "tensorboard", code=1).err
    sdk.files.write(desk.volume_ids[0], "index.html", b"served")
    ocean.start("ssh", "dev", "--", "python3 -m http.server 8000")
    eventually(lambda: ocean.attempt("open", "dev", "8000").code == 0)

    (browser := ocean.home / "browser").write_text('#!/bin/sh\necho "$1" > "$HOME/opened"')
    browser.chmod(0o700)
    ocean.env |= {"BROWSER": "browser", "PATH": f"{ocean.env['PATH']}:{ocean.home}"}
    piped = ocean("open", "dev", "8000").out
    assert "ticket=" in piped and not (ocean.home / "opened").exists()
    assert ocean.on_terminal("open", "dev", "8000")[0] == 0
    link = httpx.URL((ocean.home / "opened").read_text().strip())
    with httpx.Client(trust_env=False, follow_redirects=True, headers={"Host": link.netloc.decode()}) as page:
        assert page.get(link.copy_with(host="127.0.0.1")).text == "served"
