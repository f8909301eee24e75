"""Instances."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict, Unpack

from ocean import lookup, tunnel
from ocean.models import AppLink, Instance, Status
from ocean.polling import poll
from ocean.resources.monitor import Measured
from ocean.transport import Body, given, segment


class WorkloadOptions(TypedDict, total=False):
    image: str | None
    env: Mapping[str, str] | None
    gpu_model: str | None
    """`A100 or H100`, `40 GB or more`."""
    group: str | None
    """The name of the group of yours that it counts against."""


def listed(one_or_more: str | Sequence[str]) -> list[str]:
    return [one_or_more] if isinstance(one_or_more, str) else list(one_or_more)


def workload_body(name: str, type: str, volumes: str | Sequence[str], options: WorkloadOptions) -> Body:
    return {
        **given(**options),
        "name": name,
        "type": type,
        "volumes": listed(volumes),
        "env": dict(options.get("env") or {}),
    }


class Instances(Measured):
    _path = "/instances"

    def create(
        self,
        name: str,
        *,
        type: str,
        volumes: str | Sequence[str],
        idempotency_key: str | None = None,
        **options: Unpack[WorkloadOptions],
    ) -> Instance:
        return self._http.create(Instance, "/instances", workload_body(name, type, volumes, options), idempotency_key)

    def list(
        self,
        *,
        name: str | None = None,
        status: str | None = None,
        active: bool | None = None,
        search: str | None = None,
        all: bool = False,
    ) -> Iterator[Instance]:
        return self._http.pages(Instance, "/instances", name=name, status=status, active=active, q=search, all=all)

    def get(self, id: str) -> Instance:
        return self._http.get(Instance, f"/instances/{segment(id)}")

    def find(self, name_or_id: str) -> Instance:
        return lookup.newest(name_or_id, "Instance", self.get, lambda name: self.list(name=name))

    def watch(self, id: str, timeout: float | None = None) -> Iterator[Instance]:
        """Its state, at least once a second, for as long as you read."""
        return poll(lambda: self.get(id), f"Instance {id}", timeout)

    def wait(self, id: str, timeout: float | None = None) -> Instance:
        """Until it is running, stopped or failed."""
        return next(each for each in self.watch(id, timeout) if each.status not in (Status.QUEUED, Status.STARTING))

    def stop(self, id: str, reason: str = "") -> Instance:
        return self._http.post(Instance, f"/instances/{segment(id)}/stop", {"reason": reason})

    def start(self, id: str) -> Instance:
        return self._http.post(Instance, f"/instances/{segment(id)}/start")

    def change(self, id: str, *, type: str, gpu_model: str | None = None) -> Instance:
        """One that runs is stopped and started again, unless the new type would be refused."""
        body = given(type=type, gpu_model=gpu_model)
        return self._http.slow().write(Instance, "PATCH", f"/instances/{segment(id)}", body)

    def open(self, id: str, app: str | None = None, *, port: int | None = None, folder: str = "") -> AppLink:
        """A link, good for a minute, to `jupyterlab` or `tensorboard`, which is started if need be, or to a port."""
        body = given(app=app, port=port, folder=folder)
        return self._http.slow().post(AppLink, f"/instances/{segment(id)}/apps", body)

    def tunnel(self, id: str) -> tunnel.Tunnel:
        """A connection to its SSH server, by way of Ocean's own address."""
        return tunnel.Tunnel(self._http.url, self._http.token, id)

    def keep(self, id: str) -> None:
        """Takes back the warning of an idle Instance. Its idle time then counts from now."""
        self._http.act("POST", f"/instances/{segment(id)}/keep")

    def set_password(self, id: str, password: str | None = None) -> Instance:
        """A new random one when none is given."""
        return self._http.post(Instance, f"/instances/{segment(id)}/password", given(password=password))

    def delete(self, id: str) -> None:
        self._http.act("DELETE", f"/instances/{segment(id)}")
