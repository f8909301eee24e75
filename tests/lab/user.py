"""Someone who uses Ocean over HTTP, and with the real ssh."""

import itertools
import os
import subprocess
from datetime import date, timedelta

import httpx

from tests.lab.files import Files
from tests.lab.waiting import eventually

ENDED = ("succeeded", "failed", "cancelled", "stopped")
_numbers = itertools.count()


def problem(response, status, code=None):
    """The detail of a refusal, checked to be a whole RFC 9457 problem."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    body = response.json()
    assert body["status"] == status and body["title"] and body["detail"]
    assert body["code"] == (code or body["code"]), body
    return body["detail"]


class User:
    def __init__(self, url, folder, email=None, password=None, token=None, address=None):
        transport = httpx.HTTPTransport(verify=False, local_address=address)
        self.http = httpx.Client(base_url=f"{url}/api/v1", timeout=60, trust_env=False, transport=transport)
        self.folder = folder
        self.email, self.password, self.token, self.id = email, password, token, None
        self.key = None
        self._volume = None
        if token:
            self.http.headers["Authorization"] = f"Bearer {token}"

    def sign_in(self):
        self.token = self.create("/sessions", email=self.email, password=self.password)["token"]
        self.http.headers["Authorization"] = f"Bearer {self.token}"
        self.id = self.get("/me")["id"]
        return self

    def send(self, method, path, status, **options):
        response = self.http.request(method, path, **options)
        assert response.status_code == status, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def get(self, path, /, **params):
        return self.send("GET", path, 200, params=params)

    def items(self, path, /, **params):
        page = self.get(path, **params)
        return page["items"] + (self.items(path, **params | {"after": page["next"]}) if page["next"] else [])

    def create(self, path, /, **body):
        return self.send("POST", path, 201, json=body)

    def act(self, path, /, **body):
        return self.send("POST", path, 200, json=body or None)

    def delete(self, path):
        self.send("DELETE", path, 204)

    @property
    def volume(self):
        """The name of the Volume that their workloads get by default."""
        self._volume = self._volume or self.create("/volumes", name="home", size="64Mi")
        return self._volume["name"]

    @property
    def files(self):
        """Of that Volume."""
        return self.volume and Files(self, self._volume)

    def workload_body(self, **fields):
        body = {"name": f"work-{next(_numbers)}", "type": "cpu"} | fields
        return body if "volumes" in body else body | {"volumes": [self.volume]}

    def job(self, command, **fields):
        return self.create("/jobs", **self.workload_body(command=command, **fields))

    def instance(self, **fields):
        return self.create("/instances", **self.workload_body(**fields))

    def look(self, workload):
        return self.get(f"/{workload['kind']}s/{workload['id']}")

    def wait(self, workload, status):
        seen = eventually(lambda: self.look(workload), lambda seen: seen["status"] in (status, *ENDED))
        assert seen["status"] == status, f"{seen['status']}: {seen['reason']}"
        return seen

    def wait_for_reason(self, workload, words):
        return eventually(lambda: self.look(workload), lambda seen: words in seen["reason"])

    def output(self, job, **params):
        """All of it, to the Job's end."""
        response = self.http.get(f"/jobs/{job['id']}/logs", params={"follow": True} | params)
        assert response.status_code == 200, response.text
        return response.content

    def wait_for_output(self, job, text):
        eventually(lambda: self.output(job, follow=False), lambda output: text in output)

    def run(self, command, **fields):
        """The output of a Job that succeeds."""
        job = self.job(command, **fields)
        output = self.output(job).decode()
        assert (ended := self.wait_until_ended(job))["status"] == "succeeded", (ended, output)
        return output

    def wait_until_ended(self, workload):
        return eventually(lambda: self.look(workload), lambda seen: seen["status"] in ENDED)

    def wait_for_gpus_in_use(self, gpus):
        eventually(lambda: self.get("/me/quota")["gpus_in_use"], lambda held: held == gpus)

    def request_gpus(self, gpus, first_day=0, last_day=7):
        today = date.fromisoformat(self.get("/me/quota")["today"])
        start, end = (str(today + timedelta(days)) for days in (first_day, last_day))
        return self.create("/quota-requests", gpus=gpus, start=start, end=end, reason="A deadline")

    def add_key(self):
        self.key = self.folder / f"key-{next(_numbers)}"
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.key], check=True)
        return self.create("/me/ssh-keys", public_key=self.key.with_suffix(".pub").read_text())

    def openssh_command(self, program, instance, by_password=False):
        """With the host key pinned, and with their newest key or else the password."""
        ssh = instance["ssh"]
        known_hosts = self.folder / f"known-{instance['id']}"
        known_hosts.write_text(f"[{ssh['host']}]:{ssh['port']} {ssh['host_key']}\n")
        options = {"Port": ssh["port"], "UserKnownHostsFile": known_hosts, "StrictHostKeyChecking": "yes"}
        options |= {"LogLevel": "ERROR", "ConnectTimeout": 20, "IdentityAgent": "none"}
        if by_password:
            options |= {"PubkeyAuthentication": "no", "NumberOfPasswordPrompts": 1}
        else:
            options |= {"IdentityFile": self.key, "IdentitiesOnly": "yes", "BatchMode": "yes"}
        return [program, "-F", "/dev/null", *(f"-o{name}={value}" for name, value in options.items())]

    def openssh(self, program, instance, *arguments, password=None, input=b""):
        env = dict(os.environ)
        if password:
            askpass = self.folder / "askpass"
            askpass.write_text('#!/bin/sh\nprintf "%s\\n" "$THE_PASSWORD"\n')
            askpass.chmod(0o700)
            env |= {"SSH_ASKPASS": str(askpass), "SSH_ASKPASS_REQUIRE": "force", "THE_PASSWORD": password}
        command = [*self.openssh_command(program, instance, bool(password)), *arguments]
        return subprocess.run(command, input=input, capture_output=True, env=env, timeout=60)

    def try_ssh(self, instance, command="true", **how):
        return self.openssh("ssh", instance, f"root@{instance['ssh']['host']}", command, **how)

    def ssh(self, instance, command, **how):
        done = self.try_ssh(instance, command, **how)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()
