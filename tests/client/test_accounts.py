"""Sessions, passwords, keys and tokens from the command line."""

import json
import stat
import uuid

import pytest


@pytest.fixture
def email():
    return f"{uuid.uuid4().hex}@example.org"


@pytest.fixture
def newcomer(local_lab, shell, email):
    ocean = shell()
    ocean("signup", "--url", local_lab.url, "--email", email, "--name", "New", "--password-stdin", stdin="first one\n")
    return ocean


def test_a_session_is_saved_privately_and_sent_only_to_its_own_address(newcomer, relay):
    assert "waits for an admin's approval" in newcomer("whoami").out
    assert stat.S_IMODE((newcomer.home / ".config/ocean/logins.json").stat().st_mode) == 0o600
    newcomer.env["OCEAN_URL"] = relay.url
    assert "ocean login" in newcomer("whoami", code=4).err
    assert [request.headers["Authorization"] for request in relay.requests] == [None]


def test_logout_revokes_the_session(newcomer, local_lab, shell):
    token = json.loads((newcomer.home / ".config/ocean/logins.json").read_text())["tokens"][local_lab.url]
    newcomer("logout")
    assert token not in (newcomer.home / ".config/ocean/logins.json").read_text()
    shell(local_lab.url, token)("whoami", code=4)


def test_a_password_is_changed_and_then_reset_with_an_admins_code(newcomer, admin, email):
    newcomer("password", "change", "--password-stdin", stdin="first one\nsecond one\n")
    newcomer("login", "--email", email, "--password-stdin", stdin="first one\n", code=4)
    code = admin("admin", "user", "reset-password", email).out.strip()
    newcomer("password", "reset", code, "--password-stdin", stdin="third one\n")

    exit_code, screen = newcomer.on_terminal("login", answers=[("E-mail", email), ("Password", "third one")])
    assert exit_code == 0 and "third one" not in screen


def test_a_token_works_until_it_is_revoked(ocean, local_lab, user, shell):
    script = shell(local_lab.url, ocean("token", "create", "nightly", "--days", "2").out.strip())
    assert script.json("whoami")["id"] == user.id
    assert "nightly" in ocean("token", "list").out
    ocean("token", "revoke", "nightly")
    script("whoami", code=4)


def test_keys_are_found_listed_and_removed_and_a_private_one_never_leaves(ocean, sdk, relay):
    ocean.env["OCEAN_URL"] = relay.url
    assert "ssh-keygen" in ocean("key", "add", code=1).err
    assert "private key" in ocean("key", "add", ocean.make_key(), code=2).err
    assert not relay.requests
    ocean("key", "add")
    assert "\tlaptop\tSHA256:" in ocean("key", "list").out
    ocean("key", "remove", "laptop")
    assert not list(sdk.ssh_keys.list())
