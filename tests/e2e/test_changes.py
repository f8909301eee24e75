"""The socket tells each viewer what to fetch again, once the answer has changed."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from ocean_gateway.streams import MAX_STREAMS_PER_USER
from tests.e2e.page import Listener, browser, listening, open_socket
from tests.lab.lab import Lab
from tests.lab.user import problem
from tests.lab.waiting import eventually


def test_a_page_that_fetches_only_when_told_follows_a_job_to_its_end(local_lab):
    user = local_lab.researcher()
    with ExitStack() as stack:
        jobs, quota, cluster = (stack.enter_context(listening(local_lab, user)) for _ in range(3))

        def holders():
            [pool] = user.get("/cluster")["nodes"][0]["gpus"]
            return [holder["owner"]["id"] for holder in pool["holders"]].count(user.id)

        def follow(status, gpus):
            jobs.refetch_until("jobs", lambda: user.look(job)["status"], status.__eq__)
            quota.refetch_until("quota", lambda: user.get("/me/quota")["gpus_in_use"], gpus.__eq__)
            cluster.refetch_until("cluster", holders, gpus.__eq__)

        job = user.job("sleep 600", type="gpu1")
        follow("running", 1)
        user.act(f"/jobs/{job['id']}/cancel")
        follow("cancelled", 0)


def test_the_length_of_the_queue_is_told_as_it_grows_and_shrinks(local_lab):
    user = local_lab.researcher()
    user.wait(user.job("sleep 600", type="gpu1"), "running")
    with listening(local_lab, user) as page:
        waiting = user.job("true", type="gpu1")
        page.refetch_until("cluster", lambda: user.get("/cluster"), lambda cluster: cluster["waiting"] == 1)
        user.act(f"/jobs/{waiting['id']}/cancel")
        page.refetch_until("cluster", lambda: user.get("/cluster"), lambda cluster: cluster["waiting"] == 0)


def test_the_owner_and_admins_hear_of_each_kind_of_change(local_lab):
    admin, user = local_lab.admin, local_lab.researcher()
    with listening(local_lab, browser(local_lab, user), local_lab.url) as own, listening(local_lab, admin) as admins:
        user.instance()
        request = user.request_gpus(2)
        own.hear("volumes", "storage", "instances", "quota-requests")
        local_lab.newcomer()
        admins.hear("volumes", "storage", "instances", "quota-requests", "users", "audit")

        admin.act(f"/quota-requests/{request['id']}/approve")
        admin.send("PATCH", "/limits", 200, json={})
        user.create("/me/tokens", name="script")
        own.hear("quota", "offer", "me")


def test_approval_and_roles_take_effect_on_an_open_socket(local_lab):
    admin, user = local_lab.admin, local_lab.newcomer()
    with listening(local_lab, user) as page:
        admin.act(f"/users/{user.id}/approve")
        admin.act(f"/users/{user.id}/promote")
        page.refetch_until("me", lambda: user.get("/me"), lambda me: me["role"] == "admin")
        local_lab.newcomer()
        page.hear("users")

        admin.act(f"/users/{user.id}/demote")


def test_the_socket_closes_when_its_token_is_revoked_or_its_user_suspended(local_lab):
    user = local_lab.researcher()
    page = browser(local_lab, user)
    with listening(local_lab, page) as by_cookie, listening(local_lab, user) as by_token:
        page.delete("/browser-sessions/current")
        assert by_cookie.close_code() == 4401
        local_lab.admin.act(f"/users/{user.id}/suspend")
        assert by_token.close_code() == 4401


def test_a_stranger_and_another_origin_hear_nothing(local_lab):
    for stranger in (local_lab.visitor(), local_lab.visitor("ocean_made_up")):
        with open_socket(local_lab, stranger) as socket:
            assert Listener(socket).close_code() == 4401
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(local_lab, browser(local_lab, local_lab.researcher()), origin="http://127.0.0.1:1")


def test_a_large_frame_closes_the_socket(local_lab):
    with listening(local_lab, local_lab.newcomer()) as page:
        page.socket.send("x" * 2000)
        assert page.close_code() == 1009


def test_a_quiet_socket_gets_a_heartbeat(local_lab):
    with listening(local_lab, local_lab.newcomer()) as page:
        eventually(lambda: json.loads(page.socket.recv(60)), lambda frame: frame == {"changed": []})


def test_sockets_count_among_a_users_streams(local_lab):
    user = local_lab.researcher()
    job = user.job("true")
    # Many at a time, since Ocean checks each open socket's token again and again for as long as this takes.
    with ThreadPoolExecutor(32) as pool, ExitStack() as stack:
        pages = list(pool.map(lambda _: stack.enter_context(listening(local_lab, user)), range(MAX_STREAMS_PER_USER)))

        with open_socket(local_lab, user) as socket:
            assert Listener(socket).close_code() == 4429
        problem(user.http.get(f"/jobs/{job['id']}/logs"), 429, "too_many_streams")
        list(pool.map(lambda page: page.socket.close(), pages))
    eventually(lambda: user.http.get(f"/jobs/{job['id']}/logs").is_success)


def test_after_the_bus_was_down_a_page_is_told_to_fetch_everything(tmp_path):
    with Lab(tmp_path).running() as lab, listening(lab, lab.admin) as page:
        lab.server.kill_nats()

        page.hear("everything")

        eventually(lambda: lab.admin.http.get(f"{lab.url}/readyz").is_success)
        lab.admin.create("/volumes", name="data", size="1Mi")
        page.hear("volumes")


def test_a_researcher_hears_of_the_approval_rule_and_of_anothers_grant(local_lab):
    admin, user, other = local_lab.admin, local_lab.researcher(), local_lab.researcher()
    rule = admin.get("/approval-rule")
    request = other.request_gpus(3, 400, 401)

    def promised():
        return user.get("/calendar", start=request["start"], end=request["start"])["days"][0]["promised"]

    before = promised()
    with listening(local_lab, user) as page:
        admin.act(f"/quota-requests/{request['id']}/approve")
        page.refetch_until("cluster", promised, lambda gpus: gpus > before)
        other.act(f"/quota-requests/{request['id']}/withdraw")
        page.refetch_until("cluster", promised, before.__eq__)
        for wanted in (rule | {"days": rule["days"] + 1}, rule):
            admin.send("PUT", "/approval-rule", 200, json=wanted)
            page.refetch_until("cluster", lambda: user.get("/approval-rule"), wanted.__eq__)
