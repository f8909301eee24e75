"""A running Ocean with an admin, small instance types, and as many researchers as a test wants."""

import itertools
import json
import secrets
from contextlib import closing, contextmanager, nullcontext
from ipaddress import ip_address

from tests.lab.server import ADMIN, FIRST_ADMIN, QUICK_HASHES, Server
from tests.lab.user import User
from tests.lab.waiting import eventually

TYPES = {"cpu": 0, "gpu1": 1, "gpu2": 2}
_numbers = itertools.count()


class Lab:
    """On `local` with simulated GPUs, or on the given cluster. On SQLite, or on the given server."""

    def __init__(self, folder, cluster=None, env=None, gpus="A100-80GB:4", postgresql=None):
        self.postgresql = postgresql
        self.folder = folder
        self.data = folder / "data"
        self.cluster = cluster
        self.runtime = "kubernetes" if cluster else "local"
        self.namespace = f"ocean-test-{secrets.token_hex(3)}"
        arguments = ["up", "--data", self.data, "--runtime", self.runtime]
        env = FIRST_ADMIN | QUICK_HASHES | (env or {})
        if cluster:
            arguments += ["--registry", cluster.registry]
            env.setdefault("OCEAN_NODE_AGENTS", "false")  # each Lab's would start a pod on every node
            env.setdefault("OCEAN_MEASURE_SECONDS", "86400")  # and this a pod for every Volume
            env |= {"KUBECONFIG": str(cluster.kubeconfig), "OCEAN_NAMESPACE": self.namespace}
        else:
            arguments += ["--simulate-gpus", gpus]
        self.server = Server(arguments, folder / "ocean.log", env)

    @property
    def url(self):
        return self.server.url

    @contextmanager
    def running(self):
        with self.postgresql.databases() if self.postgresql else nullcontext() as url:
            self.server.env |= {"OCEAN_DATABASE_URL": url} if url else {}
            self.server.start()
            try:
                self.furnish()
                yield self
            finally:
                self._close()

    def furnish(self):
        self.admin = User(self.url, self.folder, **ADMIN).sign_in()
        for name, gpus in TYPES.items():
            self.admin.create("/instance-types", name=name, cpus=0.25, memory="128Mi", gpus=gpus)
        if self.cluster:
            self.admin.create("/images", name="busybox", reference="busybox", default=True)

    def visitor(self, token=None):
        return User(self.url, self.folder, token=token)

    def sign_up(self, name=None):
        number = next(_numbers)
        user = User(self.url, self.folder, f"researcher{number}@example.org", f"password number {number}")
        # Each from an address of their own, as one address may sign up only so many.
        guest = User(self.url, self.folder, address=str(ip_address("127.1.0.1") + number))
        with closing(guest.http):
            body = {"email": user.email, "name": name or f"Researcher {number}", "password": user.password}
            user.id = guest.create("/users", **body)["id"]
        return user

    def newcomer(self, name=None):
        """Signed up and in, and not approved."""
        return self.sign_up(name).sign_in()

    def researcher(self, name=None, gpus=None):
        user = self.newcomer(name)
        self.admin.act(f"/users/{user.id}/approve")
        if gpus:
            self.admin.act(f"/quota-requests/{user.request_gpus(gpus)['id']}/approve")
        return user

    def end_workloads(self):
        for sweep in self.admin.items("/sweeps", all=True):
            if not sweep["ended_at"]:
                self.admin.http.post(f"/sweeps/{sweep['id']}/cancel")
        for job in self.admin.items("/jobs", all=True, active=True):
            self.admin.http.post(f"/jobs/{job['id']}/cancel")
        for instance in self.admin.items("/instances", all=True):
            self.admin.http.delete(f"/instances/{instance['id']}")

    def objects(self, kinds):
        """What the cluster has of Ocean's."""
        return json.loads(self.cluster.kubectl("get", kinds, "-n", self.namespace, "-o", "json"))["items"]

    def remains_of(self, thing):
        """All that the runtime still has of a workload or Volume."""
        if self.cluster:
            names = [item["metadata"]["name"] for item in self.objects("pods,services,secrets,persistentvolumeclaims")]
        else:
            names = [path.name for path in (self.data / "workloads/local").glob("*/*")]
        return [name for name in names if thing["id"] in name]

    def wait_until_removed(self, thing):
        eventually(lambda: self.remains_of(thing), lambda remains: not remains)

    def _close(self):
        try:
            if self.server.process.poll() is not None:
                self.server.start()
            if hasattr(self, "admin"):
                self.end_workloads()  # they would outlive the server
        finally:
            self.server.interrupt()
            if self.cluster:
                self.cluster.kubectl("delete", "namespace", self.namespace, "--wait=false")
