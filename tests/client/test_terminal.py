"""How the command behaves on a terminal, in a pipe, and when things go wrong."""

import re
import socket

import pytest

from tests.client.shell import OCEAN


def test_help_loads_nothing_heavy(shell):
    ocean = shell()
    ocean.env["PYTHONPROFILEIMPORTTIME"] = "1"
    loaded = {line.rpartition("|")[2].strip() for line in ocean.run(OCEAN, "--help").err.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"httpx", "pydantic", "rich", "ocean_shared"}


def test_names_are_never_markup(ocean, sdk):
    sdk.volumes.create("[bold]굵게 :smile:", "64Mi")
    _, screen = ocean.on_terminal("volume", "list")
    assert "NAME" in screen and "[bold]굵게 :smile:" in screen
    piped = ocean("volume", "list").out
    assert "\x1b" not in piped
    assert [line.split("\t")[1] for line in piped.splitlines()] == ["[bold]굵게 :smile:", "data"]


def test_a_narrow_terminal_cuts_up_no_id_or_date(ocean, sdk):
    today = sdk.quota().today
    request = sdk.quota_requests.submit(2, start=today, end=today, reason="[red]a long reason " * 9)
    lines = ocean.on_terminal("quota", "requests", columns=60)[1].splitlines()
    plain = [re.sub(r"\x1b\[[0-9;]*m", "", line) for line in lines]
    assert max(map(len, plain)) <= 60
    assert [" ".join(plain).count(text) for text in (request.id, str(today), "[red]a")] == [1, 2, 9]


def test_users_text_never_reaches_the_terminal_as_escapes(ocean, sdk):
    command = "true # \x1b]0;title\x07 \x9b2J \u202e\nStatus: forged"
    job = sdk.jobs.submit("odd", command, type="cpu", volumes="data")
    assert r"\x1b]0;title\x07 \x9b2J \u202e\nStatus: forged" in ocean("job", "show", job.id).out
    assert ocean("job", "show", job.id, "--json").out.isascii()
    assert ocean.json("job", "show", job.id)["command"] == command


def test_deleting_a_volume_asks_on_a_terminal_and_needs_yes_in_a_pipe(ocean, sdk):
    assert "--yes" in ocean("volume", "delete", "data", stdin="y\n", code=2).err
    assert ocean.on_terminal("volume", "delete", "data", answers=[("[y/N]", "n")])[0] == 1
    assert "64Mi" in ocean("volume", "show", "data").out
    assert ocean.on_terminal("volume", "delete", "data", answers=[("[y/N]", "y")])[0] == 0
    sdk.volumes.create("other", "64Mi")
    ocean("volume", "delete", "other", "--yes")
    assert "ocean volume create" in ocean("run", "--", "true", code=1).err


def test_an_ocean_that_cannot_be_reached_is_one_line_and_its_own_exit_code(shell):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        ran = shell(url)("status", code=3)
    assert ran.err.startswith(f"ocean: Cannot reach Ocean at {url}") and ran.err.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["volume", "create", "big", "lots"], 1, "such as 512Mi"),
        (["volume", "show", b"\xff"], 1, "ocean: "),
        (["job", "show", ""], 1, "no Job"),
        (["login", "--url", "no scheme"], 1, "http://HOST:PORT"),
        (["login", "--email", "someone@example.org"], 2, "--password-stdin"),
        (["key", "add", "missing.pub"], 1, "missing.pub: No such file"),
        (["run", "-e", "UNSET", "--", "true"], 2, "UNSET=VALUE"),
        (["run", "--time-limit", "60", "--", "true"], 2, "with its units"),
        (["run", "--grid", "lr", "--", "true"], 2, "NAME=VALUE,VALUE"),
        (["run", "--after", "nothing", "--", "true"], 1, "no Job or sweep"),
        (["quota", "request", "--gpus", "2", "--reason", "r", "--end", "soon"], 2, "YYYY-MM-DD"),
    ],
)
def test_bad_input_gets_one_clear_line(ocean, arguments, code, message):
    ran = ocean(*arguments, code=code)
    assert message in ran.err and ran.err.count("\n") == 1 and not ran.out
