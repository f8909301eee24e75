"""Adds, accepts and removes site rules."""

from typing import Any
from zoneinfo import ZoneInfo

from sqlmodel import select

from ocean_gpu_catalog import clusters, hostlists
from ocean_gpu_catalog.cards import store
from ocean_gpu_catalog.names import gres, resolve
from ocean_gpu_catalog.rules import naming, proposing
from ocean_gpu_catalog.rules.spellings import Spellings
from ocean_gpu_catalog.site_tables import RuleRow
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.gpu_sites import NewSiteRule, RuleFilter, RuleStatus, SiteRule
from ocean_shared.contracts.messages import Caller, Nothing, Page, Ref
from ocean_shared.days import require_period
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, invalid, not_found
from ocean_shared.store import acts, queries
from ocean_shared.store.transaction import Transaction

MAX_RULES = 1000
MAX_RULED_NODES = 500_000


def list_all(tx: Transaction, caller: Caller, query: RuleFilter) -> Page[SiteRule]:
    """Dismissed ones only when asked for."""
    rows = queries.matching(select(RuleRow), cluster=query.cluster, status=query.status)
    if not query.status:
        rows = rows.where(RuleRow.status != RuleStatus.DISMISSED)
    return queries.page(tx, rows, query, _view, oldest_first=True)


def add(timezone: ZoneInfo, tx: Transaction, caller: Caller, new: NewSiteRule) -> SiteRule:
    require_period(new.start, new.end)
    nodes = None if new.nodes is None else _nodes(new.nodes)
    checked: dict[str, Any] = {"card": _card(tx, new.card), "type": new.type and _type(new.type), "nodes": nodes}
    clusters.ensure(tx, new.cluster, timezone)
    return _activate(tx, caller, RuleRow(id=new_id("rul"), **dict(new) | checked))


def accept(tx: Transaction, caller: Caller, ref: Ref) -> SiteRule:
    row = _load(tx, ref.id)
    return _view(row) if row.status == RuleStatus.ACTIVE else _activate(tx, caller, row)


def remove(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    row = _load(tx, ref.id)
    if row.status == RuleStatus.DISMISSED:
        return Nothing()
    if row.status == RuleStatus.PROPOSED:
        row.status = RuleStatus.DISMISSED
    else:
        tx.delete(row)
    _changed(tx, caller, AuditAction.SITE_RULE_REMOVED, row)
    clusters.drop_if_empty(tx, row.cluster)
    return Nothing()


def _activate(tx: Transaction, caller: Caller, row: RuleRow) -> SiteRule:
    rule, rows = naming.rule_of(row), naming.rules(tx, row.cluster, RuleStatus.ACTIVE)
    others = [naming.rule_of(other) for other in rows]
    for other, its_row in zip(others, rows, strict=True):
        if vars(other) | {"id": rule.id} == vars(rule):
            return _view(its_row)
        if rule.contradicts(other):
            detail = (
                f'The rule "{other.id}" says {other.card} for some of these nodes and days. '
                "Remove it, or give other nodes or dates."
            )
            raise conflict("rule_contradicts", detail)
    if len(others) >= MAX_RULES or sum(len(each.nodes or ()) for each in (rule, *others)) > MAX_RULED_NODES:
        detail = "A cluster has at most 1,000 rules, which name 500,000 nodes together. Remove or join some."
        raise conflict("too_many_rules", detail)
    row.status = RuleStatus.ACTIVE
    tx.add(row)
    _changed(tx, caller, AuditAction.SITE_RULE_ADDED, row)
    return _view(row)


def _changed(tx: Transaction, caller: Caller, action: AuditAction, row: RuleRow) -> None:
    tx.flush()
    proposing.renew(tx, row.cluster)
    clusters.changed(tx, row.cluster)
    tx.touch("rules")
    detail = " ".join(filter(None, [row.type, row.nodes and row.nodes[:200], "→", row.card]))
    acts.record(tx, caller, action, row.id, row.cluster, detail=detail)


def _card(tx: Transaction, spelling: str) -> str:
    spellings = Spellings(store.catalog(tx))
    card = resolve(spelling, spellings.catalog)
    if card.name and len(spellings.cards(card)) == 1 and card.fraction:
        return card.name if card.mig or card.fraction == 1 else spelling  # a vGPU's share is not in its name
    if card.candidates:
        listed = ", ".join(card.candidates)
        raise invalid(
            "ambiguous_card", f'The name "{spelling}" may be several cards ({listed}). Give one of them.', "card"
        )
    raise invalid("unknown_card", f'Ocean knows no card "{spelling}". Check it, or add the card first.', "card")


def _type(spelling: str) -> str | None:
    """`gpu:v100l:4` is `v100l`, and `gpu` is none, as they are in what was imported."""
    types = [type for type, _ in gres.entries(spelling)]
    if len(types) > 1:
        raise invalid("invalid", "A rule is on one type. Add a rule for each.", "type")
    return (types[0] or None) if types else spelling


def _nodes(hostlist: str) -> str:
    try:
        nodes = hostlists.expand(hostlist)
    except ValueError as error:
        raise invalid("invalid_hostlist", str(error), "nodes") from None
    if not nodes:
        raise invalid("invalid_hostlist", "Name at least one node, or leave the nodes out.", "nodes")
    return hostlist


def _load(tx: Transaction, id: str) -> RuleRow:
    if not (row := tx.get(RuleRow, id)):
        raise not_found("site rule")
    return row


def _view(row: RuleRow) -> SiteRule:
    return SiteRule(**dict(row))
