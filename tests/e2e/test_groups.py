"""Groups and their shared Volumes."""

import itertools

import pytest

from tests.e2e.page import listening
from tests.lab.user import problem
from tests.lab.waiting import eventually

_numbers = itertools.count()


def team(lab, *members, **fields):
    return lab.admin.create("/groups", name=f"team {next(_numbers)}", members=[each.id for each in members], **fields)


def change(lab, group, **fields):
    return lab.admin.send("PATCH", f"/groups/{group['id']}", 200, json=fields)


def share(user, group, name="shared"):
    return user.create("/volumes", name=name, size="64Mi", group=group["name"])


def submit(user, *volumes, **fields):
    return user.http.post("/jobs", json=user.workload_body(command="true", volumes=list(volumes), **fields))


@pytest.fixture
def pair(local_lab):
    return local_lab.researcher(), local_lab.researcher()


def test_admins_keep_groups_and_members_see_their_own(local_lab, pair):
    admin, (member, outsider) = local_lab.admin, pair
    group = team(local_lab, member, gpus=2)
    path = f"/groups/{group['id']}"

    assert member.items("/groups") == [member.get(path)] == [group]
    assert outsider.items("/groups") == []
    problem(outsider.http.get(path), 404)
    for refused in (member.http.patch(path, json={}), member.http.delete(path), member.http.get("/groups?all=true")):
        problem(refused, 403)

    changed = change(local_lab, group, add=[outsider.id], remove=[member.id], gpus=None, storage="1Gi")
    assert ([each["id"] for each in changed["members"]], changed["gpus"]) == ([outsider.id], None)
    assert change(local_lab, group, add=[outsider.id]) == changed
    admin.delete(path)
    problem(admin.http.get(path), 404)
    assert outsider.items("/groups") == []
    acts = eventually(lambda: admin.items("/audit", q=group["id"]), lambda acts: len(acts) == 3)
    assert [act["action"] for act in acts] == ["group.deleted", "group.updated", "group.created"]
    admin.delete(f"/groups/{admin.create('/groups', name=group['name'])['id']}")


def test_a_bad_group_is_refused_and_a_repeated_one_is_made_once(local_lab):
    admin, me = local_lab.admin, [local_lab.admin.id]
    once = {"json": {"name": "made once"}, "headers": {"Idempotency-Key": "group"}}
    group = admin.send("POST", "/groups", 201, **once)

    assert admin.send("POST", "/groups", 201, **once) == group
    problem(admin.http.post("/groups", json={"name": "made once"}), 409, "name_taken")
    problem(admin.http.patch(f"/groups/{team(local_lab)['id']}", json={"name": "made once"}), 409, "name_taken")
    problem(admin.http.post("/groups", json={"name": "a/b"}), 422)
    problem(admin.http.post("/groups", json={"name": "x", "members": ["usr-nobody"]}), 422, "unknown_user")
    problem(admin.http.patch(f"/groups/{group['id']}", json={"add": me, "remove": me}), 422)


def test_members_share_a_volume_that_others_cannot_see(lab):
    maker, member, outsider = (lab.researcher() for _ in range(3))
    group = team(lab, maker, member)
    volume = share(maker, group)
    maker.run("echo ours > file", volumes=["shared"])

    written = f"{group['name']}/shared"
    assert member.run("cat /root/volumes/shared/file", volumes=[member.volume, written]) == "ours\n"
    assert [each["id"] for each in member.items("/volumes", group=group["name"])] == [volume["id"]]
    assert member.get(f"/volumes/{volume['id']}")["group"] == {"id": group["id"], "name": group["name"]}
    assert outsider.items("/volumes") == []
    problem(outsider.http.get(f"/volumes/{volume['id']}"), 404)
    problem(submit(outsider, written), 422, "unknown_volume")
    intruding = {"name": "mine", "size": "64Mi", "group": group["name"]}
    problem(outsider.http.post("/volumes", json=intruding), 422, "unknown_group")


def test_a_name_means_ones_own_volume_first_and_is_refused_where_it_is_unclear(local_lab):
    user = local_lab.researcher()
    first, second = team(local_lab, user), team(local_lab, user)
    for group in (first, second):
        share(user, group, "data")
    one, other = f"{first['name']}/data", f"{second['name']}/data"

    assert one in problem(submit(user, "data"), 422, "ambiguous_volume")
    problem(submit(user, user.volume, one, other), 422, "volumes_clash")
    assert "twice" in problem(submit(user, one, one), 422)

    user.run("touch theirs", volumes=[one])
    user.create("/volumes", name="data", size="64Mi")
    assert "theirs" not in user.run("ls", volumes=["data"])


def test_shared_volumes_count_against_the_groups_storage(local_lab, pair):
    group = team(local_lab, *pair, storage="100Mi")
    share(pair[0], group)

    def create(name, size):
        return pair[1].http.post("/volumes", json={"name": name, "size": size, "group": group["name"]})

    assert "36Mi left" in problem(create("more", "64Mi"), 409, "over_storage")
    problem(create("shared", "1Mi"), 409, "name_taken")
    assert pair[0].get("/me/storage")["used_bytes"] == 0
    change(local_lab, group, storage="128Mi")
    assert create("more", "64Mi").status_code == 201


def test_its_maker_deletes_a_volume_once_no_member_uses_it_and_then_the_group_can_go(local_lab, pair):
    (maker, member), group = pair, team(local_lab, *pair)
    path = f"/volumes/{share(maker, group)['id']}"
    job = member.job("sleep 600", name="private", volumes=["shared"])

    problem(member.http.delete(path), 403, "not_its_maker")
    detail = problem(maker.http.delete(path), 409, "volume_in_use")
    assert job["owner"]["name"] in detail and "private" not in detail
    assert '"shared"' in problem(local_lab.admin.http.delete(f"/groups/{group['id']}"), 409, "group_has_volumes")

    member.act(f"/jobs/{job['id']}/cancel")
    maker.delete(path)
    local_lab.admin.delete(f"/groups/{group['id']}")


def test_whoever_leaves_loses_the_volume_and_what_mounts_it(local_lab, pair):
    (maker, member), group = pair, team(local_lab, *pair)
    volume = share(maker, group)
    mounting = maker.wait(maker.job("sleep 600", volumes=["shared"]), "running")
    own, anothers = maker.job("sleep 600"), member.job("sleep 600", volumes=["shared"])

    change(local_lab, group, remove=[maker.id])

    assert "left the group" in maker.wait(mounting, "cancelled")["reason"]
    assert not maker.wait(own, "running")["stopping"] and not member.wait(anothers, "running")["stopping"]
    for refused in (maker.http.get(f"/volumes/{volume['id']}"), maker.http.delete(f"/volumes/{volume['id']}")):
        problem(refused, 404)
    problem(submit(maker, "shared"), 422, "unknown_volume")


def test_only_members_pages_hear_of_a_shared_volume(local_lab, pair):
    (maker, member), group = pair, team(local_lab, *pair)
    volume = share(maker, group)
    with listening(local_lab, maker) as page:
        change(local_lab, group, remove=[maker.id])
        page.refetch_until("volumes", lambda: maker.items("/volumes"), lambda volumes: not volumes)
    eventually(lambda: member.get(f"/volumes/{volume['id']}")["status"] == "bound")
    member.run("true")  # its events come after all that was said to the maker

    with listening(local_lab, member) as members, listening(local_lab, maker) as makers:
        local_lab.admin.delete(f"/volumes/{volume['id']}")
        members.hear("volumes")
        maker.add_key()
        assert "volumes" not in makers.hear("me")


def test_nothing_runs_again_with_a_volume_that_its_owner_has_lost(local_lab, pair):
    (maker, member), group = pair, team(local_lab, *pair)
    volume = share(maker, group)
    instance = member.wait(member.instance(volumes=["shared"]), "running")
    sweep = member.create("/sweeps", **member.workload_body(command="true", volumes=["shared"], repeat=50, held=True))

    change(local_lab, group, remove=[member.id])

    member.wait(instance, "stopped")
    assert member.get(f"/sweeps/{sweep['id']}")["jobs"] == {"cancelled": 50}
    problem(member.http.post(f"/instances/{instance['id']}/start"), 409, "volume_not_shared")
    maker.delete(f"/volumes/{volume['id']}")
    problem(member.http.post(f"/instances/{instance['id']}/start"), 409, "volume_deleted")


def test_a_workload_counts_against_the_group_named_or_else_the_oldest(local_lab, pair):
    user, loner = pair
    oldest, newer = team(local_lab, user), team(local_lab, user)

    assert user.job("true")["group"]["id"] == oldest["id"]
    assert user.job("true", group=newer["name"])["group"]["id"] == newer["id"]
    assert loner.job("true")["group"] is None
    problem(submit(loner, loner.volume, group=oldest["name"]), 422, "unknown_group")


def test_members_share_the_groups_gpu_cap(local_lab, pair):
    (first, second), group = pair, team(local_lab, *pair, gpus=1)
    eventually(lambda: second.get("/me/quota")["groups"])
    first.wait(first.job("sleep 600", type="gpu1"), "running")
    waiting = second.job("true", type="gpu1")
    assert second.wait_for_reason(waiting, group["name"])["status"] == "queued"

    change(local_lab, group, gpus=2)

    second.wait(waiting, "succeeded")


def test_a_type_that_a_newly_joined_group_has_no_room_for_leaves_the_instance_running(local_lab):
    user = local_lab.researcher()
    instance = user.wait(user.instance(), "running")
    group = team(local_lab, user, gpus=0)
    eventually(lambda: submit(user, user.volume, group=group["name"]).is_success)
    eventually(lambda: user.get("/me/quota")["groups"])  # each service hears of it by itself

    assert group["name"] in problem(user.http.patch(f"/instances/{instance['id']}", json={"type": "gpu1"}), 409)
    assert (user.look(instance)["status"], user.look(instance)["type"]) == ("running", instance["type"])
