"""Writes a plan's decisions on the claims, and tells the workloads service of each."""

from collections.abc import Mapping
from itertools import islice

from sqlmodel import col, select

from ocean_quota import holds, waits
from ocean_quota.changes import DECIDED, announce_cluster
from ocean_quota.scheduling.model import Plan, Snapshot
from ocean_quota.tables import LIVE, ClaimRow, Placements, Stage
from ocean_shared.contracts.messages import Caller, Ids, Page, Person, Versions
from ocean_shared.contracts.quota import ADMISSION, Admission
from ocean_shared.contracts.workloads import StopWarning, Unsettled
from ocean_shared.store.queries import versions
from ocean_shared.store.transaction import Transaction

REASONS_A_PASS = 32
REASONS_BESIDE_A_GRANT = 8
_GOING_ON = select(ClaimRow.id, ClaimRow.lent, col(ClaimRow.warning)).filter_by(
    stage=Stage.HOLDING, eviction=None, stopping=False
)


def apply(tx: Transaction, snapshot: Snapshot, plan: Plan, told: Mapping[str, str]) -> bool:
    """Grants leave first. Gives whether reasons remain for a further pass."""
    _grant(tx, snapshot, plan)
    _revoke(tx, plan)
    _promise(tx, snapshot, plan)
    _update(tx, snapshot, plan)
    return _defer(tx, plan, told)


def decisions(tx: Transaction, caller: Caller, wanted: Unsettled) -> Versions:
    return versions(tx, select(ClaimRow.id, ClaimRow.version).where(LIVE), wanted.after)


def decided(tx: Transaction, caller: Caller, wanted: Ids) -> Page[Admission]:
    claims = tx.exec(select(ClaimRow).where(col(ClaimRow.id).in_(wanted.ids), LIVE))
    return Page(items=[view(claim) for claim in claims if claim.placements or claim.reason])


def repeat_grants(tx: Transaction, gated: list[str]) -> None:
    """Workloads gives back a grant to a gated Job when it hears of it. It does not ask, should that event be lost."""
    for claim in tx.exec(select(ClaimRow).where(col(ClaimRow.id).in_(gated)).filter_by(stage=Stage.HOLDING)).all():
        _announce(tx, claim, "updated")


def view(claim: ClaimRow) -> Admission:
    placements = list(claim.placements.root) if claim.placements else []
    return Admission(
        id=claim.id,
        version=claim.version,
        attempt=claim.attempt,
        owner=Person(id=claim.owner_id, name=claim.owner_name),
        placement=placements[0] if placements else None,
        placements=placements,
        reason=claim.reason,
        lent=claim.lent,
        warning=claim.warning,
        eviction=claim.eviction,
    )


def _grant(tx: Transaction, snapshot: Snapshot, plan: Plan) -> None:
    nodes = {node.name: node for node in snapshot.nodes}
    for claim_id, admit in plan.admitted.items():
        claim = tx.get_one(ClaimRow, claim_id)
        waits.note_admission(tx, claim, snapshot.now)
        claim.stage, claim.placements, claim.reason = Stage.HOLDING, Placements(admit.placements), ""
        claim.admitted_at, claim.yields_from, claim.lent = snapshot.now, admit.yields_from, claim_id in plan.lent
        _warn(claim, plan.warned.get(claim_id), snapshot.now)
        holds.open_for(tx, claim, admit.placements, nodes)
        _announce(tx, claim, "granted")


def _revoke(tx: Transaction, plan: Plan) -> None:
    for claim_id, eviction in plan.evicted.items():
        claim = tx.get_one(ClaimRow, claim_id)
        if not claim.eviction:
            claim.eviction = eviction
            _announce(tx, claim, "revoked")


def _promise(tx: Transaction, snapshot: Snapshot, plan: Plan) -> None:
    for claim_id in snapshot.promised.keys() | plan.promised.keys():
        if (placements := plan.promised.get(claim_id)) != snapshot.promised.get(claim_id):
            tx.get_one(ClaimRow, claim_id).promised = Placements(placements) if placements else None


def _update(tx: Transaction, snapshot: Snapshot, plan: Plan) -> None:
    for claim_id, *told in tx.exec(_GOING_ON).all():
        lent, warning = claim_id in plan.lent, plan.warned.get(claim_id)
        if told != [lent, warning]:
            claim = tx.get_one(ClaimRow, claim_id)
            if lent and not claim.lent:
                holds.mark_lent(tx, claim)
            claim.lent = lent
            _warn(claim, warning, snapshot.now)
            _announce(tx, claim, "updated")


def _warn(claim: ClaimRow, warning: StopWarning | None, now: float) -> None:
    if not warning:
        claim.warned_at = None
    elif not claim.warning or claim.warning.ending is not warning.ending:
        claim.warned_at = now
    claim.warning = warning


def _defer(tx: Transaction, plan: Plan, told: Mapping[str, str]) -> bool:
    """A thousand new reasons at once would keep the next grant waiting behind them."""
    changed = (claim_id for claim_id, reason in plan.waiting.items() if reason != told[claim_id])
    if first := list(islice(changed, REASONS_BESIDE_A_GRANT if plan.admitted else REASONS_A_PASS)):
        tx.load(ClaimRow, first)
        announce_cluster(tx)  # the queue's page shows reasons
    for claim_id in first:
        claim = tx.get_one(ClaimRow, claim_id)
        claim.reason = plan.waiting[claim_id]
        _announce(tx, claim, "deferred")
    return next(changed, None) is not None


def _announce(tx: Transaction, claim: ClaimRow, verb: str) -> None:
    claim.version += 1
    tx.emit(ADMISSION, verb, view(claim), trace=claim.trace)
    tx.touch(DECIDED)
