"""`ocean doctor`."""

import socket
from importlib.metadata import version

from tests.lab.waiting import eventually


def found(ocean, code=0):
    checks = ocean.json("doctor", code=code)
    assert all(bool(each["fix"]) == (each["verdict"] != "ok") for each in checks)
    said = {}
    for each in checks:  # one check may have several things to say
        said[each["name"]] = f"{said.get(each['name'], '')}{each['verdict']}: {each['detail']} {each['fix']} "
    return said


def test_a_user_is_led_from_nothing_to_a_clean_bill(local_lab, user, shell, connect):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert list(found(shell(f"http://127.0.0.1:{closed.getsockname()[1]}"), code=3)) == ["address"]
    assert "http://HOST:PORT" in found(shell("no scheme"), code=1)["settings"]
    ocean = shell(local_lab.url)
    assert "ocean login" in found(ocean, code=4)["sign-in"]

    connect(local_lab, user)
    ocean("login", "--email", user.email, "--password-stdin", stdin=user.password)
    user.add_key()
    advice = found(ocean)
    assert "ocean volume create" in advice["volumes"] and "ocean ssh-config" in advice["ssh config"]
    assert "None of your keys is on this machine" in advice["ssh key"] and "nodes" not in advice

    ocean.make_key()
    for command in ("key add", "volume create data 64Mi", "ssh-config", "instance create dev -t cpu"):
        ocean(*command.split())
    clean = found(ocean)
    assert all(each.startswith("ok") for each in clean.values()) and "ssh route" in clean

    (ocean.home / ".ssh/config").write_text("Host mine\n" + (ocean.home / ".ssh/config").read_text())
    ocean.env["PATH"] = "/nowhere"
    advice = found(ocean, code=1)
    assert "at its top" in advice["ssh config"] and "Install OpenSSH" in advice["ssh client"]


def test_an_admin_hears_of_the_lab_and_one_service_that_is_down_hides_nothing_else(local_lab, admin, relay):
    local_lab.newcomer()
    relay.replacement = (f'"version":"{version("ocean")}"'.encode(), b'"version":"99"')
    relay.fault_by_ending = dict.fromkeys(["/readyz", "/gpu-health"], "unavailable")
    admin.env["OCEAN_URL"] = relay.url
    advice = found(admin, code=1)
    assert "Install Ocean 99" in advice["version"] and "user list -s pending" in advice["pending"]
    assert advice["services"].startswith("failed") and "cannot be checked" in advice["gpus"]
    assert all(advice[name].startswith("ok") for name in ("nodes", "instance types", "default image", "parked events"))

    admin.env["OCEAN_URL"] = local_lab.url
    eventually(lambda: any(node["heard_at"] for node in local_lab.admin.items("/gpu-health")))
    assert "none is in trouble. Some are simulated." in admin.attempt("doctor").out
