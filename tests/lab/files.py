"""A Volume's files and snapshots, as a script reaches them over HTTP."""

import hashlib
import io
import json
import tarfile


def pack(contents, send=True, kinds=None):
    """A snapshot's tar file, made here from its description in the manual."""
    digests = {path: hashlib.sha256(data).hexdigest() for path, data in contents.items()}
    listed = sorted([path, (kinds or {}).get(path, "f"), digests[path], len(contents[path])] for path in contents)
    members = {"manifest": json.dumps(listed, separators=(",", ":")).encode()}
    members |= {digests[path]: data for path, data in contents.items() if send is True or path in (send or ())}
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as tar:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return packed.getvalue()


class Files:
    def __init__(self, user, volume):
        self.user = user
        self.id = volume["id"]
        self.route = f"/volumes/{self.id}"

    def try_put(self, path, content, **params):
        return self.user.http.put(f"{self.route}/files/content", params={"path": path} | params, content=content)

    def put(self, path, content, **params):
        answer = self.try_put(path, content, **params)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def try_get(self, path, headers=None, **params):
        return self.user.http.get(f"{self.route}/files/content", params={"path": path} | params, headers=headers)

    def get(self, path):
        answer = self.try_get(path)
        assert answer.status_code == 200, answer.text
        return answer.content

    def try_list(self, path):
        return self.user.http.get(f"{self.route}/files", params={"path": path})

    def entries(self, path="", **params):
        return {entry["name"]: entry for entry in self.user.items(f"{self.route}/files", path=path, **params)}

    def try_delete(self, path):
        return self.user.http.delete(f"{self.route}/files", params={"path": path})

    def try_snapshot(self, body):
        return self.user.http.post(f"{self.route}/snapshots", content=body)

    def snapshot(self, contents, **how):
        return self.user.send("POST", f"{self.route}/snapshots", 201, content=pack(contents, **how))
