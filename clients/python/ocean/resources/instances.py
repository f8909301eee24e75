"""Instances."""

from collections.abc import Iterator, Mapping, Sequence

from ocean import lookup
from ocean.models import Instance, Status
from ocean.polling import poll
from ocean.resources import Resource
from ocean.transport import Body, given, segment


def workload_body(
    name: str, type: str, volumes: str | Sequence[str], image: str | None, env: Mapping[str, str] | None
) -> Body:
    names = [volumes] if isinstance(volumes, str) else list(volumes)
    return given(name=name, type=type, volumes=names, image=image, env=dict(env or {}))


class Instances(Resource):
    def create(
        self,
        name: str,
        *,
        type: str,
        volumes: str | Sequence[str],
        image: str | None = None,
        env: Mapping[str, str] | None = None,
        idempotency_key: str | None = None,
    ) -> Instance:
        body = workload_body(name, type, volumes, image, env)
        return self._http.create(Instance, "/instances", body, idempotency_key)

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

    def set_password(self, id: str, password: str | None = None) -> Instance:
        """A new random one when none is given."""
        return self._http.post(Instance, f"/instances/{segment(id)}/password", given(password=password))

    def delete(self, id: str) -> None:
        self._http.act("DELETE", f"/instances/{segment(id)}")
