"""Nobody sees or touches what is another's: by a route, from inside a workload, or over the bus."""

import asyncio
import json
import re

import nats
import pytest

from tests.e2e.page import browser, listening
from tests.lab.lab import Lab
from tests.lab.user import problem

PUBLIC = {"sign_up", "set_up", "sign_in", "use_password_reset", "get_asyncapi", "ready"}
PUBLIC |= {"open_browser_session", "get_browser_session", "close_browser_session", "get_job_schema"}
OWN_PROFILE = {"get_me", "sign_out", "change_password", "list_tokens", "revoke_token"}
OWN_PROFILE |= {"add_ssh_key", "list_ssh_keys", "remove_ssh_key", "get_notice"}
ADMINS_ONLY = re.compile(
    r"\w+ /(users/.*|audit|bus-credentials|parked-events.*)|GET /(users|gpu-health|metrics)|PUT /idle-rule"
    r"|\w+ /notification-channels.*|POST /(quota-requests/.*/(approve|reject|revoke)|jobs/.*/bump|nodes/.*)"
    r"|\w+ /gpu-(names/unknown|clusters|rules|audit|report|imports).*|(POST|DELETE) /gpu-cards.*"
    r"|(POST|PUT|PATCH|DELETE) /(instance-types|images|datasets|limits|notice|cluster).*"
    r"|(POST|PUT|PATCH|DELETE) /(scheduling|maintenance|approval|groups).*"
)


@pytest.fixture(scope="module")
def routes(local_lab):
    """From the API's own description, so that a new route is tried too."""
    paths = local_lab.visitor().get("/openapi.json")["paths"]
    return [
        (method.upper(), path.removeprefix("/api/v1").replace("{user}", "{id}"), operation["operationId"])
        for path, operations in paths.items()
        for method, operation in operations.items()
        if operation["operationId"] not in PUBLIC
    ]


def test_every_route_but_the_public_ones_needs_a_valid_token(local_lab, routes):
    assert len(routes) > 50
    for stranger in (local_lab.visitor(), local_lab.visitor("ocean_made_up")):
        for method, path, _ in routes:
            problem(stranger.http.request(method, path.format(id="x"), json={}), 401)


def test_every_route_takes_the_cookie_and_none_that_changes_takes_it_from_another_page(local_lab, routes):
    page = browser(local_lab, local_lab.newcomer())
    del page.http.headers["Ocean-Web"]
    for method, path, name in routes:
        response = page.http.request(method, path.format(id="x"), json={})
        if method != "GET":
            problem(response, 403, "cross_site")
        elif name in OWN_PROFILE:
            assert response.status_code == 200
        else:
            problem(response, 403, "not_approved")


def test_a_pending_user_is_refused_everywhere_but_at_their_profile(local_lab, routes):
    user = local_lab.newcomer()
    for method, path, name in routes:
        if name not in OWN_PROFILE:
            problem(user.http.request(method, path.format(id=user.id), json={}), 403, "not_approved")


def test_a_researcher_is_refused_on_admins_routes(local_lab, routes):
    user = local_lab.researcher()
    for method, path, _ in routes:
        if ADMINS_ONLY.fullmatch(f"{method} {path}"):
            problem(user.http.request(method, path.format(id=user.id), json={}), 403, "admins_only")
    for path in ("/jobs", "/sweeps", "/instances", "/volumes", "/groups", "/top"):
        problem(user.http.get(path, params={"all": True}), 403, "admins_only")
    problem(user.http.get("/efficiency", params={"user": local_lab.admin.id}), 403, "admins_only")


def test_what_is_anothers_does_not_exist_on_any_route(lab, user, routes):
    sweep = user.create("/sweeps", **user.workload_body(command="echo secret; sleep 600", repeat=1))
    theirs = {
        "/sweeps": sweep,
        "/jobs": user.items("/jobs")[0],
        "/instances": user.instance(),
        "/volumes": user.items("/volumes")[0],
        "/quota-requests": user.request_gpus(2),
        "/groups": lab.admin.create("/groups", name=user.id, members=[user.id]),
        "/me/ssh-keys": user.add_key(),
        "/me/tokens": user.create("/me/tokens", name="script"),
        "/me/secrets": user.create("/me/secrets", name="KEY", value="secret"),
        "/me/registry-logins": user.create("/me/registry-logins", registry="example.org", username="me", password="x"),
    }
    bodies = {
        "extend_quota_request": {"end": "2030-01-01", "reason": "More"},
        "change_volume": {"size": "1Gi"},
        "share_volume": {"email": user.email},
        "change_instance": {"type": "cpu"},
        "open_app": {"port": 80},
    }
    other = lab.researcher()

    for method, path, name in routes:
        if "{id}" in path and not ADMINS_ONLY.fullmatch(f"{method} {path}"):
            target = theirs[path.split("/{id}")[0]]
            body = bodies.get(name, {})
            query = {"q": "secret"} if path.endswith("/search") else {}
            problem(other.http.request(method, path.format(id=target["id"]), json=body, params=query), 404, "not_found")

    for path in ("/jobs", "/sweeps", "/instances", "/volumes", "/quota-requests", "/groups", "/me/ssh-keys"):
        assert other.items(path) == [] != user.items(path)
    assert other.items("/top") == other.get("/efficiency")["items"] == []
    for path in ("/jobs", "/instances", "/volumes"):
        assert other.items(path, q=theirs[path]["id"]) == []
    assert other.items("/jobs", sweep=sweep["id"]) == other.items("/quota-requests", all=True) == []
    for volume in (user.volume, theirs["/volumes"]["id"]):
        body = {"name": "peek", "type": "cpu", "volumes": [volume], "command": "ls"}
        problem(other.http.post("/jobs", json=body), 422, "unknown_volume")


def test_the_socket_tells_nothing_of_what_is_anothers(tmp_path):
    with Lab(tmp_path).running() as lab:
        user, other, pending = lab.researcher(), lab.researcher(), lab.newcomer()
        with listening(lab, other) as others, listening(lab, pending) as pendings:
            # Each service's events come in order, so after these two nothing of the lab's set-up is on its way.
            lab.admin.send("PUT", "/notice", 200, json={"text": "Before"})
            others.hear("notice"), pendings.hear("notice")
            lab.admin.create("/images", name="before", reference="host")
            others.hear("offer")

            with listening(lab, user) as own:
                user.add_key()
                user.request_gpus(2)
                user.instance()
                user.run("true", type="gpu1")
                lab.newcomer()
                own.hear("me", "quota-requests", "volumes", "storage", "instances", "jobs", "quota")
            lab.admin.send("PUT", "/notice", 200, json={"text": "After"})

            assert others.hear("notice") == {"cluster", "notice"}
            assert pendings.hear("notice") == {"notice"}


def test_a_workload_finds_neither_anothers_volume_nor_oceans_data(lab, user):
    lab.researcher().run("echo theirs > only-theirs.marker")
    user.run("echo mine > only-mine.marker")
    skipped = r"\( -path /proc -o -path /sys -o -path /usr -o -path /opt \) -prune -o"
    wanted = r"\( -name '*.marker' -o -name '*.sqlite' -o -name nats.conf -o -name 'kubeconfig' \) -print"

    found = user.run(f"find / {skipped} {wanted} 2>/dev/null; ls -d {lab.data} /var/run/secrets 2>/dev/null; true")

    assert found.splitlines() == ["/root/volume/only-mine.marker"]
    assert not re.search("ADMIN|NATS|KUBECONFIG|KIT_TOKEN", user.run("env; cat /proc/*/environ 2>/dev/null; true"))


async def test_the_bus_lets_in_nobody_without_credentials(local_lab):
    url = local_lab.admin.get("/bus-credentials")["url"]

    async def quiet(_):
        pass

    for guess in ({}, {"user": "ocean", "password": "ocean"}):
        with pytest.raises(nats.errors.Error, match="Authorization Violation"):
            await nats.connect(url, allow_reconnect=False, error_cb=quiet, **guess)


async def test_the_read_only_credential_hears_events_and_can_do_nothing_else(local_lab):
    credentials, refusals = local_lab.admin.get("/bus-credentials"), asyncio.Queue()
    bus = await nats.connect(
        credentials["url"], user=credentials["user"], password=credentials["password"], error_cb=refusals.put
    )
    events = await bus.subscribe("ocean.events.workloads.instance.*")
    for forbidden in ("ocean.rpc.>", "_INBOX.>", ">"):
        await bus.subscribe(forbidden)
        assert "permissions violation" in str(await refusals.get()).lower()
    for forbidden in ("ocean.events.quota.request.approved", "ocean.rpc.auth.sign_up", "$JS.API.STREAM.LIST"):
        await bus.publish(forbidden, b"{}")
        assert "permissions violation" in str(await refusals.get()).lower()

    user = local_lab.researcher()
    instance = user.wait(user.instance(env={"API_KEY": "hush-hush"}), "running")

    heard = []
    while not heard or heard[-1]["object"]["status"] != "running":
        event = json.loads((await events.next_msg(30)).data)
        heard += [event] if event["object"]["id"] == instance["id"] else []
    await bus.close()
    assert heard[0]["actor"]["id"] == user.id
    assert "hush-hush" not in str(heard) and instance["ssh"]["password"] not in str(heard)
