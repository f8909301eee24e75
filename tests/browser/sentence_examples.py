"""What the real rules say, with names and notes chosen to be mistaken for the server's own words."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import cycle
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from pydantic import ValidationError

from ocean_auth import users
from ocean_auth.tables import UserRow
from ocean_gateway import problems
from ocean_notifications import occasions
from ocean_quota.grants import Allowance
from ocean_quota.scheduling import acceptance, policy
from ocean_quota.scheduling.model import Claim, GroupCap, Plan, Snapshot, Window
from ocean_shared.contracts import auth, offer, quota, requests, volumes, workloads
from ocean_shared.contracts.fields import Input
from ocean_shared.contracts.gpu_catalog import Node, Pool
from ocean_shared.contracts.messages import Caller, Event, Person
from ocean_shared.contracts.scheduling import MaintenanceWindow, Scheduling
from ocean_shared.contracts.sweeps import SweepState
from ocean_shared.contracts.workloads import Demand, Kind, Status
from ocean_shared.quantities import GIB
from ocean_shared.sealing import Sealer
from ocean_shared.store.transaction import Transaction
from ocean_workloads.lifecycle import attempts, endings, feeding, gates, rules, submission, views
from ocean_workloads.lifecycle.ranks import Failing, RankEnd
from ocean_workloads.runtimes.port import Cause, Ended
from ocean_workloads.tables import SweepRow, Table, WorkloadRow

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
ME = Person(id="me", name="Dr. 김")
ONE_GPU = Demand(gpus=1, cpus=1, memory=GIB)
POOL = Pool(product="A100", count=4, name="A100-80GB", model="A100", memory_gb=80)
NODE = Node(name="gpu-1.lab", millicpus=8000, memory_bytes=64 * GIB, gpus=[POOL])
PLACED = (quota.Placement(node=NODE.name, gpu_product="A100"),)


def errors_of(model: type[Input], body: dict[str, Any]) -> list[Any]:
    try:
        model.model_validate(body)
    except ValidationError as error:
        return error.errors()
    return []


def composed() -> list[str]:
    return [*_refusals_and_waits(), *_queue(), *_later_attempts(), *_backlog(), *_notifications()]


def _refusals_and_waits() -> Iterator[str]:
    today = date(2030, 1, 1)
    grant = quota.Grant(id="grant", gpus=2, start=date(2030, 2, 1), end=date(2030, 3, 1))

    def needing(gpus: int, cpus: float = 1, memory: int = GIB, model: str | None = None) -> Demand:
        return Demand(gpus=gpus, cpus=cpus, memory=memory, gpu_model=model)

    def lab(claims: list[Claim], most: int, only: Node = NODE) -> Snapshot:
        return Snapshot(0, [only], claims, lambda _: Allowance(most, [grant], today))

    def held(name: str, demand: Demand, kind: Kind = Kind.INSTANCE) -> Claim:
        return Claim("a", kind, name, "me", demand, placements=PLACED)

    def no_instance(snapshot: Snapshot, gpus: int) -> str:
        wish = quota.Wish(owner_id="me", demand=needing(gpus), required_node=None)
        return acceptance.outlooks(snapshot, wish).instance.reason

    for names in (["dev"], ['x"). Run it again. `<b>$&'], ["실험 {held}", "Job"], ["a", "b", "c", "d"]):
        claims = [held(name, needing(1), kind) for name, kind in zip(names, cycle([Kind.INSTANCE, Kind.JOB]))]
        yield no_instance(lab(claims, len(names)), 1)
    yield no_instance(lab([], 1), 2)

    busy = [held("busy", needing(3, cpus=7, memory=60 * GIB))]
    for demand, most, only, tied_to in [
        (needing(1), 3, NODE, None),
        (needing(2), 1, NODE, None),
        (needing(3), 1, NODE, None),
        (needing(2, model="A100"), 99, NODE, NODE.name),
        (needing(1, cpus=1.5), 99, NODE, None),
        (needing(0, memory=8 * GIB), 99, NODE, None),
        (needing(8), 99, NODE, None),
        (needing(1, model="RTX 4090"), 99, NODE, None),
        (needing(1, model="H100 or 96 GB or more"), 99, NODE, None),
        (needing(1, memory=128 * GIB), 99, NODE, None),
        (needing(1), 99, NODE.model_copy(update={"unavailable": "not ready"}), None),
        (needing(1), 99, NODE, "gone"),
    ]:
        waiting = Claim("b", Kind.JOB, "train", "me", demand, tied_to)
        yield from policy.decide(lab([*busy, waiting], most, only)).waiting.values()

    for kind, ended in [
        *((Kind.JOB, Ended(Cause.EXITED, code)) for code in (0, 1, 127, 137)),
        (Kind.JOB, Ended(Cause.OUT_OF_MEMORY)),
        (Kind.JOB, Ended(Cause.NO_SUCH_IMAGE, detail='pull "a. Ready. b": not found')),
        (Kind.JOB, Ended(Cause.EVICTED, detail="Kubernetes took it off the node n1: Low on disk. Usage was 9Gi")),
        (Kind.INSTANCE, Ended(Cause.NODE_LOST, detail="The machine restarted.")),
    ]:
        yield " ".join(rules.outcome(kind, ended, needing(1), "python:3.12", NODE.name)[1:]).strip()

    note = "Run it again. <img src=x>: `ocean types`.\n점검 중"
    admin = Caller.model_construct(id="admin", name="Dr. 김")
    for reason in ("", note):
        yield submission.stop_reason("Stopped", admin, WorkloadRow(owner_id="me"), workloads.Stop(reason=reason))
    yield str(users.notice(UserRow(status=auth.UserStatus.REJECTED, note=note)))

    for model, body in [
        (volumes.NewVolume, {"name": "x" * 64, "size": "10"}),
        (requests.NewQuotaRequest, {"gpus": 0, "start": "soon", "reason": ""}),
        (workloads.NewJob, {"name": "train", "type": "cpu", "volumes": [], "command": "true"}),
        (offer.NewImage, {"name": "a\x07", "reference": "Python"}),
    ]:
        yield " ".join(f"{each.field}: {each.detail}" for each in map(problems._explain, errors_of(model, body)))


def _plan(*claims: Claim, **circumstances: Any) -> Plan:
    snapshot = Snapshot(NOON.timestamp(), [NODE], claims, lambda _: Allowance(4, [], NOON.date()))
    return policy.decide(replace(snapshot, **circumstances))


def _queue() -> Iterator[str]:
    at = NOON.timestamp()
    job = Claim("b", Kind.JOB, "train", ME.id, ONE_GPU, group_id="group")
    running = replace(job, id="a", placements=PLACED, admitted_at=at, started_at=at)
    yield _plan(running, job, groups={"group": GroupCap('vision", 1 GPU', 1)}).waiting["b"]
    yield _plan(job, nodes=[NODE.model_copy(update={"unavailable": "set aside"})]).waiting["b"]
    yield _plan(job, windows=[Window(NODE.name, at + 60, at + 3600)]).waiting["b"]
    old = replace(running, kind=Kind.INSTANCE, started_at=at - 35 * 3600)
    yield _plan(old, rules=Scheduling(instance_lifetime=36 * 3600)).warned["a"].reason


@contextmanager
def _store() -> Iterator[Transaction]:
    engine = sa.create_engine("sqlite://")
    Table.metadata.create_all(engine)
    with Transaction(engine, Sealer(Path(), None)) as tx:
        yield tx
    engine.dispose()


def _job(name: str = "train", ranks: int = 1, **fields: Any) -> WorkloadRow:
    demand = ONE_GPU.model_copy(update={"ranks": ranks})
    usual = {"type": "gpu", "image": "python:3.12", "volumes": [], "volume_ids": [], "env": {}, "command": "true"}
    owner = {"owner_id": ME.id, "owner_name": ME.name}
    return WorkloadRow(id="job", kind=Kind.JOB, name=name, demand=demand, trace=None, **usual, **owner, **fields)


def _start(tx: Transaction, row: WorkloadRow) -> WorkloadRow:
    nodes = [f"gpu-{rank}.lab" for rank in range(row.demand.ranks)]
    attempts.admit(tx, row, [quota.Placement(node=node, gpu_product="A100") for node in nodes])
    attempts.start(tx, row)
    return row


def _exit(code: int, rank: int = 0) -> RankEnd:
    return RankEnd(rank=rank, ended=Ended(Cause.EXITED, code))


def _later_attempts() -> Iterator[str]:
    whole_node = Demand(gpus=4, cpus=1, memory=GIB)
    borrower = Claim("a", Kind.JOB, "borrower", "other", whole_node, preemptible=True, placements=PLACED, started_at=0)
    plan = _plan(
        replace(borrower, admitted_at=0),
        Claim("b", Kind.JOB, "train", ME.id, ONE_GPU),
        allowance=lambda owner: Allowance(int(owner == ME.id), [], NOON.date()),
    )
    yield plan.waiting["b"]
    with _store() as tx:
        attempts.evict(tx, row := _start(tx, _job(signalled=True)), plan.evicted["a"])
        yield row.reason
        endings.observe(tx, row, _exit(143))
        yield row.reason
        yield _news(occasions.of_job, "requeued", views.workload(row))

        yield (row := _start(tx, _job('a". Ready. <b>', ranks=2))).reason
        for sight in (Failing(_exit(1, rank=1)), _exit(1, rank=1)):
            endings.observe(tx, row, sight)
            yield row.reason
        yield _news(occasions.of_job, "ended", views.workload(row))

        endings.observe(tx, row := _start(tx, _job(retries=3)), _exit(137))
        yield row.reason
        endings.observe(tx, row := _start(tx, _job()), RankEnd(rank=0, ended=Ended(Cause.NODE_LOST, unconfirmed=True)))
        yield row.reason


def _backlog() -> Iterator[str]:
    usual = {"owner_id": ME.id, "owner_name": ME.name, "name": "lr", "type": "gpu", "command": "true", "env": {}}
    for halted in (False, True):
        flags = {"canary": halted, "on_trial": halted, "held": halted, "halted": halted}
        sweep = SweepRow(id="sweep", size=9, after=[], max_running=4, priority=0, **usual, **flags)
        row = _job(sweep=sweep.id, gate=workloads.Gate.SWEEP, reason=gates.reason(workloads.Gate.SWEEP))
        with _store() as tx:
            tx.add_all([sweep, row])
            sweep.status, sweep.reason = feeding._standing(tx, sweep, awaiting=False)
            yield views.job(tx, Caller(**dict(ME)), row).reason


def _news(of: Callable[[str, Event[Any]], occasions.News | None], verb: str, state: Any) -> str:
    news = of(verb, Event(id="event", at=NOON, actor=None, object=state))
    assert news
    return news.text


def _notifications() -> Iterator[str]:
    note, later = "Run it again. `ocean types`", NOON + timedelta(hours=30)
    terms = {"gpus": 8, "storage": 1024 * GIB, "start": NOON.date(), "end": later.date()}
    request = requests.QuotaRequest.model_construct(owner=ME, status=requests.RequestStatus.PENDING, note=note, **terms)
    for verb in ("submitted", "approved", "expiring"):
        yield _news(occasions.of_request, verb, request)
    jobs = {Status.SUCCEEDED: 97, Status.FAILED: 3}
    sweep = SweepState.model_construct(id="sweep", owner=ME, name="lr", jobs=jobs)
    yield _news(occasions.of_sweep, "ended", sweep)
    window = MaintenanceWindow(id="window", version=1, node=NODE.name, start=NOON, end=later, reason=note)
    yield _news(occasions.of_window, "announced", window)
