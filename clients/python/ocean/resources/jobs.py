"""Jobs."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Unpack

from ocean import lookup
from ocean.models import Code, Job, LogMatch
from ocean.polling import poll
from ocean.resources.instances import WorkloadOptions, listed, workload_body
from ocean.resources.logs import Log, moment
from ocean.resources.monitor import Measured
from ocean.transport import KEEP, Body, Keep, changed, segment


class JobOptions(WorkloadOptions, total=False):
    preemptible: bool
    time_limit: str | int | None
    """`2h`, or seconds."""
    nodes: int
    priority: int
    held: bool
    after: str | Sequence[str]
    """The ids of Jobs or sweeps that must succeed first."""
    retries: int
    code: Code | None
    """From `Ocean.snapshots`. Each run starts in a copy of it, in a folder of its own."""
    own_folder: bool
    """Gives a run with no code a folder of its own too."""


def job_body(
    name: str, command: str | Sequence[str], type: str, volumes: str | Sequence[str], options: JobOptions
) -> Body:
    line = command if isinstance(command, str) else list(command)
    body = {**workload_body(name, type, volumes, options), "command": line, "after": listed(options.get("after", ()))}
    return body | ({"code": code.model_dump()} if (code := options.get("code")) else {})


class Jobs(Measured):
    _path = "/jobs"

    def submit(
        self,
        name: str,
        command: str | Sequence[str],
        *,
        type: str,
        volumes: str | Sequence[str],
        idempotency_key: str | None = None,
        **options: Unpack[JobOptions],
    ) -> Job:
        """`command` is a shell line, or an argument list that no shell reads."""
        return self._http.slow().create(Job, "/jobs", job_body(name, command, type, volumes, options), idempotency_key)

    def list(
        self,
        *,
        name: str | None = None,
        status: str | None = None,
        active: bool | None = None,
        sweep: str | None = None,
        in_sweep: bool | None = None,
        search: str | None = None,
        all: bool = False,
    ) -> Iterator[Job]:
        """`in_sweep=False` leaves out the runs of sweeps."""
        return self._http.pages(
            Job, "/jobs", name=name, status=status, active=active, sweep=sweep, in_sweep=in_sweep, q=search, all=all
        )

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

    def logs(
        self,
        id: str,
        *,
        offset: int = 0,
        follow: bool = False,
        rank: int | None = None,
        attempt: int | None = None,
        tail: int | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> Log:
        """Its output as written, in pieces of bytes: by default rank 0's attempts, one after another.

        With `follow`, until the Job ends. `tail` is a number of lines.
        """
        choice = {"tail": tail, "since": moment(since), "until": moment(until)}
        return Log(self._http, id, offset, follow, {"rank": rank, "attempt": attempt}, choice)

    def search_logs(
        self,
        id: str,
        text: str,
        *,
        ignore_case: bool = False,
        offset: int = 0,
        rank: int | None = None,
        attempt: int | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> Iterator[LogMatch]:
        """The lines of its output that have this plain text. The server looks."""
        part = {"offset": offset, "rank": rank, "attempt": attempt, "since": moment(since), "until": moment(until)}
        return self._http.pages(LogMatch, f"/jobs/{segment(id)}/logs/search", q=text, ignore_case=ignore_case, **part)

    def change(self, id: str, *, time_limit: str | int | Keep | None = KEEP, priority: int | Keep = KEEP) -> Job:
        """`time_limit` is the whole limit, from its start. None takes it away, where the lab allows that."""
        return self._http.write(Job, "PATCH", f"/jobs/{segment(id)}", changed(time_limit=time_limit, priority=priority))

    def hold(self, id: str) -> Job:
        return self._http.post(Job, f"/jobs/{segment(id)}/hold")

    def release(self, id: str) -> Job:
        return self._http.post(Job, f"/jobs/{segment(id)}/release")

    def put_first(self, id: str) -> Job:
        """Ahead of your other Jobs."""
        return self._http.post(Job, f"/jobs/{segment(id)}/first")

    def bump(self, id: str) -> Job:
        """For admins: ahead of everyone's Jobs, within its owner's quota."""
        return self._http.post(Job, f"/jobs/{segment(id)}/bump")

    def retry(self, id: str) -> Job:
        """Queues a failed or cancelled Job again, as a later attempt."""
        return self._http.post(Job, f"/jobs/{segment(id)}/retry")

    def rerun(self, id: str, *, idempotency_key: str | None = None) -> Job:
        """A new Job with the same code, image digest, size, Volumes, command and environment, in a new folder."""
        return self._http.slow().create(Job, f"/jobs/{segment(id)}/rerun", {}, idempotency_key)

    def cancel(self, id: str, reason: str = "") -> Job:
        return self._http.post(Job, f"/jobs/{segment(id)}/cancel", {"reason": reason})

    def delete(self, id: str) -> None:
        """Cancels it if it has not ended, and deletes its record and output."""
        self._http.act("DELETE", f"/jobs/{segment(id)}")
