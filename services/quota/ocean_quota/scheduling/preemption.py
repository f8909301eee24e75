"""Whom to evict, so that a claim within quota can start: the fewest, then the youngest."""

from collections.abc import Callable, Iterator, Sequence, Set
from heapq import merge
from itertools import combinations, islice

from ocean_quota.scheduling.capacity import Shape
from ocean_quota.scheduling.holds import Hold
from ocean_quota.scheduling.lending import Lending
from ocean_quota.scheduling.sites import Option, Site, Sites, choose
from ocean_shared.contracts.gpu_catalog import Pool

_MAX_TRIES = 300  # covers every subset of eight holds

Gain = tuple[int, int, int]
"""GPUs, millicpus and memory."""


class Preemption:
    def __init__(self, sites: Sites, lending: Lending) -> None:
        self._sites, self._lending = sites, lending
        self._candidates: dict[Site, tuple[int, list[tuple[Hold, str | None]]]] = {}

    def find(self, shape: Shape, also: Set[Hold], allowed: Callable[[Option], bool]) -> list[Option] | None:
        """`also` are holds that are not lent, yet give way to this claim. With enough ending, there is no victim."""
        options: Iterator[Option] = iter(
            self._sites.ranked(self._judge, shape, shape.one_gpu() if shape.gpus else None)
        )
        if also:
            special = {site for hold in also for site, _ in self._sites.under(hold) if not site.unavailable}
            judged = sorted(option for site in special if (option := self._judge(site, shape, also)))
            options = merge(judged, (option for option in options if option.site not in special))
        chosen = choose(filter(allowed, options), shape.ranks)
        return _without_needless(chosen, shape) if chosen and shape.ranks > 1 else chosen

    def _judge(self, site: Site, shape: Shape, also: Set[Hold] | None = None) -> Option | None:
        version, candidates = self._candidates.get(site, (-1, []))
        if also or version != site.version:
            candidates = [
                (hold, product)
                for hold, product in reversed(site.holds)
                if not (hold.ending or hold.fresh) and (self._lending.is_lent(hold) or (also and hold in also))
            ]
            if not also:
                self._candidates[site] = (site.version, candidates)
        if not candidates and not site.soon.fits(shape):
            return None
        if not shape.gpus:
            return _option(site, None, shape, candidates)
        best = None
        for pool in site.soon.pools.values():
            option = _option(site, pool, shape, candidates) if pool.serves(shape.gpu_model, shape.gpus) else None
            if option and (best is None or option.cost < best.cost):
                best = option
        return best


def _option(site: Site, pool: Pool | None, shape: Shape, candidates: list[tuple[Hold, str | None]]) -> Option | None:
    room, wanted = site.soon, pool.product if pool else None
    lacking = (
        shape.gpus - room.gpus[pool.product] if pool else 0,
        shape.millicpus - room.millicpus,
        shape.memory - room.memory_bytes,
    )
    if max(lacking) <= 0:
        return Option((0, 0, 0, -lacking[0]), site.name, site, pool)
    gains = [(h.shape.gpus if product == wanted else 0, h.shape.millicpus, h.shape.memory) for h, product in candidates]
    if (picked := _fewest(gains, lacking)) is None:
        return None
    victims = [candidates[index][0] for index in picked]
    oldest = min([hold.age[0] for hold in victims])
    return Option(
        (len(victims), -oldest, sum([hold.parts for hold in victims]), -lacking[0]), site.name, site, pool, victims
    )


def _fewest(gains: list[Gain], lacking: Gain) -> Sequence[int] | None:
    """`gains` are youngest first. Where there are too many ways to try, it settles for one with none to spare."""

    def enough(picked: Sequence[int]) -> bool:
        gpus, millicpus, memory = lacking
        for index in picked:
            gain = gains[index]
            gpus, millicpus, memory = gpus - gain[0], millicpus - gain[1], memory - gain[2]
        return gpus <= 0 and millicpus <= 0 and memory <= 0

    everyone = range(len(gains))
    if not enough(everyone):
        return None
    for index in everyone:
        if enough((index,)):
            return (index,)
    least = 2
    for part in (part for part in range(3) if lacking[part] > 0):
        largest = sorted((gain[part] for gain in gains), reverse=True)
        while sum(largest[:least]) < lacking[part]:
            least += 1
    ways = (
        (*younger, oldest)
        for count in range(least, len(gains) + 1)
        for oldest in range(count - 1, len(gains))
        for younger in combinations(range(oldest), count - 1)
    )
    if picked := next(filter(enough, islice(ways, _MAX_TRIES)), None):
        return picked
    kept = sorted(everyone, key=lambda index: ([gains[index][p] for p in range(3) if lacking[p] > 0], -index))
    for index in kept.copy():
        if enough(rest := [other for other in kept if other != index]):
            kept = rest
    return kept


def _without_needless(chosen: list[Option], shape: Shape) -> list[Option]:
    """A victim with several ranks frees room on other nodes too, which may spare someone there."""
    victims = {hold for option in chosen for hold in option.victims}

    def fits(option: Option, gone: set[Hold]) -> bool:
        room = option.site.soon.copy()
        for hold, product in option.site.holds:
            if hold in gone:
                room.add(hold.shape, product)
        return room.fits_in(shape, option.pool)

    for hold in sorted(victims, key=lambda hold: (hold.shape.ranks, hold.age)):
        if all(fits(option, victims - {hold}) for option in chosen):
            victims.remove(hold)
    return [option._replace(victims=[hold for hold in option.victims if hold in victims]) for option in chosen]
