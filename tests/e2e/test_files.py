"""A Volume's files, with no Instance running."""

import os

import httpx
import pytest

from tests.lab.files import Files
from tests.lab.fixtures import ON_LOCAL
from tests.lab.user import problem
from tests.lab.waiting import eventually

ODD = '결과 <b>"a" & b\';\n.txt'


def test_files_go_in_and_out_and_no_path_or_link_leads_out_of_the_volume(lab):
    user = lab.researcher()
    files, large = user.files, os.urandom(2_500_000)
    assert files.entries() == {}
    assert files.put("data/large.bin", large) == {"size": len(large), "offset": len(large), "done": True}
    files.put(ODD, b"odd")
    files.put("empty", b"")
    files.put("run.sh", b"#!/bin/sh\necho ran\n", executable=True, modified=1_700_000_000)
    made = "./run.sh; echo more >> data/large.bin; mkdir data/mine; ln -s / top; ln -s /etc/passwd passwd; mkfifo pipe"
    assert user.run(made) == "ran\n"

    listed = files.entries(limit=2)
    kinds = {"data": "folder", "empty": "file", "passwd": "link", "pipe": "other", "run.sh": "file", "top": "link"}
    assert {name: each["kind"] for name, each in listed.items() if name[0] != "."} == kinds | {ODD: "file"}
    assert (listed["run.sh"]["modified_at"], listed["top"]["target"]) == ("2023-11-14T22:13:20Z", "/")
    assert files.get("/data//large.bin") == large + b"more\n"
    odd = files.try_get(ODD)
    assert (odd.content, odd.headers["content-type"]) == (b"odd", "application/octet-stream")
    assert odd.headers["content-disposition"].startswith("attachment; filename*=UTF-8''%EA%B2%B0")

    problem(files.try_get("../../etc/passwd"), 422)
    problem(files.try_get("passwd"), 409, "not_a_file")
    problem(files.try_get("pipe"), 409, "not_a_file")
    problem(files.try_get("data"), 409, "is_a_folder")
    problem(files.try_put("data", b"x"), 409, "is_a_folder")
    problem(files.try_get("missing"), 404, "no_such_file")
    for through_a_link in (files.try_get("top/etc/passwd"), files.try_list("top"), files.try_put("top/tmp/x", b"x")):
        problem(through_a_link, 409, "not_a_folder")
    problem(files.try_delete("top/tmp/x"), 409, "not_a_folder")
    problem(files.try_delete("/"), 422)
    files.put("passwd", b"in the link's place")
    assert files.entries()["passwd"]["kind"] == "file"

    assert user.act(f"{files.route}/measure")["used_bytes"] in range(len(large), len(large) + 10_000)
    for path in ("top", "data"):
        assert files.try_delete(path).status_code == 204
    assert not {"top", "data"} & set(files.entries())
    eventually(lambda: user.get(files.route)["used_bytes"], lambda used: used < 10_000)
    problem(Files(lab.admin, {"id": files.id}).try_list(""), 403, "owner_only")
    user.delete(f"{files.route}?forever=true")
    lab.wait_until_removed({"id": files.id})


@ON_LOCAL
def test_a_broken_upload_or_download_goes_on_and_spoils_nothing(lab):
    user = lab.researcher()
    files, data = user.files, os.urandom(3_000_000)
    files.put("model.pt", b"the old one")
    which = {"size": len(data), "modified": 1_700_000_000}

    def offset(**changed):
        return user.get(f"{files.route}/files/upload", path="model.pt", **which | changed)

    assert files.put("model.pt", data[:1_200_000], **which) == offset() | {"offset": 1_200_000, "done": False}
    assert files.get("model.pt") == b"the old one"
    assert offset(modified=1_700_000_001)["offset"] == 0
    assert "Only 1200000 bytes" in problem(files.try_put("model.pt", b"x", offset=2_000_000, **which), 409)
    problem(files.try_put("model.pt", data, offset=1_200_000, **which), 422)
    assert files.put("model.pt", iter([data[1_200_000:]]), offset=1_200_000, **which)["done"]
    assert offset() == {"size": len(data), "offset": len(data), "done": True}

    tag = files.try_get("model.pt").headers["etag"]
    rest = files.try_get("model.pt", {"Range": "bytes=1000000-", "If-Range": tag})
    assert (rest.status_code, rest.content) == (206, data[1_000_000:])
    assert files.try_get("model.pt", offset=2_999_999).content == data[-1:]
    files.put("model.pt", b"another")
    assert files.try_get("model.pt", {"Range": "bytes=3-", "If-Range": tag}).content == b"another"
    problem(files.try_get("model.pt", offset=8), 416)


@ON_LOCAL
def test_a_download_outlasts_its_file_growing_but_is_never_spliced_from_two_versions(lab):
    user = lab.researcher()
    user.files.put("last.pt", bytes(size := 40_000_000))

    def download_during(command):
        with user.http.stream("GET", f"{user.files.route}/files/content?path=last.pt") as unread:
            user.run(command)
            return unread.read()

    assert download_during("echo more >> last.pt") == bytes(size)
    for second in (1, 2):  # larger than it was, and then of the same size
        with pytest.raises(httpx.RemoteProtocolError):
            download_during(f"head -c {size + 1000} /dev/urandom > last.pt; touch -d @{second} last.pt")


@ON_LOCAL
def test_a_full_volume_takes_no_upload_until_it_has_grown(lab):
    user = lab.researcher()
    files = Files(user, user.create("/volumes", name="small", size="2Mi"))
    files.put("first", bytes(1_500_000))
    assert "ocean volume grow" in problem(files.try_put("second", bytes(1_500_000)), 409, "volume_full")
    problem(user.http.patch(files.route, json={"size": "1Mi"}), 422, "cannot_shrink")
    problem(user.http.patch(files.route, json={"size": "900Gi"}), 422, "volume_too_large")
    assert user.send("PATCH", files.route, 200, json={"size": "4Mi"})["size"] == "4Mi"
    assert user.get("/me/storage")["used_bytes"] == 4 << 20
    files.put("second", bytes(1_500_000))


def test_a_colleague_reads_a_shared_volume_but_not_its_owners_home_until_that_ends(lab):
    owner, reader = lab.researcher("Owner"), lab.researcher()
    owner.files.put("weights", b"shared")
    theirs = Files(reader, {"id": owner.files.id})
    problem(theirs.try_list(""), 404)
    problem(owner.http.post(f"{theirs.route}/readers", json={"email": "nobody@example.org"}), 422, "unknown_user")
    assert owner.act(f"{theirs.route}/readers", email=reader.email)["readers"][0]["id"] == reader.id
    seen = reader.get(theirs.route)
    assert (seen["full_name"], seen["read_only"], seen["readers"]) == ("Owner/home", True, [])

    # It starts before its owner has a home folder.
    looks = (
        "cd /root/volumes/home; cat weights; touch x; until [ -e go ]; do sleep 0.1; done; ls -A .home .ocean; echo end"
    )
    job = reader.job(f"{looks}; sleep 600", volumes=[reader.volume, "Owner/home"])
    reader.wait_for_output(job, b"Read-only")
    assert owner.files.try_delete(".home").status_code == 204
    owner.files.put(".home/.netrc", b"password")
    owner.files.put("go", b"")
    reader.wait_for_output(job, b"end")
    assert b"shared" in (output := reader.output(job, follow=False)) and b".netrc" not in output
    assert "uploads" in owner.files.entries(".ocean") and b"uploads" not in output

    assert theirs.get("weights") == b"shared" and not {".home", ".ocean"} & set(theirs.entries())
    problem(theirs.try_list(".ocean/uploads"), 403, "owner_only")
    problem(theirs.try_get(".home/.netrc"), 403, "owner_only")
    for writing in (theirs.try_put("x", b"x"), theirs.try_delete("weights"), theirs.try_snapshot(b"")):
        problem(writing, 403, "read_only")
    own_folder = reader.workload_body(command="true", volumes=["Owner/home"], own_folder=True)
    problem(reader.http.post("/jobs", json=own_folder), 403, "read_only")
    problem(reader.http.delete(theirs.route), 403)
    problem(reader.http.patch(theirs.route, json={"size": "1Gi"}), 403)
    problem(reader.http.post(f"{theirs.route}/readers", json={"email": owner.email}), 403)
    problem(owner.http.delete(theirs.route), 409, "volume_in_use")

    owner.delete(f"{theirs.route}/readers/{reader.id}")
    assert "no longer shares" in reader.wait(job, "cancelled")["reason"]
    problem(theirs.try_get("weights"), 404)
    problem(reader.http.post(f"/jobs/{job['id']}/retry"), 409, "volume_not_shared")


@ON_LOCAL
def test_an_admin_lists_datasets_that_exist_and_users_find_them_where_the_list_says(lab):
    (folder := lab.data / "datasets/vision/digits").mkdir(parents=True)
    (folder / "labels").write_text("0123456789")
    problem(lab.admin.http.post("/datasets", json={"name": "absent"}), 422, "no_such_folder")
    problem(lab.admin.http.post("/datasets", json={"name": ".."}), 422)
    made = lab.admin.create("/datasets", name="Digits", folder="vision/digits", description="Ten classes")
    problem(lab.admin.http.post("/datasets", json={"name": "Digits", "folder": "vision"}), 409, "name_taken")
    user = lab.researcher()
    assert made in user.items("/datasets")
    assert user.run(f"cat {made['path']}/labels") == "0123456789"
    changed = lab.admin.send("PUT", f"/datasets/{made['id']}", 200, json={"name": "vision"})
    assert changed["path"] == "/dataset/vision"
    lab.admin.delete(f"/datasets/{made['id']}")
    assert made["id"] not in [each["id"] for each in user.items("/datasets")] and folder.is_dir()
