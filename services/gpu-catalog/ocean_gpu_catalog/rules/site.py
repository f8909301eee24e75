"""Names a spelling on a node at a time: by the most specific rule, by the catalog, or by the node's own card."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, tzinfo
from functools import cache
from typing import NamedTuple

from ocean_gpu_catalog import days, names
from ocean_gpu_catalog.names import Catalog, gres
from ocean_gpu_catalog.rules import history
from ocean_gpu_catalog.rules.history import Era, Seen, Witness
from ocean_gpu_catalog.rules.rule import Rule
from ocean_gpu_catalog.rules.shapes import NO_NODE
from ocean_gpu_catalog.rules.spellings import Spellings
from ocean_shared.clock import now
from ocean_shared.contracts.gpu_imports import Format
from ocean_shared.contracts.gpu_names import Certainty, Resolution, Resolved
from ocean_shared.days import dawn


class Stored(NamedTuple):
    type: str
    source: str
    by_driver: bool
    mig: str
    memory_mib: int
    since: int
    until: int
    times: int


class Site:
    """A snapshot of one cluster. It keeps what it has worked out, so it serves one request."""

    def __init__(
        self, catalog: Catalog, timezone: tzinfo, rules: Iterable[Rule], stored: Mapping[str, Sequence[Stored]]
    ) -> None:
        self.spellings, self.timezone, self.stored = Spellings(catalog), timezone, stored
        self._rules: defaultdict[str | None, list[tuple[Rule, float, float]]] = defaultdict(list)
        for rule in sorted(rules, key=lambda rule: rule.specificity, reverse=True):
            dated = (rule, *days.bounds(rule.start, rule.end, timezone))
            for node in rule.nodes or [None]:
                self._rules[node].append(dated)
        self.seen, self.eras, self.spans = cache(self._seen), cache(self._eras), cache(self._spans)
        self.at, self._borne_out = cache(self._at), cache(self._eras_borne_out)

    def __call__(
        self, spelling: str, node: str | None = None, day: date | None = None, memory_mib: int | None = None
    ) -> Resolution:
        """Today when no day is given. A spelling may be a whole gres or TRES string."""
        moment = dawn(day, self.timezone).timestamp() + days.DAY_SECONDS / 2 if day else now().timestamp()
        plain = names.resolve(spelling, self.spellings.catalog, memory_mib)
        types = [type for type, _ in gres.entries(spelling)]

        def name(type: str, named: Resolved) -> Resolved:
            return self._name(type, named, node or NO_NODE, moment).model_copy(update={"count": named.count})

        if not plain.parts:
            named = name(types[0] if len(set(types)) == 1 and types[0] else spelling.strip(), plain)
            return Resolution(**dict(named) | {"raw": spelling, "parts": []})
        if len(types) != len(plain.parts):
            return plain
        return plain.model_copy(update={"parts": list(map(name, types, plain.parts))})

    def by_rules(self, type: str, named: Resolved, node: str, moment: float) -> Resolved | None:
        for rule in self.rules_on(node, moment):
            if rule.type not in (None, type.casefold()):
                continue
            card = self.spellings.resolve(rule.card)
            if not card.model:  # an admin's card, since removed
                continue
            if rule.type is None:
                untyped = named.certainty == Certainty.UNTYPED
                if ruled := card if untyped else self.spellings.on_card(named, self.whole(card)):
                    if ruled.name == named.name:
                        return named
                    return _because(ruled, f"A site rule says that the node's card is {rule.card}.")
            else:
                ruled = self.spellings.on_card(named, card) if named.mig and not card.mig else None
                return _because(ruled or card, f"A site rule says that this type is {rule.card}.")
        return None

    def rules_on(self, node: str, moment: float) -> Iterator[Rule]:
        """The most specific first."""
        return (rule for rule, since, until in self._dated(node) if since <= moment < until)

    def whole(self, card: Resolved) -> Resolved:
        return (card.mig and self.spellings.card(self.spellings.cards(card))) or card

    def ruled(self, type: str, node: str, moment: float, memory_mib: int | None = None) -> Resolved:
        """With no regard to what was seen on the node."""
        named = self.spellings.resolve(type, memory_mib)
        return self.by_rules(type, named, node, moment) or named

    def _at(self, type: str, node: str, moment: float) -> Resolved:
        return self._name(type, self.spellings.resolve(type), node, moment)

    def _name(self, type: str, named: Resolved, node: str, moment: float) -> Resolved:
        ruled = self.by_rules(type, named, node, moment)
        return ruled or self._by_evidence(named, node, moment) or named

    def _by_evidence(self, named: Resolved, node: str, moment: float) -> Resolved | None:
        untyped = named.certainty == Certainty.UNTYPED
        if not untyped and not (named.mig and named.memory_gb is None):
            return None
        era = next((era for era, since, until in self._borne_out(node) if since <= moment < until), None)
        if not era or not (card := self.spellings.card(era.cards)):
            return None
        witness = era.trusted[0].witness
        if any(seen.witness == witness and not seen.cards for seen in self.seen(node)):
            return None
        if untyped and any(seen.mig for seen in era.seen):
            # On a node with slices, a GPU is one of them only where it offers nothing else.
            offered = [seen for seen in era.seen if seen.witness == Witness.CONFIGURATION]
            if len({seen.mig for seen in offered}) != 1 or not offered[0].mig:
                return None
            named = offered[0].named
        if not (found := self.spellings.on_card(named, card)):
            return None
        if witness == Witness.DRIVER:
            return _because(found, f"The driver reported {card.name} on this node.")
        return _because(found, f"The node is configured with {card.name}.")

    def _dated(self, node: str) -> list[tuple[Rule, float, float]]:
        return self._rules.get(node, []) + self._rules.get(None, [])

    def _cuts(self, node: str) -> list[float]:
        return [cut for _, *bounds in self._dated(node) for cut in bounds]

    def _seen(self, node: str) -> list[Seen]:
        found = []
        spans = list(history.spans(self._cuts(node)))
        for type, source, by_driver, mig, memory_mib, first, last, times in self.stored.get(node, ()):
            witness = Witness.DRIVER if by_driver else Witness.JOBS if source == Format.SACCT else Witness.CONFIGURATION
            raw = f"{type} {mig}" if mig and mig not in type else type
            for since, until in spans:
                if type and first < until and since <= last:
                    # Beside a profile, the memory may be the slice's.
                    named = self.ruled(type, node, since, None if mig else memory_mib or None)
                    when = max(first, since), min(last, until - 1)
                    cards = self.spellings.cards(named)
                    found.append(Seen(raw, source, witness, *when, times, named, cards, mig or named.mig))
                    times = 0
        return history.joined(found)

    def _eras(self, node: str) -> list[Era]:
        return history.eras(self.seen(node))

    def _eras_borne_out(self, node: str) -> list[tuple[Era, float, float]]:
        return [(era, *history.borne_out(era, self.seen(node))) for era in self.eras(node)]

    def _spans(self, node: str) -> tuple[tuple[float, float], ...]:
        """Within each, nothing changes on the node."""
        cuts = [cut for era, *bounds in self._borne_out(node) for cut in (era.since, era.until, *bounds)]
        return tuple(history.spans(self._cuts(node) + cuts))


def _because(named: Resolved, how: str) -> Resolved:
    return named.model_copy(update={"how": how})
