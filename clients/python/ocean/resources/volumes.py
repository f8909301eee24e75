"""Volumes."""

from collections.abc import Iterator

from ocean import lookup
from ocean.models import Volume, VolumeStatus
from ocean.polling import poll
from ocean.resources import Resource
from ocean.transport import segment


class Volumes(Resource):
    def create(self, name: str, size: str | int, *, idempotency_key: str | None = None) -> Volume:
        return self._http.create(Volume, "/volumes", {"name": name, "size": size}, idempotency_key)

    def list(
        self, *, name: str | None = None, status: str | None = None, search: str | None = None, all: bool = False
    ) -> Iterator[Volume]:
        return self._http.pages(Volume, "/volumes", name=name, status=status, q=search, all=all)

    def get(self, id: str) -> Volume:
        return self._http.get(Volume, f"/volumes/{segment(id)}")

    def find(self, name_or_id: str) -> Volume:
        return lookup.newest(name_or_id, "Volume", self.get, lambda name: self.list(name=name))

    def wait(self, id: str, timeout: float | None = None) -> Volume:
        """Until it is bound. Some storage binds a Volume only when a workload first mounts it."""
        states = poll(lambda: self.get(id), f"Volume {id}", timeout)
        return next(volume for volume in states if volume.status is VolumeStatus.BOUND)

    def delete(self, id: str) -> None:
        self._http.act("DELETE", f"/volumes/{segment(id)}")
