"""Jobs and Instances through Ocean, beside bare pods of the same size: `kubernetes [DRAINED_AT_ONCE]`."""

import base64
import itertools
import json
import random
import socket
import ssl
import statistics
import sys
import time
from contextlib import suppress

import httpx
import yaml

from tests.benchmarks.figures import Figure, megabytes, timed, to_first_line, verdict
from tests.cluster.handle import Cluster, NoCluster
from tests.e2e.page import listening
from tests.lab.lab import Lab
from tests.lab.waiting import eventually

JOBS, INSTANCES, DRAINED = 15, 15, 100
ONE_CPU = {"cpu": "1", "memory": "128Mi"}
ONE_GPU = {"cpu": "250m", "memory": "128Mi", "nvidia.com/gpu": "1"}


def api_of(cluster):
    config = yaml.safe_load(cluster.kubectl("config", "view", "--minify", "--flatten"))
    server, user = config["clusters"][0]["cluster"], config["users"][0]["user"]
    trust = ssl.create_default_context(cadata=base64.b64decode(server["certificate-authority-data"]).decode())
    headers = {"Authorization": f"Bearer {user['token']}"}
    return httpx.Client(base_url=server["server"], verify=trust, headers=headers, trust_env=False)


def soon(look):
    """As `eventually`, but often enough to be timed."""
    deadline = time.monotonic() + 60
    while not look():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def answers(host, port):
    with suppress(OSError), socket.create_connection((host, port), 0.05):
        return True
    return False


class BarePods:
    def __init__(self, cluster, namespace, image):
        self.api, self.image = api_of(cluster), image
        self.pods, self.services = (f"/api/v1/namespaces/{namespace}/{kind}" for kind in ("pods", "services"))
        self.names = (f"bare-{number}" for number in itertools.count())

    def start(self, name, command, size):
        container = {"name": "main", "image": self.image, "command": command, "resources": {"limits": size}}
        spec = {"restartPolicy": "Never", "containers": [container]}
        pod = {"metadata": {"name": name, "labels": {"bare": name}}, "spec": spec}
        self.api.post(self.pods, json=pod).raise_for_status()

    def remove(self, name):
        self.api.delete(f"{self.pods}/{name}", params={"gracePeriodSeconds": 0}).raise_for_status()

    def to_first_line(self):
        name, began = next(self.names), time.perf_counter()
        self.start(name, ["echo", "hello"], ONE_CPU)
        soon(lambda: self.api.get(f"{self.pods}/{name}/log").text == "hello\n")
        took = time.perf_counter() - began
        self.remove(name)
        return took

    def to_open_port(self, host):
        """Of a server behind a NodePort of its own, as an Instance's is."""
        name, began = next(self.names), time.perf_counter()
        spec = {"type": "NodePort", "selector": {"bare": name}, "ports": [{"port": 2222}]}
        service = self.api.post(self.services, json={"metadata": {"name": name}, "spec": spec}).json()
        self.start(name, ["httpd", "-f", "-p", "2222"], ONE_CPU)
        soon(lambda: answers(host, service["spec"]["ports"][0]["nodePort"]))
        took = time.perf_counter() - began
        self.api.delete(f"{self.services}/{name}")
        self.remove(name)
        return took

    def drain(self, at_once):
        """Each is removed, and the next made, as soon as a watch tells that its container has ended."""
        waiting, running = [next(self.names) for _ in range(DRAINED)], set()

        def fill():
            while waiting and len(running) < at_once:
                running.add(name := waiting.pop())
                self.start(name, ["true"], ONE_GPU)

        query = {"watch": True, "labelSelector": "bare", "resourceVersion": 0}
        with self.api.stream("GET", self.pods, params=query, timeout=60) as watch:
            fill()
            for line in watch.iter_lines():
                pod = json.loads(line)["object"]
                name, [container] = pod["metadata"]["name"], pod["status"].get("containerStatuses", [{"state": {}}])
                ended = container["state"].get("terminated")
                if name in running and (ended or pod["status"]["phase"] == "Failed"):
                    running.remove(name)
                    self.remove(name)
                    if not ended or ended["exitCode"]:  # its node still counted the pod before it
                        waiting.append(next(self.names))
                    fill()
                    if not running:
                        return
        raise AssertionError("The watch on the bare pods ended early.")


def to_login(lab, user):
    """From the request to the end of a command over SSH; how long a further login takes; and the host."""
    with listening(lab, user) as page:
        began = time.perf_counter()
        instance = user.instance(type="bench")
        page.refetch_until("instances", lambda: user.look(instance), lambda seen: seen["status"] == "running")
        user.ssh(instance := user.look(instance), "true")
        took = time.perf_counter() - began
    again = timed(lambda: user.ssh(instance, "true"))
    user.delete(f"/instances/{instance['id']}")
    lab.wait_until_removed(instance)
    return took, again, instance["ssh"]["host"]


def drain(user):
    jobs = [user.job(["true"], type="gpu1") for _ in range(DRAINED)]
    eventually(lambda: user.look(jobs[-1])["ended_at"], seconds=600)
    eventually(lambda: not user.get("/jobs", active=True, limit=1)["items"])


def measure(folder):
    try:
        cluster = Cluster.connect()
    except NoCluster as why:
        yield f"NOT MEASURED ON KUBERNETES: {why}"
        return
    dice = random.Random(1)

    def pause():
        """The kubelet looks at its pods once a second. This keeps either side from being in step with it."""
        time.sleep(0.5 + dice.random())

    quota = sys.argv[2] if sys.argv[2:] else "1000"
    with Lab(folder, cluster, {"OCEAN_DEFAULT_GPUS": quota}).running() as lab:
        lab.admin.create("/instance-types", name="bench", cpus=1, memory="128Mi")
        user = lab.researcher()
        user.add_key()
        first = user.wait(user.job("true"), "succeeded")  # the images are pulled and the Volume is bound
        # By digest, or the kubelet would ask the registry at each start.
        image = lab.admin.create("/images", name="pinned", reference=f"busybox@{first['image_digest']}", default=True)
        bare = BarePods(cluster, lab.namespace, image["reference"])
        jobs, pods = [], []
        for _ in range(JOBS):
            pause()
            jobs.append(to_first_line(lab, user, type="bench"))
            pause()
            pods.append(bare.to_first_line())
        yield Figure("submission to first line, Kubernetes", jobs, "a bare pod", pods, 0.3, above_floor=True)

        instances, servers = [], []
        for _ in range(INSTANCES):
            pause()
            took, login, host = to_login(lab, user)
            instances.append(took)
            pause()
            servers.append(bare.to_open_port(host) + login)
        floor = "a bare pod's open NodePort and one login"
        yield Figure("request to SSH login, Kubernetes", instances, floor, servers, 0.3, above_floor=True)
        yield f"that is {statistics.median(instances) - statistics.median(pods):.2f} s over a bare pod's first line"

        gpus = sum(pool["total"] for node in user.get("/cluster")["nodes"] for pool in node["gpus"])
        at_once = min(gpus, int(quota))
        floor_rate = DRAINED / timed(lambda: bare.drain(at_once))
        time.sleep(5)  # the kubelets clear up
        rate = DRAINED / timed(lambda: drain(user))
        assert {job["status"] for job in user.items("/jobs")} == {"succeeded"}
        yield (
            f"{DRAINED} trivial Jobs drained, {at_once} at a time, Kubernetes: {rate:.2f} a second; "
            f"{rate / floor_rate:.0%} of bare pods' {floor_rate:.2f}; "
            f"target 90%: {verdict(rate >= 0.9 * floor_rate)}"
        )
        size = megabytes(lab.server.process.pid, lab.server.nats_pid())
        yield f"ocean up with NATS, Kubernetes, after those Jobs: {size:.0f} MB; target 250 MB: {verdict(size < 250)}"
