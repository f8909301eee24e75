"""Signing up, approval, passwords, tokens and suspension."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.lab.user import problem
from tests.lab.waiting import eventually


def sign_in(lab, email, password, claimed_address="192.0.2.1"):
    body, headers = {"email": email, "password": password}, {"X-Forwarded-For": claimed_address}
    return lab.visitor().http.post("/sessions", json=body, headers=headers)


def test_a_newcomer_sees_only_their_profile_until_approved(lab):
    user = lab.newcomer(name='김 "연구"')
    assert user.get("/me").items() >= {"status": "pending", "name": '김 "연구"'}.items()
    assert "approval" in user.get("/me")["notice"]
    problem(user.http.get("/volumes"), 403, "not_approved")
    assert user.id in [each["id"] for each in lab.admin.items("/users", status="pending")]

    lab.admin.act(f"/users/{user.id}/approve")

    assert user.get("/me").items() >= {"status": "active", "notice": None}.items()
    assert user.items("/volumes") == []


def test_a_rejected_newcomer_reads_the_note_and_gets_no_further(local_lab):
    user = local_lab.newcomer()

    local_lab.admin.act(f"/users/{user.id}/reject", note="Use your university address")

    assert "Use your university address" in user.get("/me")["notice"]
    problem(user.http.get("/jobs"), 403)


def test_an_address_has_one_account_however_it_is_written(local_lab):
    user = local_lab.newcomer()
    again = {"email": f" {user.email.upper()} ", "name": "Again", "password": "another password"}

    problem(local_lab.visitor().http.post("/users", json=again), 409, "email_taken")
    assert sign_in(local_lab, user.email.upper(), user.password).status_code == 201


def test_a_suspension_holds_at_once_and_ends_workloads_and_streams(lab, user):
    instance = user.wait(user.instance(type="gpu1"), "running")
    job = user.job("echo started; trap '' TERM; sleep 600")

    with user.http.stream("GET", f"/jobs/{job['id']}/logs?follow=true") as stream:
        chunks = stream.iter_bytes()
        next(chunks)
        lab.admin.act(f"/users/{user.id}/suspend", note="Left the lab")
        assert "Left the lab" in problem(user.http.get("/me"), 403, "suspended")
        problem(sign_in(lab, user.email, user.password), 403, "suspended")
        with pytest.raises(httpx.RemoteProtocolError):
            list(chunks)

    assert "suspended" in lab.admin.wait(instance, "stopped")["reason"]
    lab.admin.wait(job, "cancelled")
    lab.admin.act(f"/users/{user.id}/approve")
    assert [volume["name"] for volume in user.items("/volumes")] == ["home"]


def test_a_promoted_user_is_an_admin_and_the_last_admin_stays(local_lab):
    admin, user = local_lab.admin, local_lab.researcher()
    problem(user.http.get("/users"), 403, "admins_only")

    admin.act(f"/users/{user.id}/promote")
    assert user.items("/users")
    admin.act(f"/users/{user.id}/demote")

    problem(user.http.get("/users"), 403)
    for verb in ("demote", "suspend"):
        problem(admin.http.post(f"/users/{admin.id}/{verb}"), 409, "last_admin")


def test_a_reset_code_works_once_and_signs_out_everywhere(local_lab):
    user, visitor = local_lab.researcher(), local_lab.visitor()
    code = local_lab.admin.create(f"/users/{user.id}/password-reset")["code"]

    visitor.send("POST", "/password-resets", 204, json={"code": code, "password": "a new password"})

    problem(user.http.get("/me"), 401)
    problem(sign_in(local_lab, user.email, user.password), 401, "wrong_credentials")
    assert sign_in(local_lab, user.email, "a new password").status_code == 201
    problem(visitor.http.post("/password-resets", json={"code": code, "password": "yet another"}), 403, "wrong_code")


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions(local_lab):
    user = local_lab.researcher()
    elsewhere = local_lab.visitor(sign_in(local_lab, user.email, user.password).json()["token"])
    change = {"current_password": user.password, "new_password": "a new password"}
    problem(user.http.post("/me/password", json=change | {"current_password": "a guess"}), 403, "wrong_password")

    user.send("POST", "/me/password", 204, json=change)

    assert user.get("/me")["id"] == user.id
    problem(elsewhere.http.get("/me"), 401)
    assert sign_in(local_lab, user.email, "a new password").status_code == 201


def test_guessing_is_limited_even_when_simultaneous_and_spares_others(local_lab):
    user, other = local_lab.newcomer(), local_lab.newcomer()

    with ThreadPoolExecutor(14) as pool:
        answers = list(
            pool.map(lambda n: sign_in(local_lab, user.email, f"guess {n}", f"192.0.2.{n}").status_code, range(14))
        )

    assert sorted(answers) == [401] * 10 + [429] * 4
    refused = sign_in(local_lab, user.email, user.password)
    assert "Wait" in problem(refused, 429, "too_many_tries") and int(refused.headers["retry-after"]) > 0
    with ThreadPoolExecutor(14) as pool:
        assert set(pool.map(lambda _: sign_in(local_lab, other.email, other.password).status_code, range(14))) == {201}


def test_a_revoked_token_stops_working_at_once_also_on_an_open_stream(local_lab):
    user = local_lab.researcher()
    token = user.create("/me/tokens", name="script")
    script = local_lab.visitor(token["token"])
    job = user.job("echo started; sleep 600")
    assert "token" not in user.items("/me/tokens")[0]

    with script.http.stream("GET", f"/jobs/{job['id']}/logs?follow=true") as stream:
        user.delete(f"/me/tokens/{token['id']}")
        problem(script.http.get("/me"), 401, "invalid_token")
        with pytest.raises(httpx.RemoteProtocolError):
            stream.read()

    user.delete("/sessions/current")
    problem(user.http.get("/me"), 401)


def test_no_password_or_token_is_stored_as_it_is(local_lab):
    user = local_lab.researcher()
    eventually(lambda: any(user.id.encode() in file.read_bytes() for file in local_lab.data.glob("nats/**/*.blk")))

    stored = b"".join(file.read_bytes() for name in ("auth", "nats") for file in (local_lab.data / name).rglob("*.*"))

    assert user.email.encode() in stored
    assert user.password.encode() not in stored and user.token.encode() not in stored
    with sqlite3.connect(local_lab.data / "auth/auth.sqlite") as db:
        assert (
            db.execute("select password_hash from users where id = ?", [user.id]).fetchone()[0].startswith("$argon2id$")
        )
