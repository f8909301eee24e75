"""Sweeps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Unpack

from ocean import lookup
from ocean.models import Job, Status, Sweep, SweepStatus
from ocean.polling import poll
from ocean.resources import Resource
from ocean.resources.jobs import JobOptions, job_body
from ocean.transport import KEEP, Keep, changed, given, segment

Grid = Mapping[str, Sequence[str | float | bool]]


def at_rest(sweep: Sweep) -> bool:
    """Nothing more will happen to it unless someone acts."""
    if sweep.status is SweepStatus.HELD:
        return not (sweep.jobs.get(Status.STARTING) or sweep.jobs.get(Status.RUNNING))
    return all(status.ended for status, count in sweep.jobs.items() if count)


class Sweeps(Resource):
    def submit(
        self,
        name: str,
        command: str | Sequence[str],
        *,
        type: str,
        volumes: str | Sequence[str],
        repeat: int | None = None,
        grid: Grid | None = None,
        max_running: int | None = None,
        canary: bool = False,
        idempotency_key: str | None = None,
        **options: Unpack[JobOptions],
    ) -> Sweep:
        """A run for each combination of the `grid`, `repeat` times. A `canary` runs first, and must succeed."""
        values = grid and {key: [each] if isinstance(each, str) else list(each) for key, each in grid.items()}
        runs = given(repeat=repeat, grid=values, max_running=max_running, canary=canary)
        return self._http.slow().create(
            Sweep, "/sweeps", {**job_body(name, command, type, volumes, options), **runs}, idempotency_key
        )

    def get(self, id: str) -> Sweep:
        return self._http.get(Sweep, f"/sweeps/{segment(id)}")

    def find(self, name_or_id: str) -> Sweep:
        """A name means your newest sweep of that name."""
        return lookup.newest(name_or_id, "sweep", self.get, lambda name: self.list(name=name))

    def jobs(self, id: str, *, status: str | None = None) -> list[Job]:
        """In the order of their indexes."""
        return sorted(self._http.pages(Job, "/jobs", sweep=id, status=status), key=lambda job: job.index or 0)

    def list(
        self,
        *,
        name: str | None = None,
        status: str | None = None,
        active: bool | None = None,
        search: str | None = None,
        all: bool = False,
    ) -> Iterator[Sweep]:
        return self._http.pages(Sweep, "/sweeps", name=name, status=status, active=active, q=search, all=all)

    def watch(self, id: str, timeout: float | None = None) -> Iterator[Sweep]:
        """Its state, at least once a second, for as long as you read."""
        return poll(lambda: self.get(id), f"sweep {id}", timeout)

    def wait(self, id: str, timeout: float | None = None) -> Sweep:
        """Until all of its Jobs have ended, or it is held and none runs, as after a failed canary."""
        return next(filter(at_rest, self.watch(id, timeout)))

    def change(
        self,
        id: str,
        *,
        max_running: int | Keep | None = KEEP,
        priority: int | Keep = KEEP,
        time_limit: str | int | Keep | None = KEEP,
    ) -> Sweep:
        """None lifts the cap, or takes the time limit away."""
        body = changed(max_running=max_running, priority=priority, time_limit=time_limit)
        return self._http.write(Sweep, "PATCH", f"/sweeps/{segment(id)}", body)

    def hold(self, id: str) -> Sweep:
        """Starts no more of its runs. Those that run go on."""
        return self._http.post(Sweep, f"/sweeps/{segment(id)}/hold")

    def release(self, id: str) -> Sweep:
        return self._http.post(Sweep, f"/sweeps/{segment(id)}/release")

    def rerun(self, id: str, *, idempotency_key: str | None = None) -> Sweep:
        """A new sweep that repeats all of this one, as rerunning a Job does."""
        return self._http.slow().create(Sweep, f"/sweeps/{segment(id)}/rerun", {}, idempotency_key)

    def rerun_failed(self, id: str) -> Sweep:
        return self._http.post(Sweep, f"/sweeps/{segment(id)}/rerun-failed")

    def cancel(self, id: str, reason: str = "") -> Sweep:
        return self._http.post(Sweep, f"/sweeps/{segment(id)}/cancel", {"reason": reason})

    def delete(self, id: str) -> None:
        """Cancels it, and deletes its Jobs and their output."""
        self._http.act("DELETE", f"/sweeps/{segment(id)}")
