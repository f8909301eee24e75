"""Looks inside a running workload on request: its processes, and a profile."""

import asyncio

from ocean_monitor import flame
from ocean_monitor.agents.port import Agents
from ocean_monitor.tables import PartRow
from ocean_monitor.usage import access
from ocean_monitor.usage.following import Found
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import Caller
from ocean_shared.contracts.monitor import Asked, AskedProfile, Processes, Profile
from ocean_shared.contracts.readings import Sampled
from ocean_shared.problems import conflict, too_many
from ocean_shared.service import Service
from ocean_shared.store import acts

MAX_PROCESSES = 200
PROFILES_PER_USER = 2
PROFILES_AT_ONCE = 8


class Inspector:
    def __init__(self, service: Service, agents: Agents) -> None:
        self._service = service
        self._agents = agents
        self._profiling: dict[tuple[str, int], str] = {}

    async def processes(self, caller: Caller, asked: Asked) -> Processes:
        found = await access.find(self._service, caller, asked.kind, asked.id, asked.body.rank)
        if not (part := _running(found, asked.body.rank)):
            return Processes(items=[], count=0)
        each = await self._agents.processes(part.node, part.id, part.attempt, part.rank)
        each.sort(key=lambda process: (-(process.cpu or 0), -process.cpu_seconds, process.pid))
        return Processes(items=each[:MAX_PROCESSES], count=len(each))

    async def profile(self, caller: Caller, asked: AskedProfile) -> Profile:
        found = await access.find(self._service, caller, asked.kind, asked.id, asked.body.rank)
        if not (part := _running(found, asked.body.rank)):
            raise conflict("not_running", "Only what is running can be profiled. Ask again while it runs.")
        row, key = found.row, (part.id, part.rank)
        self._require_room(caller, key, asked.body.seconds)
        self._profiling[key] = caller.id
        try:
            action = AuditAction(f"{row.kind}.profiled")
            await self._service.db.write(acts.record, caller, action, row.id, row.name, row.owner)
            sampled = await self._agents.profile(part.node, part.id, part.attempt, part.rank, asked.body.seconds)
        finally:
            del self._profiling[key]
        return await asyncio.to_thread(_view, sampled)

    def _require_room(self, caller: Caller, key: tuple[str, int], seconds: int) -> None:
        if key in self._profiling:
            detail = "It is being profiled already. Try again when that is done."
        elif list(self._profiling.values()).count(caller.id) >= PROFILES_PER_USER:
            detail = f"You can take {PROFILES_PER_USER} profiles at once. Try again when one is done."
        elif len(self._profiling) >= PROFILES_AT_ONCE:
            detail = f"Ocean takes {PROFILES_AT_ONCE} profiles at once. Try again when one is done."
        else:
            return
        raise too_many("profiling_busy", detail, retry_after=max(seconds, 1))


def _running(found: Found, rank: int) -> PartRow | None:
    return next((part for part in found.parts if part.rank == rank and part.started_at and not part.ended_at), None)


def _view(sampled: Sampled) -> Profile:
    samples = sum(sampled.folded.values())
    return Profile(**vars(sampled), samples=samples, svg=flame.svg(sampled.folded) if samples else None)
