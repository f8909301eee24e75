"""Reads what the policy decides on."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlmodel import select

from ocean_quota import claims, groups, inventory, recent_use, rules
from ocean_quota.durations import Usual
from ocean_quota.grants import Allowance
from ocean_quota.nodes import states, suspects
from ocean_quota.nodes.tables import WindowRow
from ocean_quota.requests.tables import RequestRow
from ocean_quota.scheduling.model import Claim, Snapshot, Window
from ocean_quota.settings import Settings
from ocean_quota.tables import LIVE, ClaimRow, Placements, Stage
from ocean_shared.clock import now
from ocean_shared.contracts.gpu_catalog import Node
from ocean_shared.contracts.quota import Grant, Placement
from ocean_shared.contracts.requests import RequestStatus
from ocean_shared.contracts.workloads import Demand, Kind, StopWarning, Workload
from ocean_shared.store.queries import unindexed
from ocean_shared.store.transaction import Transaction

# Plain columns, as whole rows cost several times more in a long queue. Documents come as text, to be parsed once.
_C = ClaimRow.metadata.tables["claims"].c
_ASKED = (
    *(_C.owner_id, _C.likeness, _C.name, sa.type_coerce(_C.demand, sa.Text).label("demand"), _C.id, _C.kind),
    *(_C.required_node, _C.avoid_nodes, _C.group_id, _C.preemptible, _C.priority, _C.bumped_at, _C.time_limit),
    _C.queued_at,
)
_HELD = (
    *(sa.type_coerce(_C.placements, sa.Text), _C.admitted_at, _C.started_at, _C.yields_from),
    *(_C.stopping | _C.eviction.is_not(None), _C.warned_at, sa.type_coerce(_C.warning, sa.Text)),
)
_ALL = sa.select(*_ASKED, *_HELD, _C.reason, _C.promised).where(LIVE)
# By id, or SQLite would walk the whole queue by its stage.
_SOME = sa.select(*_ALL.selected_columns).where(
    _C.id.in_(sa.bindparam("ids")), unindexed(_C.stage).in_([Stage.WAITING.value, Stage.HOLDING.value])
)
_demand = lru_cache(4096)(Demand.model_validate_json)
_NO_NODES: frozenset[str] = frozenset()


def allowances(tx: Transaction, settings: Settings) -> Callable[[str], Allowance]:
    return tx.recall(_allowances, settings.default_gpus, settings.today(), settings.timezone)


def _allowances(tx: Transaction, default_gpus: int, today: date, timezone: ZoneInfo) -> Callable[[str], Allowance]:
    grants = defaultdict(list)
    of_gpus = select(RequestRow).filter_by(status=RequestStatus.APPROVED).where(RequestRow.gpus > 0)
    for row in tx.exec(of_gpus.where(RequestRow.end >= today)):
        grants[row.owner_id].append(Grant(**dict(row)))
    return cache(lambda owner_id: Allowance(default_gpus, grants[owner_id], today, timezone))


def empty_lab(tx: Transaction, default_gpus: int, today: date, timezone: ZoneInfo) -> Snapshot:
    """What holds whatever runs or waits."""
    return Snapshot(
        now=0,
        nodes=tx.recall(_nodes),
        claims=(),
        allowance=tx.recall(_allowances, default_gpus, today, timezone),
        groups=groups.caps(tx),
        windows=[Window(row.node, row.start.timestamp(), row.end.timestamp()) for row in tx.exec(select(WindowRow))],
        rules=rules.current(tx),
    )


def _nodes(tx: Transaction) -> list[Node]:
    return states.marked(inventory.nodes(tx), states.closures(tx))


def take(
    tx: Transaction, settings: Settings, among: sa.ColumnElement[bool] = LIVE, usual: Usual | None = None
) -> Snapshot:
    tx.flush()
    rows = tx.connection().execute(sa.select(*_ASKED, *_HELD).where(among)).all()
    promised = tx.connection().execute(sa.select(_C.id, _C.promised).where(among, _C.promised.is_not(None)))
    return around(
        tx,
        settings,
        _claims(tx, rows, now().timestamp(), usual),
        {claim_id: placements.root for claim_id, placements in promised},
    )


def around(
    tx: Transaction, settings: Settings, claims: Sequence[Claim], promised: Mapping[str, tuple[Placement, ...]]
) -> Snapshot:
    moment, lab = now().timestamp(), tx.recall(empty_lab, settings.default_gpus, settings.today(), settings.timezone)
    use = recent_use.by_owner(tx, moment, lab.rules.half_life)
    return replace(
        lab,
        now=moment,
        claims=claims,
        recent_use=use.gpus,
        recent_cpu_use=use.cpus,
        windows=[window for window in lab.windows if window.end > moment],
        promised=promised,
    )


class Standing(NamedTuple):
    claim: Claim
    """As if no node were under suspicion."""
    likeness: str
    reason: str
    promised: tuple[Placement, ...] | None


def standings(tx: Transaction, ids: Collection[str] | None) -> Iterator[Standing]:
    """Of the live claims among these, or of all."""
    for *row, reason, promised in tx.connection().execute(_SOME if ids else _ALL, {"ids": list(ids or ())}):
        yield Standing(_claim.__wrapped__(tuple(row), _NO_NODES, None), row[1], reason, promised and promised.root)


def claims_to_come(tx: Transaction, jobs: Sequence[Workload], moment: float, usual: Usual) -> list[Claim]:
    """What Jobs that are not in the queue would be there."""
    rows = []
    for job in jobs:
        facts = claims.facts(job) | {"id": job.id, "demand": job.demand.model_dump_json(), "queued_at": moment}
        rows.append((*(facts[column.name] for column in _ASKED), *(None for _ in _HELD)))
    return _claims(tx, rows, moment, usual)


def _claims(tx: Transaction, rows: Iterable[Sequence[Any]], moment: float, usual: Usual | None) -> list[Claim]:
    suspect = suspects.avoided(tx, moment)
    found = []
    for row in map(tuple, rows):
        owner_id, likeness, name, demand = row[:4]
        seconds = usual(owner_id, likeness, name, _demand(demand)) if usual else None
        found.append(_claim(row, suspect.get(likeness, _NO_NODES), seconds))
    return found


@lru_cache(16384)  # few claims change from one pass to the next
def _claim(row: tuple[Any, ...], suspect: frozenset[str], usual_seconds: float | None) -> Claim:
    (
        owner_id, _, name, demand, claim_id, kind,
        required_node, avoid_nodes, group_id, preemptible, priority, bumped_at, time_limit, queued_at,
        placements, admitted_at, started_at, yields_from, ending, warned_at, warning,
    ) = row  # fmt: skip
    return Claim(
        id=claim_id,
        kind=kind,
        name=name,
        owner_id=owner_id,
        demand=_demand(demand),
        required_node=required_node,
        avoid_nodes=suspect.union(avoid_nodes.split()) if avoid_nodes else suspect,
        group_id=group_id,
        preemptible=preemptible,
        priority=priority,
        bumped_at=bumped_at,
        time_limit=time_limit,
        usual_seconds=usual_seconds if kind is Kind.JOB else None,
        queued_at=queued_at,
        placements=Placements.model_validate_json(placements).root if placements else (),
        admitted_at=admitted_at,
        started_at=started_at if placements else None,
        yields_from=yields_from,
        ending=bool(ending),
        warned_at=warned_at,
        warning=StopWarning.model_validate_json(warning) if warning else None,
    )
