"""Each act is one entry of the audit log, under its own verb."""

from collections import Counter

from ocean_shared.contracts.audit import AuditAction
from tests.lab.waiting import eventually


def entries_of(lab, actor, expected):
    """Their entries, once those are the expected ones, each once."""
    return eventually(
        lambda: lab.admin.items("/audit", actor=actor.id),
        lambda entries: Counter(entry["action"] for entry in entries) == Counter(expected.split()),
    )


ACCOUNT = """
    user.registered user.signed_in ssh_key.added ssh_key.removed token.created token.revoked password.changed
    user.signed_out password.reset
"""
WORK = """
    user.registered user.signed_in volume.created job.submitted job.cancelled job.submitted job.deleted
    sweep.submitted sweep.cancelled instance.created instance.stopped instance.started instance.password_changed
    instance.deleted volume.created volume.deleted quota_request.submitted
"""
ADMINS = """
    user.registered user.signed_in user.rejected user.approved user.promoted user.demoted password.reset_issued
    quota_request.approved quota_request.amended quota_request.rejected job.cancelled storage.updated user.suspended
    instance_type.created instance_type.updated instance_type.deleted image.created image.updated image.deleted
    limits.updated notice.posted notice.cleared names.hidden names.shown
"""


def test_these_stories_have_every_action():
    assert set(f"{ACCOUNT} {WORK} {ADMINS}".split()) == set(AuditAction)


def test_an_accounts_acts_are_kept_without_its_secrets(local_lab):
    user = local_lab.researcher()
    user.delete(f"/me/ssh-keys/{user.add_key()['id']}")
    token = user.create("/me/tokens", name="script")
    user.delete(f"/me/tokens/{token['id']}")
    user.send("POST", "/me/password", 204, json={"current_password": user.password, "new_password": "the second"})
    user.delete("/sessions/current")
    code = local_lab.admin.create(f"/users/{user.id}/password-reset")["code"]
    user.send("POST", "/password-resets", 204, json={"code": code, "password": "the third one"})

    entries = entries_of(local_lab, user, ACCOUNT)

    assert [entry["action"] for entry in reversed(entries)] == ACCOUNT.split()
    kept = str(local_lab.admin.items("/audit", q=user.id) + entries)
    for secret in (user.token, token["token"], user.password, "the second", "the third one", code):
        assert secret not in kept


def test_a_sweep_a_stop_and_a_delete_are_one_entry_each(local_lab):
    user = local_lab.researcher()
    cancelled, deleted = (user.wait(user.job("sleep 600", env={"KEY": "hush-hush"}), "running") for _ in range(2))
    for _ in range(2):
        user.act(f"/jobs/{cancelled['id']}/cancel")
    user.delete(f"/jobs/{deleted['id']}")
    sweep = user.create("/sweeps", **user.workload_body(command="sleep 600", type="gpu1", repeat=20))
    user.act(f"/sweeps/{sweep['id']}/cancel")
    instance = f"/instances/{user.instance()['id']}"
    user.act(f"{instance}/stop")
    user.act(f"{instance}/start")
    user.act(f"{instance}/password", password="hush-hush")
    user.delete(instance)
    user.delete(f"/volumes/{user.create('/volumes', name='spare', size='1Mi')['id']}")
    request = user.request_gpus(4)

    entries = entries_of(local_lab, user, WORK)

    assert entries[0]["detail"] == f"4 GPUs, {request['start']} to {request['end']}: A deadline"
    assert "hush-hush" not in str(entries) and "sleep" not in str(entries)


def test_an_admins_acts_name_the_owner_and_can_be_searched(local_lab):
    admin, user = local_lab.researcher(), local_lab.newcomer("이감사")
    local_lab.admin.act(f"/users/{admin.id}/promote")
    for verb in ("reject", "approve", "promote", "demote"):
        admin.act(f"/users/{user.id}/{verb}")
    admin.create(f"/users/{user.id}/password-reset")
    for verb, body in (("approve", {}), ("approve", {"gpus": 3}), ("reject", {})):
        admin.act(f"/quota-requests/{user.request_gpus(2)['id']}/{verb}", **body)
    job = admin.act(f"/jobs/{user.job('sleep 600')['id']}/cancel", reason="Idle at 100% for a week")
    admin.send("PUT", f"/users/{user.id}/storage", 200, json={"total": "1Ti"})
    admin.act(f"/users/{user.id}/suspend")
    for path, body in (("/instance-types", {"cpus": 1, "memory": "1Gi"}), ("/images", {"reference": "host"})):
        made = admin.create(path, name="audited", **body)
        admin.send("PUT", f"{path}/{made['id']}", 200, json=body | {"name": "renamed"})
        admin.delete(f"{path}/{made['id']}")
    admin.send("PATCH", "/limits", 200, json={"max_instance_gpus": admin.get("/limits")["max_instance_gpus"]})
    for text, show_names in (("Down on Friday", False), ("", True)):
        admin.send("PUT", "/notice", 200, json={"text": text})
        admin.send("PATCH", "/cluster", 200, json={"show_names": show_names})
    local_lab.admin.act(f"/users/{admin.id}/demote")

    entries_of(local_lab, admin, ADMINS)

    [entry] = local_lab.admin.items("/audit", q="IDLE AT 100%")
    assert (entry["object_id"], entry["object_name"], entry["owner"]) == (job["id"], job["name"], job["owner"])
    assert len(local_lab.admin.items("/audit", q="감사", actor=admin.id)) == 11
