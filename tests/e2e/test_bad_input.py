"""Bad input gets a 4xx that names the field and the way out, and nothing is stored."""

import json

import pytest

from tests.lab.user import problem

JSON = {"Content-Type": "application/json"}
VALID = {
    "/volumes": {"name": "data", "size": "1Gi"},
    "/jobs": {"name": "job", "type": "cpu", "volumes": ["home"], "command": "true"},
    "/sweeps": {"name": "job", "type": "cpu", "volumes": ["home"], "command": "true", "repeat": 2},
    "/quota-requests": {"gpus": 2, "start": "2020-01-01", "end": "2020-01-02", "reason": "A deadline"},
    "/users": {"email": "new@example.org", "name": "New", "password": "long enough"},
    "/me/ssh-keys": {},
}
CASES = [
    *(
        ("/volumes", "size", size, "size")
        for size in ["lots", "-1Gi", "1e9", "0", 10, True, None, 1.5, "9" * 18 + "Pi"]
    ),
    *(("/volumes", "name", name, "name") for name in ["", "  ", "\u200b", "a/b", ".."]),
    ("/volumes", "name", "two\nlines", "control character"),
    ("/volumes", "name", "half \ud800", "name"),
    ("/volumes", "name", "x" * 64, "63 characters"),
    ("/volumes", "colour", "red", "no such field"),
    ("/jobs", "type", "huge", "`ocean types`"),
    ("/jobs", "volumes", [], "at least 1"),
    ("/jobs", "volumes", ["nowhere"], "`ocean volume create`"),
    ("/jobs", "volumes", ["home", "home"], "twice"),
    *(("/jobs", "image", image, "[registry/]name[:tag]") for image in ["UPPER", "a b", "a:b:c", "$(id)", "-x", "a\n"]),
    *(("/jobs", "command", command, "shell line") for command in ["", " ", [], [""], [1], {"a": 1}]),
    ("/jobs", "command", ["x"] * 2001, "2000 words"),
    ("/jobs", "command", "a\0b", "NUL"),
    ("/jobs", "command", "x" * 70_000, "64 KiB"),
    ("/jobs", "command", "half \ud800", "Unicode"),
    ("/jobs", "env", {"A=B": "c"}, "letters, digits"),
    ("/jobs", "env", {"NVIDIA_VISIBLE_DEVICES": "all"}, "instance type"),
    ("/jobs", "env", {"BIG": "x" * 40_000}, "32 KiB"),
    ("/sweeps", "repeat", 0, "greater than or equal to 1"),
    ("/sweeps", "repeat", 10**30, "less than or equal to"),
    *(("/quota-requests", "start", day, "YYYY-MM-DD") for day in ["tomorrow", "01/02/2030", 86400, "86400"]),
    ("/quota-requests", "start", "2030-02-30", "valid date"),
    ("/quota-requests", "end", "2019-12-31", "before it starts"),
    ("/quota-requests", "end", "2020-06-01", "period is over"),
    ("/quota-requests", "end", "9999-12-31", "five years"),
    *(("/quota-requests", "gpus", gpus, "gpus") for gpus in [0, -1, 1.5, True, 10**30]),
    ("/quota-requests", "reason", "  ", "at least 1"),
    ("/users", "email", "nobody", "name@example.org"),
    ("/users", "password", "short", "8 characters"),
    ("/users", "password", "half of one \ud800", "password"),
    ("/me/ssh-keys", "public_key", "-----BEGIN OPENSSH PRIVATE KEY-----", "private key"),
]


@pytest.fixture(scope="module")
def user(local_lab):
    user = local_lab.researcher()
    assert user.volume == "home"
    yield user
    assert (len(user.items("/volumes")), user.items("/jobs"), user.items("/quota-requests")) == (1, [], [])


@pytest.mark.parametrize(("path", "field", "value", "words"), CASES, ids=lambda part: ascii(part)[:30])
def test_a_bad_value_is_refused_by_its_field(user, path, field, value, words):
    response = user.http.post(path, content=json.dumps(VALID[path] | {field: value}), headers=JSON)

    assert words in problem(response, 422)
    assert [error["field"] for error in response.json()["errors"]] == [field]


@pytest.mark.parametrize("body", [b"{", b"", b"[]", b"null", b"\xff\xfe{", b"[" * 100_000, b'{"size": NaN}'], ids=len)
def test_a_body_that_is_no_json_object_is_refused(user, body):
    response = user.http.post("/volumes", content=body, headers=JSON)

    problem(response, 400 if response.status_code == 400 else 422)


def test_an_oversized_body_is_refused_whether_or_not_it_says_its_size(user):
    body = json.dumps(VALID["/jobs"] | {"command": "x" * 300_000}).encode()

    assert "256 KiB" in problem(user.http.post("/jobs", content=body, headers=JSON), 413, "too_large")
    assert "256 KiB" in problem(user.http.post("/jobs", content=iter([body]), headers=JSON), 413, "too_large")


def test_bad_queries_and_unknown_routes_are_problems_too(user):
    for query in ("status=finished", "limit=0", "limit=100000", "colour=red"):
        problem(user.http.get(f"/jobs?{query}"), 422)
    problem(user.http.get("/jobs/x/logs?offset=-1"), 422)
    for unknown in ("/jobs/%00", "/jobs/..%2F..%2Fauth/logs", "/jobs/" + "x" * 5000, "/nothing"):
        problem(user.http.get(unknown), 404)
    problem(user.http.put("/jobs"), 405)


def test_a_long_list_of_large_jobs_comes_whole_in_pages(local_lab):
    user = local_lab.researcher()
    local_lab.admin.act(f"/quota-requests/{user.request_gpus(2, first_day=3)['id']}/approve")
    user.create("/sweeps", **user.workload_body(command="가" * 20_000, type="gpu2", repeat=30))

    assert [job["index"] for job in user.items("/jobs")] == list(reversed(range(30)))
    assert len(user.get("/jobs", limit=3)["items"]) == 3
