"""Jobs and sweeps."""

from collections.abc import Iterator, Mapping, Sequence

from ocean import lookup
from ocean.models import Job, Sweep
from ocean.polling import poll
from ocean.resources import Resource
from ocean.resources.instances import workload_body
from ocean.resources.logs import Log
from ocean.transport import Body, segment


def _job_body(workload: Body, command: str | Sequence[str], preemptible: bool) -> Body:
    return {**workload, "command": command if isinstance(command, str) else list(command), "preemptible": preemptible}


class Jobs(Resource):
    def submit(
        self,
        name: str,
        command: str | Sequence[str],
        *,
        type: str,
        volumes: str | Sequence[str],
        image: str | None = None,
        env: Mapping[str, str] | None = None,
        preemptible: bool = False,
        idempotency_key: str | None = None,
    ) -> Job:
        """`command` is a shell line, or an argument list that no shell reads."""
        body = _job_body(workload_body(name, type, volumes, image, env), command, preemptible)
        return self._http.create(Job, "/jobs", body, idempotency_key)

    def list(
        self,
        *,
        name: str | None = None,
        status: str | None = None,
        active: bool | None = None,
        sweep: str | None = None,
        search: str | None = None,
        all: bool = False,
    ) -> Iterator[Job]:
        return self._http.pages(Job, "/jobs", name=name, status=status, active=active, sweep=sweep, q=search, all=all)

    def get(self, id: str) -> Job:
        return self._http.get(Job, f"/jobs/{segment(id)}")

    def find(self, name_or_id: str) -> Job:
        """A name means your newest Job of that name."""
        return lookup.newest(name_or_id, "Job", self.get, lambda name: self.list(name=name))

    def watch(self, id: str, timeout: float | None = None) -> Iterator[Job]:
        """Its state, at least once a second, for as long as you read."""
        return poll(lambda: self.get(id), f"Job {id}", timeout)

    def wait(self, id: str, timeout: float | None = None) -> Job:
        """Until it has ended, in whatever way."""
        return next(job for job in self.watch(id, timeout) if job.status.ended)

    def logs(self, id: str, *, offset: int = 0, follow: bool = False) -> Log:
        """Its output as written, in pieces of bytes. With `follow`, until the Job ends."""
        return Log(self._http, id, offset, follow)

    def cancel(self, id: str, reason: str = "") -> Job:
        return self._http.post(Job, f"/jobs/{segment(id)}/cancel", {"reason": reason})

    def delete(self, id: str) -> None:
        """Cancels it if it has not ended, and deletes its record and output."""
        self._http.act("DELETE", f"/jobs/{segment(id)}")


class Sweeps(Resource):
    def submit(
        self,
        name: str,
        command: str | Sequence[str],
        *,
        repeat: int,
        type: str,
        volumes: str | Sequence[str],
        image: str | None = None,
        env: Mapping[str, str] | None = None,
        preemptible: bool = False,
        idempotency_key: str | None = None,
    ) -> Sweep:
        body = _job_body(workload_body(name, type, volumes, image, env), command, preemptible)
        return self._http.create(Sweep, "/sweeps", {**body, "repeat": repeat}, idempotency_key)

    def get(self, id: str) -> Sweep:
        return self._http.get(Sweep, f"/sweeps/{segment(id)}")

    def find(self, name_or_id: str) -> Sweep:
        """A name means your newest sweep of that name."""
        return lookup.newest(name_or_id, "sweep", self.get, self._named)

    def jobs(self, id: str) -> list[Job]:
        """In the order of their indexes."""
        return sorted(self._http.pages(Job, "/jobs", sweep=id), key=lambda job: job.index or 0)

    def wait(self, id: str, timeout: float | None = None) -> Sweep:
        """Until all of its Jobs have ended."""
        states = poll(lambda: self.get(id), f"sweep {id}", timeout)
        return next(sweep for sweep in states if all(status.ended for status, count in sweep.jobs.items() if count))

    def cancel(self, id: str, reason: str = "") -> Sweep:
        return self._http.post(Sweep, f"/sweeps/{segment(id)}/cancel", {"reason": reason})

    def _named(self, name: str) -> Iterator[Sweep]:
        # Sweeps have no list of their own, but their Jobs bear their name.
        return (self.get(job.sweep) for job in self._http.pages(Job, "/jobs", name=name) if job.sweep)
