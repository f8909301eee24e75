"""Proposes rules where a driver's name and a scheduler's type were seen on one node at about one time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ocean_gpu_catalog.days import DAY_SECONDS, day_of
from ocean_gpu_catalog.rules.history import Era, Seen, Witness
from ocean_gpu_catalog.rules.rule import Rule
from ocean_gpu_catalog.rules.site import Site
from ocean_shared.contracts.gpu_names import Certainty
from ocean_shared.days import DAY

ABOUT_ONE_TIME = 31 * DAY_SECONDS


class Meaning(NamedTuple):
    type: str
    card: str
    start: date | None
    end: date | None


@dataclass
class Proposal:
    nodes: set[str] = field(default_factory=set)
    evidence: set[str] = field(default_factory=set)


def propose(site: Site, dismissed: Iterable[Rule]) -> dict[Meaning, Proposal]:
    refused = {(rule.type, rule.card, node) for rule in dismissed for node in rule.nodes or ()}
    found: dict[Meaning, Proposal] = {}
    for node in site.stored:
        for meaning, *both in _on_node(site, node):
            if (meaning.type, meaning.card, node) not in refused:
                proposal = found.setdefault(meaning, Proposal())
                proposal.nodes.add(node)
                proposal.evidence.update(f"{seen.raw} ({seen.source})" for seen in both)
    return found


def _on_node(site: Site, node: str) -> Iterator[tuple[Meaning, Seen, Seen]]:
    eras = site.eras(node)
    for place, era in enumerate(eras):
        start = day_of(era.since, site.timezone) if place else None
        end = None
        for later in eras[place + 1 : place + 2]:
            end = min(day_of(era.until - 1, site.timezone), day_of(later.since, site.timezone) - DAY)
        if start and end and end < start:
            continue
        drivers = [seen for seen in era.seen if seen.witness == Witness.DRIVER]
        for typed in site.seen(node):
            near = [driver for driver in drivers if driver.gap(typed) <= ABOUT_ONE_TIME]
            if typed.witness == Witness.DRIVER or not near or typed.first >= era.until or typed.last < era.since:
                continue
            card = _card(site, node, era, typed)
            if card and card != typed.named.name:
                yield Meaning(typed.raw.casefold(), card, start, end), typed, near[0]


def _card(site: Site, node: str, era: Era, typed: Seen) -> str | None:
    """None for a type that contradicts the driver, which is for the audit, and for one that may be several things."""
    plain = site.spellings.resolve(typed.raw)
    if plain.certainty == Certainty.UNKNOWN:
        others = [seen for seen in site.seen(node) if seen.witness == Witness.DRIVER and not seen.cards]
        sliced = any(seen.mig for seen in era.trusted)
        return min(era.cards) if len(era.cards) == 1 and not others and not sliced else None
    fitting = site.spellings.cards(plain) & (era.cards or frozenset.union(*(seen.cards for seen in era.trusted)))
    named = site.spellings.on_card(plain, site.spellings.resolve(min(fitting))) if len(fitting) == 1 else None
    return named.name if named else None
