"""A Job through Ocean, beside a bare pod of the same size."""

import base64
import random
import ssl
import time

import httpx
import yaml

from tests.benchmarks.figures import Figure, to_first_line
from tests.benchmarks.on_local import megabytes
from tests.cluster.handle import Cluster, NoCluster
from tests.lab.lab import Lab
from tests.lab.waiting import eventually


def api_of(cluster):
    config = yaml.safe_load(cluster.kubectl("config", "view", "--minify", "--flatten"))
    server, user = config["clusters"][0]["cluster"], config["users"][0]["user"]
    trust = ssl.create_default_context(cadata=base64.b64decode(server["certificate-authority-data"]).decode())
    headers = {"Authorization": f"Bearer {user['token']}"}
    return httpx.Client(base_url=server["server"], verify=trust, headers=headers, trust_env=False)


def bare_pod(api, namespace, name):
    pods = f"/api/v1/namespaces/{namespace}/pods"
    container = {"name": "main", "image": "busybox", "imagePullPolicy": "IfNotPresent", "command": ["echo", "hello"]}
    container["resources"] = {"limits": {"cpu": "1", "memory": "128Mi"}}
    began = time.perf_counter()
    api.post(pods, json={"metadata": {"name": name}, "spec": {"restartPolicy": "Never", "containers": [container]}})
    while api.get(f"{pods}/{name}/log").text != "hello\n":
        assert time.perf_counter() - began < 60
        time.sleep(0.02)
    took = time.perf_counter() - began
    api.delete(f"{pods}/{name}")
    eventually(lambda: api.get(f"{pods}/{name}").status_code == 404)
    return took


def measure(folder):
    try:
        cluster = Cluster.connect()
    except NoCluster as why:
        yield f"NOT MEASURED ON KUBERNETES: {why}"
        return
    dice, api = random.Random(1), api_of(cluster)
    with Lab(folder, cluster).running() as lab:
        lab.admin.create("/instance-types", name="bench", cpus=1, memory="128Mi")
        user = lab.researcher()
        user.run("true")  # the images are pulled and the Volume is bound
        jobs, pods = [], []
        for number in range(25):
            # The kubelet looks at its pods once a second. Random pauses keep either side from being in step with it.
            time.sleep(1 + dice.random())
            jobs.append(to_first_line(lab, user, type="bench"))
            time.sleep(1 + dice.random())
            pods.append(bare_pod(api, lab.namespace, f"bare-{number}"))
        yield Figure("submission to first line, Kubernetes", jobs, "a bare pod", pods, 0.5, above_floor=True)
        size = megabytes(lab.server.process.pid, lab.server.nats_pid())
        yield f"ocean up with NATS, Kubernetes, after those Jobs: {size:.0f} MB; target 300 MB"
