"""Ocean as the chart runs it, but in processes beside the test cluster, on a small disk of its own."""

import json
import secrets
import shutil
import subprocess
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from ocean_deploy import bus_users
from ocean_deploy.prerequisites import SYSTEM_PATH
from ocean_shared.contracts.messages import SERVICES
from tests.chaos import parts
from tests.lab.lab import Lab
from tests.lab.programs import LocalPostgresql, free_ports
from tests.lab.waiting import eventually


class Fleet(Lab):
    def __init__(self, folder, cluster, replicas):
        super().__init__(folder, cluster)
        self.replicas = replicas
        self.parts = []
        ports = free_ports(replicas + 9)
        self.urls = [f"http://127.0.0.1:{port}" for port in ports[:replicas]]
        nodes = 3 if replicas > 1 else 1
        self._nats_ports = list(zip(ports[-3:], ports[-6:-3], ports[-9:-6], strict=True))[:nodes]
        self.nats_url = ",".join(f"nats://127.0.0.1:{port}" for port, *_ in self._nats_ports)

    @property
    def url(self):
        return self.urls[0]

    def named(self, name):
        return [part for part in self.parts if part.name == name]

    def is_ready(self, url):
        try:
            return httpx.get(f"{url}/readyz", trust_env=False, timeout=15).status_code == 200
        except httpx.TransportError:
            return False

    def wait_until_whole(self):
        eventually(lambda: [part.log.name for part in self.parts if part.state == "starting"], lambda s: not s, 180)
        eventually(lambda: all(map(self.is_ready, self.urls)), seconds=120)

    @contextmanager
    def running(self):
        with ExitStack() as stack:
            self.disk = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="disk.")))
            subprocess.run(["mount", "-t", "tmpfs", "-o", "size=600m,mode=755", "disk", self.disk], check=True)
            stack.callback(subprocess.run, ["umount", "--lazy", self.disk], check=True)
            stack.callback(
                self.cluster.kubectl, "delete", "namespace", self.namespace, "--wait=false", "--ignore-not-found"
            )
            self._add_services(self._add_postgresql(), self._link_to_the_cluster(stack))
            self._add_nats()
            for part in self.parts:
                part.start()
                stack.callback(part.kill)
            done = threading.Event()
            for watch in (self._keep, *(part.keep_probing for part in self.named("nats"))):
                (thread := threading.Thread(target=watch, args=(done,))).start()
                stack.callback(thread.join)
            stack.callback(done.set)
            self.wait_until_whole()
            self.furnish()
            yield self

    def _keep(self, done):
        while not done.wait(0.5):
            for part in self.parts:
                part.revive()
            if any(part.vain_restarts > 1 for part in self.named("nats")):
                self._heal_the_bus()

    def _heal_the_bus(self):
        """What the guide tells an admin to do when a restart does not heal a node."""
        with ExitStack() as stack:
            for part in self.named("nats"):
                if not part.lock.acquire(blocking=False):
                    return
                stack.callback(part.lock.release)
            print("A NATS node's store is damaged, so all are emptied.", flush=True)
            self.empty_the_bus()

    def empty_the_bus(self):
        """For whoever holds its nodes' locks. They are started again once those are free."""
        for part in self.named("nats"):
            part.kill()
            part.vain_restarts = 0
        for store in self.disk.glob("nats-*"):
            shutil.rmtree(store)

    def _link_to_the_cluster(self, stack):
        config = json.loads(self.cluster.kubectl("config", "view", "--flatten", "--minify", "-o", "json"))
        api = urlsplit(config["clusters"][0]["cluster"]["server"])
        self.api = parts.Link(api.hostname, api.port)
        stack.callback(self.api.close)
        config["clusters"][0]["cluster"]["server"] = f"https://{api.hostname}:{self.api.port}"
        (self.folder / "kubeconfig").write_text(json.dumps(config))
        return self.folder / "kubeconfig"

    def _add_postgresql(self):
        (self.disk / "postgresql").mkdir()
        server = LocalPostgresql(self.disk / "postgresql", ["max_wal_size=128MB"])
        self.parts.append(parts.Part("postgresql", self.folder / "postgresql.log", server.spawn))
        return f"{server.url}/ocean_{{service}}"

    def _add_nats(self):
        routes = [f"nats://127.0.0.1:{port}" for _, port, _ in self._nats_ports]
        for number, (port, route, health) in enumerate(self._nats_ports):
            config = {"server_name": f"nats-{number}", "listen": f"127.0.0.1:{port}", "ping_interval": "2s"}
            config |= {"jetstream": {"store_dir": str(self.disk / f"nats-{number}"), "max_file_store": 2**33}}
            config |= {"authorization": {"users": bus_users.users(lambda name: name)}, "ping_max": 2}
            config["http"] = f"127.0.0.1:{health}"
            if len(routes) > 1:
                config["cluster"] = {"name": "ocean", "listen": f"127.0.0.1:{route}", "routes": routes}
            (self.folder / f"nats-{number}.conf").write_text(json.dumps(config))
            command = [shutil.which("nats-server", path=SYSTEM_PATH), "-c", f"nats-{number}.conf"]
            self.parts.append(parts.program("nats", self.folder / f"nats-{number}.log", command))
            self.parts[-1].probe = f"http://127.0.0.1:{health}/healthz"

    def _add_services(self, database_url, kubeconfig):
        env = self.server.env | {"KUBECONFIG": str(kubeconfig), "OCEAN_KIT_IMAGE": self.cluster.kit_image}
        env |= {"OCEAN_RUNTIME": "kubernetes", "OCEAN_DATA": str(self.disk / "data")}
        env |= {"OCEAN_DATABASE_URL": database_url, "OCEAN_SECRET_KEY": secrets.token_hex(16)}
        env |= {"OCEAN_NATS_URL": self.nats_url, "OCEAN_NATS_REPLICAS": str(len(self._nats_ports))}
        for number, url in enumerate(self.urls):
            for name in (*SERVICES, "gateway"):
                own = {"OCEAN_NATS_USER": name, "OCEAN_NATS_PASSWORD": name, "OCEAN_PORT": url.rpartition(":")[2]}
                self.parts.append(parts.service(name, number, self.folder, env | own))
