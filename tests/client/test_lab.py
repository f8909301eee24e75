"""Searching, availability, amending, the notice, names and the audit log, from the command line."""

from tests.lab.waiting import eventually


def test_lists_are_searched(ocean, admin, sdk, user):
    for name in ("needle", "hay"):
        sdk.volumes.create(name, "1Mi")
        sdk.jobs.submit(name, "true", type="cpu", volumes=["data"])
    sdk.instances.create("hay", type="cpu", volumes=["data"])

    for noun in ("volume", "job"):
        assert [each["name"] for each in ocean.json(noun, "list", "--search", "NEED")] == ["needle"]
    assert "No such Instances" in ocean("instance", "list", "--search", "NEED").err
    assert [each["id"] for each in admin.json("admin", "user", "list", "--search", user.email)] == [user.id]


def test_types_say_what_would_start(ocean):
    rows = {line.split("\t")[0]: line for line in ocean("types").out.splitlines()}

    assert "\tnow\tnow\t" in rows["cpu"] and "\tnever\tnever\tThis Job needs 2 GPUs" in rows["gpu2"]
    assert {each["name"]: each["availability"]["job"]["start"] for each in ocean.json("types")}["gpu2"] == "never"


def test_an_amended_request_shows_both_terms_and_is_in_the_audit_log(ocean, admin, user, local_lab):
    request = user.request_gpus(4)

    granted = admin("admin", "request", "approve", request["id"], "--gpus", "2", "--end", request["start"])

    assert f"2 GPUs from {request['start']} through {request['start']}" in granted.out
    assert "a total of 4 GPUs" in admin("admin", "request", "show", request["id"]).out
    assert f"4 GPUs, {request['start']} to {request['end']}" in ocean("quota", "requests").out
    eventually(lambda: len(local_lab.admin.items("/audit", q=request["id"])) == 2)
    assert "quota_request.amended" in admin("admin", "audit", "--search", request["id"], "-L", "1").out
    [own] = admin.json("admin", "audit", "--search", request["id"], "--actor", user.email)
    assert own["action"] == "quota_request.submitted"


def test_the_notice_is_in_the_status_until_it_is_cleared(ocean, admin):
    admin("admin", "notice", "Down on Friday.\nSave your work.")
    shown = ocean("status").out
    admin("admin", "notice", "--clear")

    assert shown.startswith("Notice: Down on Friday. Save your work.\n")
    assert admin("admin", "notice").out == "There is no notice.\n"
    assert "either" in admin("admin", "notice", "text", "--clear", code=2).err


def test_names_are_hidden_and_shown_again(admin, sdk):
    admin("admin", "names", "--hide")
    assert "Only admins" in admin("admin", "names").out and not sdk.cluster().show_names
    assert admin.json("admin", "names", "--show") == {"show_names": True}
